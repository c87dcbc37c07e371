import { expect } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { verify } from '../../src/tradeoff/exact/search/verify';
import { randomRows, sampleOf } from '../support/samples';
import { choose } from './brute-force';

export const PRUNINGS = ['full', 'paper'];

export const search = (rows, pruning, { counts, ...options } = {}) =>
  verify(sampleOf(rows, counts), { pruning, budgetSeconds: Infinity, maxFailures: Infinity, ...options });

export function randomTables(seed, count) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => randomRows(random));
}

/** One millisecond passes each time the clock is read. */
export function tickingClock() {
  let now = 0;
  return () => now++;
}

/** A budget that ends after so many looks at the clock, however fast they come. */
export function looks(count) {
  let now = 0;
  return { budgetSeconds: count, clock: () => 1000 * now++ };
}

export const accounts = ({ examined, skipped }) => [examined, ...Object.values(skipped)].map(BigInt);
const sum = (counts) => counts.reduce((a, b) => a + b, 0n);

export function expectBalanced(statistics, features) {
  expect(BigInt(statistics.total)).toBe(2n ** BigInt(features) - 1n);
  const lines = [statistics, ...statistics.bySize];
  expect(lines.map((line) => `${sum(accounts(line))}`)).toEqual(lines.map((line) => line.total));
  expect(lines.flatMap(accounts).filter((count) => count < 0n)).toEqual([]);
  const columnSums = accounts(statistics).map((_, i) =>
    sum(statistics.bySize.map((line) => accounts(line)[i])),
  );
  expect(columnSums).toEqual(accounts(statistics));
  const unfolded = statistics.bySize.filter((line) => !line.upTo);
  expect(unfolded.map((line) => line.total)).toEqual(unfolded.map((_, i) => `${choose(features, i + 1)}`));
}
