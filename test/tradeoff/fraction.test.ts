import { expect, test } from 'vitest';
import { compareFractions, fractionText } from '../../src/tradeoff/exact/count-fractions';
import {
  compare,
  fraction,
  subtractFractions,
  parseFraction,
  addFractions,
  formatFraction,
  multiplyFractions,
} from '../../src/tradeoff/exact/fraction';
import { Prices } from '../../src/tradeoff/exact/per-row/prices';

test('fractions compare by value', () => {
  expect(compareFractions(2, 3, 3, 4)).toBe(-1);
  expect(compareFractions(3, 4, 2, 3)).toBe(1);
  expect(compareFractions(2, 4, 3, 6)).toBe(0);
});

test.each([1e10, 1e13, 2 ** 53 - 3])('fractions near %d compare exactly where floats see a tie', (n) => {
  expect(n * (n + 2)).toBe((n + 1) * (n + 1));
  expect(compareFractions(n, n + 1, n + 1, n + 2)).toBe(-1);
  expect(compareFractions(n + 1, n + 2, n, n + 1)).toBe(1);
  expect(compareFractions(n, n, n + 1, n + 1)).toBe(0);
});

test('fractions are written in lowest terms', () => {
  expect([fractionText(6, 9), fractionText(7, 7), fractionText(0, 5)]).toEqual(['2/3', '1', '0']);
  expect(fractionText(2 ** 53 - 2, 2 ** 53 - 1)).toBe('9007199254740990/9007199254740991');
});

test.each([
  ['6/8', '3/4'],
  ['01/010', '1/10'],
  ['0.250', '1/4'],
  ['0.33333333333333333333', '33333333333333333333/100000000000000000000'],
  [0, '0'],
  [0.1, '1/10'],
  [2.5e-7, '1/4000000'],
  [1.5e21, '1500000000000000000000'],
])('%j is read as %s', (typed, text) => {
  expect(formatFraction(parseFraction(typed))).toBe(text);
});

test('arithmetic stays exact past 2^53', () => {
  const n = 2 ** 53 - 1;
  const [small, large] = [fraction(1, n), fraction(1, n - 1)];
  const product = BigInt(n) * BigInt(n - 1);
  expect(formatFraction(subtractFractions(large, small))).toBe(`1/${product}`);
  expect(formatFraction(multiplyFractions(large, small))).toBe(`1/${product}`);
  expect(formatFraction(addFractions(large, small))).toBe(`${2n * BigInt(n) - 1n}/${product}`);
  expect([compare(small, large), compare(large, small), compare(small, small)]).toEqual([-1, 1, 0]);
});

test.each([
  [[0.1, 0.2], '0.3'],
  [[0, 0], '0'],
  [[60, 40], '100'],
  [[9.75, 0.25], '10'],
  [[1, 0.05], '1.05'],
  [[1e21, 1e-7], '1000000000000000000000.0000001'],
])('costs of %j add up to %s', (costs, text) => {
  const prices = new Prices(costs);
  expect(prices.text(prices.of([0, 1]))).toBe(text);
});
