import { adult, writeTable } from './support/inputs.mjs';
import { agree, cli, race } from './support/measure.mjs';
import { cost, target, times } from './support/report.mjs';

export function scaling(runs) {
  const records = adult();
  const verifyCopies = (copies) => {
    const file = writeTable(`copies-${copies}`, records, copies);
    return () => cli('verify', file);
  };
  const results = race(runs, { small: verifyCopies(2), big: verifyCopies(20) }, ({ small, big }) =>
    agree('Ten times the rows', [big.verdict, big.rows], [small.verdict, 10 * small.rows]),
  );
  const { small, big } = results;
  return {
    method: '`verify` on Adult repeated 2 and 20 times: whole process, so start-up is in both.',
    rows: [small, big].map((result) => ({ Rows: result.answer.rows, 'Time, peak': cost(result) })),
    targets: [
      target('at most 12× the time', times(big.ms / small.ms), big.ms <= 12 * small.ms),
      target('at most 12× the memory', times(big.peak / small.peak), big.peak <= 12 * small.peak),
    ],
  };
}
