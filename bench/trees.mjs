import { adult, dataFile } from './support/inputs.mjs';
import { bundled, node, race, timedInside } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

const ADULT = dataFile('fairness', 'adult.csv');
const PEER = 'HistGradientBoosting';

/** Accuracy and AUC on every fourth row, which neither contender fits. */
export function score({ chances }) {
  const labels = adult()
    .slice(1)
    .filter((_, row) => row % 4 === 3)
    .map((record) => record.at(-1) === '>50K');
  const [ones, zeros] = [true, false].map((label) => chances.filter((_, row) => labels[row] === label));
  let wins = 0;
  for (const one of ones) for (const zero of zeros) wins += (1 + Math.sign(one - zero)) / 2;
  return {
    accuracy: labels.filter((label, row) => chances[row] > 0.5 === label).length / labels.length,
    auc: wins / ones.length / zeros.length,
  };
}

export function trees(runs) {
  const entry = bundled('trees');
  const contenders = {
    ours: () => timedInside(node(entry, ADULT)),
    [PEER]: () => timedInside(python('trees', ADULT)),
  };
  const results = race(runs, contenders);
  const [ours, peer] = Object.values(results).map((result) => ({ ...result, ...score(result.answer) }));
  const [accuracy, auc] = [100 * (ours.accuracy - peer.accuracy), ours.auc - peer.auc];
  return {
    method:
      'One fit of boosted trees to three quarters of Adult, each with its defaults: CPU time after reading.',
    rows: Object.entries({ ours, [PEER]: peer }).map(([Learner, result]) => ({
      Learner,
      'CPU time, peak': cost(result),
      Trees: String(result.answer.trees),
      Accuracy: result.accuracy.toFixed(4),
      AUC: result.auc.toFixed(4),
    })),
    targets: [
      target('accuracy within 0.3 points', `${accuracy.toFixed(2)} points`, accuracy >= -0.3),
      target('AUC within 0.003', auc.toFixed(4), auc >= -0.003),
      target('no more CPU time', `${times(ours.ms / peer.ms)} its time`, ours.ms <= peer.ms),
    ],
  };
}
