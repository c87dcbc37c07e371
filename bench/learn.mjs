import { adult, seededRandom, writeTable } from './support/inputs.mjs';
import { agree, bundled, node, race } from './support/measure.mjs';
import { python, pythonHas } from './support/python.mjs';
import { cost, duration, notRun, target, times } from './support/report.mjs';

const EPSILON = 1;
const NUMBERS = ['age', 'education-num', 'capital-gain', 'capital-loss', 'hours-per-week'];
const FEATURES = [...NUMBERS, 'workclass', 'marital-status', 'occupation', 'relationship', 'race'];

const PLAIN = 'scikit-learn, one fit with no constraint';

/** The peers solve looser problems (Fairlearn constrains the noisy reports), so errors are close but not equal. */
const ERROR_SLACK = 0.03;
/** Above the worst of 20 privatizations, and well below the 0.107 of a model with no constraint. */
const LARGEST_GAP = 0.08;

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const timedInside = (run) => ({ ...run, ms: run.answer.ms });

/** Error, and the equalized-odds gap on the true sex, over the held-out rows. */
function score(people, { chances }) {
  const test = people
    .map(({ sex, income }, row) => ({ sex, label: Number(income === '>50K'), chance: chances[row] }))
    .filter((_, row) => row % 4 === 3);
  const rate = (label, sex) =>
    mean(test.filter((one) => one.label === label && one.sex === sex).map(({ chance }) => chance));
  return {
    error: mean(test.map(({ label, chance }) => Math.abs(label - chance))),
    gap: Math.max(...[0, 1].map((label) => Math.abs(rate(label, 'Male') - rate(label, 'Female')))),
  };
}

export function learn(runs) {
  const [header, ...records] = adult();
  const people = records.map((record) => Object.fromEntries(header.map((name, at) => [name, record[at]])));
  const random = seededRandom(1);
  const report = (sex) =>
    random() < 1 / (1 + Math.exp(-EPSILON)) ? sex : { Male: 'Female', Female: 'Male' }[sex];
  const file = writeTable('learn', [
    [`sex (ldp eps=${EPSILON} k=2)`, ...FEATURES, 'income'],
    ...people.map((person) => [report(person.sex), ...FEATURES.map((name) => person[name]), person.income]),
  ]);
  const entry = bundled('learn');
  const contenders = {
    ours: () => timedInside(node(entry, file)),
    [PLAIN]: () => timedInside(python('train', file, 'plain')),
    ...(pythonHas('fairlearn') && { Fairlearn: () => timedInside(python('train', file, 'fair')) }),
  };
  const results = race(runs, contenders, ({ ours, ...peers }) => {
    const { error, gap } = score(people, ours);
    agree('Held-out gap', gap, 0, LARGEST_GAP);
    for (const [name, answer] of Object.entries(peers)) {
      agree(`Held-out error, against ${name}`, error, score(people, answer).error, ERROR_SLACK);
    }
  });
  const { ours, Fairlearn } = results;
  return {
    method: `One-step training on Adult, sex privatized at ε = ${EPSILON}: CPU time to encode, train and score, after reading.`,
    rows: Object.entries(results).map(([Trainer, result]) => {
      const { error, gap } = score(people, result.answer);
      return {
        Trainer,
        'CPU time, peak': cost(result),
        'Test error': error.toFixed(3),
        'True gap': gap.toFixed(3),
      };
    }),
    targets: [
      target('about a second (at most 1.5 s)', duration(ours.ms), ours.ms <= 1500),
      Fairlearn
        ? target('faster than Fairlearn', `${times(ours.ms / Fairlearn.ms)} its time`, ours.ms < Fairlearn.ms)
        : notRun('faster than Fairlearn', 'Fairlearn is not installed'),
    ],
  };
}
