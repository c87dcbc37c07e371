import { adultPeople, privatizedAdult, score } from './support/learning.mjs';
import { agree, bundled, node, race, timedInside } from './support/measure.mjs';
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

export function learn(runs) {
  const people = adultPeople();
  const file = privatizedAdult('learn', people, FEATURES, EPSILON, 1);
  const entry = bundled('learn');
  const contenders = {
    ours: () => timedInside(node(entry, file, 'linear')),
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
