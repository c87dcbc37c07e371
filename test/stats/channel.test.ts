import { expect, it } from 'vitest';
import { sum } from '../../src/common/arithmetic';
import { UserError } from '../../src/common/errors';
import { channelOf } from '../../src/stats/channels/channel';
import { epsilonOf, truthProbability } from '../../src/stats/channels/response';
import { chiSquareTail, normalTail, upperQuantile } from '../../src/stats/distributions';
import { channel, expectNear, inverseOf } from './support';

it.each([
  [[4], [1]],
  [
    [2, 3],
    [0.7, 2],
  ],
  [
    [3, 2],
    [Infinity, 1],
  ],
  [
    [2, 3, 2],
    [1, Infinity, 3],
  ],
  [
    [2, 2],
    [Infinity, Infinity],
  ],
])('agrees with an explicit inverse for %j categories at ε = %s', (sizes, epsilons) => {
  let matrix = [[1]];
  sizes.forEach((size, i) => {
    const odds = Array.from({ length: size }, (_, r) =>
      Array.from({ length: size }, (_, a) => (r === a ? 1 : Math.exp(-epsilons[i]))),
    );
    matrix = matrix.flatMap((outer) =>
      odds.map((inner) => outer.flatMap((x) => inner.map((y) => (x * y) / sum(inner)))),
    );
  });
  const inverse = inverseOf(matrix);
  const structured = channelOf(sizes.map((categories, i) => ({ categories, epsilon: epsilons[i] })));
  const counts = matrix.map((_, r) => ((r * 37) % 11) + 1);
  const table = (cell: (i: number, j: number) => number) =>
    matrix.flatMap((row, i) => row.map((_, j) => cell(i, j)));
  const moment = (a: number, b: number) =>
    sum(counts.map((count, r) => inverse[a][r] * inverse[b][r] * count));

  expectNear(table(structured.q), matrix.flat(), 1e-12);
  expectNear(table(structured.w), inverse.flat(), 1e-9);
  expectNear(
    [...structured.invert([...counts, 99])],
    inverse.map((row) => sum(row.map((w, r) => w * counts[r]))),
    1e-9,
  );
  expectNear(
    [...structured.squareMoments(counts)],
    counts.map((_, a) => moment(a, a)),
    1e-9,
  );
  expectNear(table(structured.crossMoments(counts)), table(moment), 1e-9);
});

it('converts between ε and the chance of a true report', () => {
  expectNear(
    [epsilonOf(0.75, 2), truthProbability({ categories: 3, epsilon: Math.log(4) })],
    [Math.log(3), 2 / 3],
  );
  expect(epsilonOf(1, 5)).toBe(Infinity);
});

it('refuses a channel that tells nothing or cannot exist', () => {
  for (const epsilon of [0, -1, NaN]) expect(() => channel(2, epsilon)).toThrow(UserError);
  for (const chance of [1 / 3, 0.2, 1.01, NaN]) expect(() => epsilonOf(chance, 3)).toThrow(UserError);
});

it('stays accurate far into the tails', () => {
  expectNear([normalTail(10) / 7.619853024160527e-24, upperQuantile(7.619853024160527e-24)], [1, 10], 1e-12);
  expectNear([chiSquareTail(1200, 4) / (601 * Math.exp(-600))], [1], 1e-10);
});

it.each([10, 900, 998, 1100, 1400])(
  'matches the Poisson sum for a chi-square of %d on 998 degrees',
  (statistic) => {
    let term = Math.exp(-statistic / 2);
    let tail = term;
    for (let i = 1; i < 499; i++) tail += term *= statistic / 2 / i;
    expectNear([chiSquareTail(statistic, 998) / tail], [1], 1e-9);
  },
);
