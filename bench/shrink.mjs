import { seededRandom } from './support/inputs.mjs';
import { adultPeople, mean, privatizedAdult, score } from './support/learning.mjs';
import { bundled, node, race, timedInside } from './support/measure.mjs';
import { python } from './support/python.mjs';
import { cost, target, times } from './support/report.mjs';

const EPSILON = 2;
const QUARTERS = [0, 1, 2, 3];
const [OURS, PEER, WIDE] = [
  'Fair trees',
  'scikit-learn, one fit with no constraint',
  'Fair trees, ten times the columns',
];

/** Each column gains nine more, of the same values dealt out at random. */
function widened(people, features) {
  const random = seededRandom(1);
  const copies = features.flatMap((name) => [...Array(9).keys()].map((copy) => [`${name}-${copy}`, name]));
  const anyones = (name) => people[Math.floor(random() * people.length)][name];
  return [
    people.map((person) => ({
      ...person,
      ...Object.fromEntries(copies.map(([copy, name]) => [copy, anyones(name)])),
    })),
    [...features, ...copies.map(([copy]) => copy)],
  ];
}

export function shrink(runs) {
  const people = adultPeople();
  const features = Object.keys(people[0]).filter((name) => !['sex', 'income', 'fnlwgt'].includes(name));
  const files = QUARTERS.map((quarter) =>
    privatizedAdult(`shrink-${quarter}`, people, features, EPSILON, quarter + 1),
  );
  const wideFile = privatizedAdult('shrink-wide', ...widened(people, features), EPSILON, 4);
  const entry = bundled('learn');
  const contenders = {
    [OURS]: () => timedInside(node(entry, files[3], 'trees')),
    [PEER]: () => timedInside(python('trees', files[3], ...features)),
    [WIDE]: () => timedInside(node(entry, wideFile, 'trees')),
  };
  const results = race(runs, contenders);
  const scores = QUARTERS.map((quarter) =>
    score(people, node(entry, files[quarter], 'trees', String(quarter)).answer, quarter),
  );
  const [error, gap] = ['error', 'gap'].map((key) => mean(scores.map((each) => each[key])));
  const [toPeer, toNarrow] = [results[OURS].ms / results[PEER].ms, results[WIDE].ms / results[OURS].ms];
  return {
    method: `Fair trees on Adult, sex privatized at ε = ${EPSILON}, tolerance 0.01: CPU time to train and score, after reading. Error and true gap are means over the four quarters held out in turn.`,
    rows: Object.entries(results).map(([Trainer, result]) => ({ Trainer, 'CPU time, peak': cost(result) })),
    targets: [
      target('error at most 0.14', error.toFixed(3), error <= 0.14),
      target('true gap at most 0.05', gap.toFixed(3), gap <= 0.05),
      target('at most 8× one scikit-learn fit', times(toPeer), toPeer <= 8),
      target('ten times the columns in at most 12× the time', times(toNarrow), toNarrow <= 12),
    ],
  };
}
