import { expect, it } from 'vitest';
import { respond } from '../../src/collect/draw';
import { secureEntropy, wordEntropy } from '../../src/collect/entropy';
import { seededEntropy } from '../../src/stats/channels/entropy';
import { expectNear } from './support';

it('keeps the truth with probability π and spreads lies evenly', () => {
  const entropy = seededEntropy(1);
  const draws = 200_000;
  const shares = [0, 0, 0, 0];
  for (let i = 0; i < draws; i++)
    shares[respond(1, { categories: 4, epsilon: Math.log(3) }, entropy)] += 1 / draws;
  expectNear(shares, [1 / 6, 1 / 2, 1 / 6, 1 / 6], 0.004);
});

it('never lies in a plain column, even on the largest draw', () => {
  const entropy = wordEntropy(() => 2 ** 32 - 1);
  expect(entropy.uniform()).toBe(1 - 2 ** -53);
  expect(respond(2, { categories: 4, epsilon: Infinity }, entropy)).toBe(2);
});

it('draws again rather than favour small numbers', () => {
  const words = [2 ** 32 - 1, 5];
  expect(wordEntropy(() => words.shift()!).below(3)).toBe(2);
});

it('refuses an undeclared category', () => {
  expect(() => respond(2, { categories: 2, epsilon: 1 }, seededEntropy(1))).toThrow(RangeError);
});

it('never repeats secure draws, across buffers or generators', () => {
  const draws = [secureEntropy(), secureEntropy()].flatMap((entropy) =>
    Array.from({ length: 5000 }, entropy.uniform),
  );
  expect(new Set(draws).size).toBe(10_000);
});
