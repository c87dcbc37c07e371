import { expect, it } from 'vitest';
import { seededRandom } from '../../../src/common/random';
import { Evaluator } from '../../../src/tradeoff/held-out/evaluator';
import { normalTail } from '../../../src/stats/distributions';
import { mean, range } from '../../models/support';
import { coverageOf, relativeWidth, WIDEST } from '../../support/intervals';
import { normal } from '../../support/people';

const chancesOf = (scores) => Float64Array.from(scores.flatMap((score) => [-score, score]));

it('an AUC is the share of pairs in the right order, with ties and counts', () => {
  const random = seededRandom(1);
  const rows = range(40).map(() => [2, 5, 3].map((most) => Math.floor(most * random())));
  const people = rows.flatMap(([label, score, more]) => range(more + 1).map(() => ({ label, score })));
  const [zeros, ones] = [0, 1].map((label) => people.filter((person) => person.label === label));
  const pairs = ones.flatMap((one) => zeros.map((zero) => (1 + Math.sign(one.score - zero.score)) / 2));
  const evaluator = new Evaluator(
    Int32Array.from(rows, (row) => row[0]),
    Float64Array.from(rows, (row) => row[2] + 1),
    2,
  );
  expect(evaluator.measure('auc', chancesOf(rows.map((row) => row[1]))).estimate).toBeCloseTo(
    mean(pairs),
    12,
  );
});

it('with several labels and folds, it is the mean over each label against the rest, within each fold', () => {
  const random = seededRandom(3);
  const people = range(120).map((at) => ({
    fold: Number(at >= 50),
    // Too few have the last label for it to count.
    label: at < 3 ? 3 : Math.floor(3 * random()),
    chances: range(4).map(() => Math.floor(6 * random())),
  }));
  const aucs = range(3).flatMap((label) =>
    range(2).map((fold) => {
      const [others, own] = [false, true].map((has) =>
        people.filter((person) => person.fold === fold && (person.label === label) === has),
      );
      return mean(
        own.flatMap((a) => others.map((b) => (1 + Math.sign(a.chances[label] - b.chances[label])) / 2)),
      );
    }),
  );
  const labels = Int32Array.from(people, ({ label }) => label);
  const evaluator = new Evaluator(labels, new Float64Array(120).fill(1), 4, undefined, [50, 70]);
  const chances = Float64Array.from(people.flatMap((person) => person.chances));
  expect(evaluator.measure('auc', chances).estimate).toBeCloseTo(mean(aucs), 12);
});

it.each([
  ['accuracy', (noise) => 1 - normalTail(0.5 / noise)],
  ['auc', (noise) => 1 - normalTail(1 / noise / Math.SQRT2)],
] as const)('the intervals of %s, and of a paired loss in it, cover the truth', (metric, truthOf) => {
  const random = seededRandom(2);
  const draws = range(400).map(() => {
    const labels = range(150).map(() => Number(random() < 0.25));
    const evaluator = new Evaluator(Int32Array.from(labels), new Float64Array(150).fill(1), 2);
    const good = labels.map((label) => label - 0.5 + normal(random));
    const [a, b] = [good, good.map((score) => score + normal(random))].map((scores) =>
      evaluator.measure(metric, chancesOf(scores)),
    );
    return [evaluator.interval(metric, a, 1.96), evaluator.difference(a, b, 1.96, metric)];
  });
  [truthOf(1), truthOf(1) - truthOf(Math.SQRT2)].forEach((truth, at) => {
    const intervals = draws.map((draw) => draw[at]);
    expect(coverageOf(intervals, truth)).toBeGreaterThan(0.92);
    expect(relativeWidth(intervals, truth)).toBeLessThan(WIDEST);
  });
});
