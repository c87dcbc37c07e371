import { describe, expect, it } from 'vitest';
import { largestPercent } from '../../src/analyses/audit/amounts/largest';
import { seededRandom } from '../../src/common/random';
import { amountInterval, amountTerms, relativeDifference } from '../../src/stats/influence/amounts';
import { meanOf } from '../../src/stats/influence/estimate';
import { medianDifference, medianOf } from '../../src/stats/influence/median';
import { ranksOf } from '../../src/stats/scores/ranks';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { normal } from '../support/people';

const [PEOPLE, DRAWS, Z, SIGMA] = [400, 400, 1.959964, 0.5];
const ones = new Float64Array(PEOPLE).fill(1);
const rowWeights = { weights: ones, squaredWeights: ones };

/** Log-normal amounts, whose median in each group is its `factor`, and memberships from randomized response. */
function draws(factors: number[], epsilon: number, sigma = SIGMA, length = DRAWS) {
  const [random, k] = [seededRandom(11), factors.length];
  const other = 1 / (Math.exp(epsilon) + k - 1);
  return Array.from({ length }, () => {
    const groups = ones.map(() => Math.floor(random() * k));
    const reports = groups.map((group) => (random() < k * other ? Math.floor(random() * k) : group));
    const amounts = groups.map((group) => factors[group] * Math.exp(sigma * normal(random)));
    const memberships = factors.map((_, group) =>
      reports.map((report) => (Number(report === group) - other) / (1 - k * other)),
    );
    const means = memberships.map((own) => meanOf(rowWeights, own, amountTerms(amounts)));
    const percent = (a, b, z) => amountInterval(rowWeights, relativeDifference(means[a], means[b]), z);
    return { amounts, memberships, percent, means: { estimateOf: (group) => means[group] } };
  });
}

function expectNominal(intervals, truth: number): void {
  expect(coverageOf(intervals, truth)).toBeGreaterThanOrEqual(0.92);
  expect(relativeWidth(intervals, truth)).toBeLessThan(WIDEST);
}

it('a median is the middle amount, or halfway between two, with a count for its people', () => {
  const medianWith = (counts: number[]) => {
    const weights = Float64Array.from(counts);
    const inOrder = ranksOf(Float64Array.of(30, 10, 20, 1000));
    return medianOf({ weights, squaredWeights: weights }, ones.slice(0, 4), inOrder, Z)?.estimate;
  };
  expect([medianWith([9, 9, 9, 9]), medianWith([9, 28, 9, 9]), medianWith([1, 1, 1, 1])]).toEqual([
    25,
    10,
    undefined,
  ]);
});

describe.each([Infinity, 2])('at ε = %f', (epsilon) => {
  it('95% intervals cover a gap in percent, a median and a difference of medians', () => {
    const all = draws([1, 0.8], epsilon);
    const medians = all.map(({ amounts, memberships }) =>
      memberships.map((own) => medianOf(rowWeights, own, ranksOf(amounts), Z)!),
    );
    expectNominal(
      all.map(({ percent }) => percent(1, 0, Z)),
      -0.2,
    );
    expectNominal(
      medians.map(([first]) => first),
      1,
    );
    expectNominal(
      medians.map(([first, second]) => medianDifference(rowWeights, second, first)),
      -0.2,
    );
  });

  const verdicts = (factors: number[], tolerance: number) => {
    const groups = { compared: [...factors.keys()], sizes: factors.map(() => 100), reference: 0 };
    const all = draws(factors, epsilon, 0.1, 150).map(
      ({ percent, means }) =>
        largestPercent(percent, { ...groups, means } as never, { tolerance, confidence: 0.95 } as never)!
          .verdict,
    );
    return (wanted: string) => all.filter((verdict) => verdict === wanted).length / all.length;
  };

  it('a gap at the tolerance seldom passes or fails, however many pairs have it', () => {
    expect(verdicts([1, 0.9, 0.95, 0.95], 0.1)('within')).toBeLessThanOrEqual(0.05);
    expect(verdicts([1, 1, 0.9, 0.9], 0.1)('exceeds')).toBeLessThanOrEqual(0.05);
  });

  it('no gap passes, and one of twice the tolerance fails', () => {
    expect(verdicts([1, 1, 1, 1], 0.1)('within')).toBeGreaterThan(0.8);
    expect(verdicts([1, 1, 1, 0.8], 0.1)('exceeds')).toBeGreaterThan(0.8);
  });
});
