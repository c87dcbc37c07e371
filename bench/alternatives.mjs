import { adultPeople, mean, privatizedAdult, score } from './support/learning.mjs';
import { bundled, node } from './support/measure.mjs';
import { target } from './support/report.mjs';

const QUARTERS = [0, 1, 2, 3];
const LEFT_OUT = ['sex', 'income', 'race', 'native-country', 'fnlwgt'];
const VOLUME = 0.2;
const RATIO = { criterion: 'impact-ratio', volume: VOLUME, maxLoss: 0.01 };

const inPercent = (share) => (100 * share).toFixed(2);
const meanOf = (runs, key) => mean(runs.map((run) => run[key]));

export function alternatives() {
  const people = adultPeople();
  const features = Object.keys(people[0]).filter((name) => !LEFT_OUT.includes(name));
  const entry = bundled('learn');
  /** The held-out figures of each quarter's baseline, and of its model. */
  const trained = (epsilon, wishes) => {
    const answers = QUARTERS.map((quarter) => {
      const file = privatizedAdult(
        `alternatives-${epsilon}-${quarter}`,
        people,
        features,
        epsilon,
        quarter + 1,
      );
      return node(entry, file, 'trees', String(quarter), JSON.stringify(wishes)).answer;
    });
    return [answers.map(({ baseline }) => baseline), answers].map((each) =>
      each.map((answer, quarter) => score(people, answer, quarter)),
    );
  };
  const [plain, single] = trained(Infinity, {});
  const [atVolume, raised] = trained(Infinity, RATIO);
  const [, noisy] = trained(2, RATIO);
  const models = {
    'No constraint': plain,
    'Equalized odds, tolerance 0.01': single,
    'The same, default tolerance': trained(Infinity, { tolerance: null })[1],
    'The same, tolerance 0.01, randomized': trained(Infinity, { randomized: true })[1],
    '20% approved': atVolume,
    'Impact ratio at 20%': raised,
    'The same at ε = 2': noisy,
  };
  const [error, gap, byChance] = ['error', 'gap', 'byChance'].map((key) => meanOf(single, key));
  const offVolume = Math.max(
    ...[atVolume, raised, noisy].flat().map(({ volume }) => Math.abs(volume - VOLUME)),
  );
  return {
    method:
      'Trees on Adult by sex, without race, native-country and fnlwgt. Means over the four quarters held out in turn, by the true sex.',
    rows: Object.entries(models).map(([Model, runs]) => ({
      Model,
      'Error (%)': inPercent(meanOf(runs, 'error')),
      'Equalized-odds gap (points)': inPercent(meanOf(runs, 'gap')),
      'Impact ratio': meanOf(runs, 'ratio').toFixed(3),
      'Approved (%)': inPercent(meanOf(runs, 'volume')),
      'By chance (%)': inPercent(meanOf(runs, 'byChance')),
    })),
    targets: [
      target('nobody is decided by chance', `${inPercent(byChance)}%`, byChance === 0),
      target('error at most 13.7%', `${inPercent(error)}%`, error <= 0.137),
      target('gap at most 2.5 points', inPercent(gap), gap <= 0.025),
      ...[
        ['true groups', raised, 0.55],
        ['ε = 2', noisy, 0.5],
      ].flatMap(([name, runs, least]) => {
        const [ratio, loss] = [meanOf(runs, 'ratio'), meanOf(runs, 'error') - meanOf(atVolume, 'error')];
        return [
          target(`${name}: a ratio of at least ${least}`, ratio.toFixed(3), ratio >= least),
          target(`${name}: at most a point of accuracy`, inPercent(loss), loss <= 0.01),
        ];
      }),
      target('the volume within a point in every quarter', inPercent(offVolume), offVolume <= 0.01),
    ],
  };
}
