import { adult, writeJson, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { cost, target } from './support/report.mjs';

const ASKED = ['age', 'sex'];

export function check(runs) {
  const classifier = writeJson('classifier', {
    version: 1,
    answers: [[], ['age'], ['sex'], ASKED].map((sees) => ({ sees, says: '<=50K' })),
    asks: [{ for: ASKED }],
  });
  const checking = (copies) => {
    const file = writeTable(`check-${copies}`, adult(), copies);
    return () => cli('check', file, '--classifier', classifier);
  };
  const { small, big } = race(runs, { small: checking(2), big: checking(20) }, ({ small, big }) =>
    agree(
      'Ten times the rows',
      [big.counterExamples, big.sets[3].phi.length],
      [small.counterExamples, 10 * small.rows],
    ),
  );
  const bytes = (big.peak - small.peak) / (big.answer.rows - small.answer.rows);
  return {
    method: '`check --json` of a classifier with four sets, on Adult repeated 2 and 20 times: whole process.',
    rows: [small, big].map((result) => ({ Rows: result.answer.rows, 'Time, peak': cost(result) })),
    targets: [target('at most 100 bytes for each further row', `${bytes.toFixed(0)} bytes`, bytes <= 100)],
  };
}
