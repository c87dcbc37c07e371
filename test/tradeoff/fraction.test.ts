import { expect, test } from 'vitest';
import { compareFractions, fractionText } from '../../src/tradeoff/fraction';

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
