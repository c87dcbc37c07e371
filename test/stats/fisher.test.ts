import { expect, it } from 'vitest';
import { fisherTest, homogeneityTest } from '../../src/stats/rates/significance';

const split = (successes, failures) => ({ successes, failures });
const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

it('agrees with the sum over every table that has the same margins', () => {
  for (let cells = 0; cells < 7 ** 4; cells++) {
    const [a, b, c, d] = [0, 1, 2, 3].map((digit) => Math.floor(cells / 7 ** digit) % 7);
    const chance = (k) => (choose(a + b, k) * choose(c + d, a + c - k)) / choose(a + b + c + d, a + c);
    const all = Array.from({ length: a + b + 1 }, (_, k) => chance(k));
    const expected = all
      .filter((other) => other <= chance(a) * (1 + 1e-9))
      .reduce((sum, other) => sum + other);
    expect(fisherTest(split(a, b), split(c, d))).toBeCloseTo(expected, 12);
  }
});

it('takes the place of χ² for two small samples alone', () => {
  expect(homogeneityTest([[split(1, 9), split(6, 2)]])).toMatchObject({
    exact: true,
    pValue: fisherTest(split(1, 9), split(6, 2)),
  });
  expect(homogeneityTest([[split(10, 90), split(60, 20)]]).exact).toBe(false);
  expect(homogeneityTest([[split(1, 9), split(6, 2), split(1, 1)]]).exact).toBe(false);
});
