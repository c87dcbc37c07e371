import { expect, test } from 'vitest';
import { Frontier } from '../../src/tradeoff/exact/search/frontier';

const FEATURES = 12;

/** Visits every non-empty set. */
function walk(frontier) {
  const sets = [];
  let waiting = 1;
  let mostWaiting = 1;
  frontier.add({ set: [], extensions: new Uint32Array(FEATURES).map((_, i) => i), limit: Infinity });
  for (let branch = frontier.take(); branch; branch = frontier.take()) {
    branch.extensions.forEach((feature, i) => {
      sets.push([...branch.set, feature]);
      frontier.add({ ...branch, set: sets.at(-1), extensions: branch.extensions.subarray(i + 1) });
    });
    // One branch was taken, and the last child has no extensions.
    waiting += branch.extensions.length - 2;
    mostWaiting = Math.max(mostWaiting, waiting);
  }
  return { sets, mostWaiting };
}

test('a frontier with room gives the smallest sets first', () => {
  const { sets, mostWaiting } = walk(new Frontier());
  expect(sets).toEqual(sets.toSorted((a, b) => a.length - b.length));
  expect(mostWaiting).toBeGreaterThan(400);
});

test('a crowded frontier stays small and still reaches every set once', () => {
  const { sets, mostWaiting } = walk(new Frontier(20));
  expect(sets).toHaveLength(2 ** FEATURES - 1);
  expect(new Set(sets.map(String)).size).toBe(sets.length);
  expect(mostWaiting).toBeLessThan(20 + FEATURES ** 2 / 2);
});
