import { dataFile } from './support/inputs.mjs';
import { agree, bundled, node, race, timedInside } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

const ADULT = dataFile('fairness', 'adult.csv');

export function explain(runs) {
  const entry = bundled('explain');
  const contenders = {
    ours: () => timedInside(node(entry, ADULT)),
    peer: () => timedInside(python('trees_once', ADULT)),
  };
  const { ours, peer } = race(runs, contenders, (answers) =>
    agree('Rows', answers.ours.rows, answers.peer.rows),
  );
  return {
    method:
      '`explain` on Adult, against one fit of HistGradientBoosting to it: CPU time of the whole process.',
    rows: [{ Explain: cost(ours), 'One fit': cost(peer), Confirmed: String(ours.answer.confirmed) }],
    targets: [target('no more CPU time', `${times(ours.ms / peer.ms)} its time`, ours.ms <= peer.ms)],
  };
}
