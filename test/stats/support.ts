import { expect } from 'vitest';
import { transposed } from '../../src/collect/matrix';
import type { Random } from '../../src/common/random';
import { channelOf, type Channel } from '../../src/stats/channels/channel';
import { emptySums, type Tally } from '../../src/stats/rates/tally';

export const OPTIONS = { confidence: 0.95, tolerance: 0.1 };

export const channel = (categories: number, epsilon = Infinity): Channel =>
  channelOf([{ categories, epsilon }]);

/** Rows are (label, prediction) = 00, 01, 10, 11, then unlabelled; a column past the groups holds non-reporters. */
export function tallyOf(groups: number, rows: number[][], favourable: 0 | 1 = 1): Tally {
  const tally = { channel: channel(groups), people: emptySums(groups), favourable };
  rows.forEach((row, i) => tally.people[i >> 1][i & 1].set(row));
  return tally;
}

/** The same counts, as reports that came through a channel. */
export const via = (through: Channel, tally: Tally): Tally => ({ ...tally, channel: through });

export function expectNear(actual: (number | null)[], expected: number[], within = 1e-6): void {
  expect(actual).toHaveLength(expected.length);
  actual.forEach((value, i) => {
    expect(Math.abs((value ?? NaN) - expected[i]), `${value} against ${expected[i]}`).toBeLessThanOrEqual(
      within,
    );
  });
}

const logFactorials = [0];
function logFactorial(n: number): number {
  for (let i = logFactorials.length; i <= n; i++) logFactorials.push(logFactorials[i - 1] + Math.log(i));
  return logFactorials[n];
}

/** Exact, by inversion outwards from the mode. */
export function binomial(n: number, p: number, random: Random): number {
  if (p <= 0 || p >= 1) return p <= 0 ? 0 : n;
  const mode = Math.floor((n + 1) * p);
  const ways = logFactorial(n) - logFactorial(mode) - logFactorial(n - mode);
  let above = Math.exp(ways + mode * Math.log(p) + (n - mode) * Math.log1p(-p));
  let below = above;
  let left = random() - above;
  for (let step = 1; left > 0 && step <= n; step++) {
    above *= ((n - mode - step + 1) / (mode + step)) * (p / (1 - p));
    if ((left -= above) <= 0) return mode + step;
    below *= ((mode - step + 1) / (n - mode + step)) * ((1 - p) / p);
    if ((left -= below) <= 0) return mode - step;
  }
  return mode;
}

/** A sample of n people; `shares` and `rates` are by label and then by true group. */
export function sample(
  n: number,
  shares: number[][],
  rates: number[][],
  through: Channel,
  random: Random,
): Tally {
  let mass = 1;
  const draw = (chance: number): number => {
    const count = n === 0 ? 0 : binomial(n, chance / Math.max(mass, chance), random);
    n -= count;
    mass -= chance;
    return count;
  };
  const tally = { channel: through, people: emptySums(through.groups), favourable: 1 as const };
  shares.forEach((row, label) =>
    tally.people[label].forEach((counts, decision) => {
      for (let r = 0; r < row.length; r++) {
        let chance = 0;
        for (let a = 0; a < row.length; a++)
          chance += through.q(r, a) * (row[a] * (decision ? rates[label][a] : 1 - rates[label][a]));
        counts[r] = draw(chance);
      }
    }),
  );
  return tally;
}

/** Gauss-Jordan elimination. The tests' matrices have a dominant diagonal, so they need no pivoting. */
export function inverseOf(matrix: number[][]): number[][] {
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (let i = 0; i < rows.length; i++) {
    const pivot = rows[i].map((value) => value / rows[i][i]);
    rows.forEach((row, j) => (rows[j] = j === i ? pivot : row.map((value, c) => value - row[i] * pivot[c])));
  }
  return rows.map((row) => row.slice(matrix.length));
}

/** `matrix[r][a]` is the chance that someone in group a reports r. */
export const matrixChannel = (matrix: number[][]): Channel =>
  channelOf([{ design: 'matrix', categories: matrix.length, epsilon: Infinity, matrix: transposed(matrix) }]);
