import { dataFile } from './support/inputs.mjs';
import { cli, race } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';
import { score } from './trees.mjs';

const ADULT = dataFile('fairness', 'adult.csv');
const PEER = 'One scikit-learn fit';

export function policies(runs) {
  const results = race(runs, {
    'ways-out': () => cli('ways-out', ADULT),
    [PEER]: () => python('trees', ADULT),
  });
  const [ours, peer] = Object.values(results);
  const { sameFew, asNeeded } = ours.answer.policies;
  const lost =
    100 * (score(peer.answer).accuracy - score(python('trees', ADULT, ...sameFew.features).answer).accuracy);
  const right = 100 * asNeeded.accuracy.estimate;
  return {
    method: 'ways-out on Adult, against a process that fits HistGradientBoosting once. Whole processes.',
    rows: Object.entries(results).map(([Program, result]) => ({ Program, 'Time, peak': cost(result) })),
    targets: [
      target('at most 3× its time', `${times(ours.ms / peer.ms)} its time`, ours.ms <= 3 * peer.ms),
      target('the same few are at most 8', String(sameFew.asked), sameFew.asked <= 8),
      target('scikit-learn loses at most a point on them', `${lost.toFixed(2)} points`, lost <= 1),
      target(
        'as needed asks under 5, at 85.5% or better',
        `${asNeeded.asked.toFixed(1)} at ${right.toFixed(1)}%`,
        asNeeded.asked < 5 && right >= 85.5,
      ),
    ],
  };
}
