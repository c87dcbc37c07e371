import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { normalTail } from '../../src/stats/distributions';
import { amountInterval, amountTerms, standardizedDifference } from '../../src/stats/influence/amounts';
import { meanOf, minus, rateInterval } from '../../src/stats/influence/estimate';
import { gapChange } from '../../src/stats/influence/gap-change';
import { differenceWithin } from '../../src/stats/influence/within';
import { aucInterval, aucOf } from '../../src/stats/scores/auc';
import { ranksOf } from '../../src/stats/scores/ranks';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { normal, truthAt } from '../support/people';

const [PEOPLE, DRAWS, Z] = [500, 500, 1.959964];
const ones = new Float64Array(PEOPLE).fill(1);
const rowWeights = { weights: ones, squaredWeights: ones };
const column = (valueOf: (row: number) => number | boolean) => ones.map((_, row) => Number(valueOf(row)));

/** Each figure's coverage and width over the draws. Three in ten people are in the first group. */
function measure(epsilon: number, truths: number[], intervalsOf) {
  const [random, p] = [seededRandom(7), truthAt(epsilon)];
  const draws = Array.from({ length: DRAWS }, () => {
    const isFirst = column(() => random() < 0.3);
    const first = column((row) => (Number(!!isFirst[row] === random() < p) - (1 - p)) / (2 * p - 1));
    return intervalsOf(isFirst, [first, first.map((own) => 1 - own)], random);
  });
  return truths.map((truth, at) => {
    const intervals = draws.map((draw) => draw[at]);
    return { coverage: coverageOf(intervals, truth), width: relativeWidth(intervals, truth) };
  });
}

/** Three standard errors of the simulation under 95%, and not so far over it that the interval says nothing. */
function expectNominal(figures: ReturnType<typeof measure>, most = 0.99): void {
  for (const { coverage, width } of figures) {
    expect(coverage).toBeGreaterThanOrEqual(0.92);
    expect(coverage).toBeLessThanOrEqual(most);
    expect(width).toBeLessThan(WIDEST);
  }
}

describe.each([Infinity, 2])('at ε = %f, 95% intervals cover', (epsilon) => {
  it('each group’s AUC', () => {
    const shifts = [0.6, 1.5];
    const truths = shifts.map((shift) => 1 - normalTail(shift / Math.SQRT2));
    const figures = measure(epsilon, truths, (isFirst, memberships, random) => {
      const labels = column(() => random() < 0.4);
      const ranked = ranksOf(
        column((row) => normal(random) + isFirst[row] + labels[row] * shifts[1 - isFirst[row]]),
      );
      return memberships.map((group) => aucInterval(rowWeights, aucOf(ranked, rowWeights, group, labels), Z));
    });
    expectNominal(figures);
  });

  it('a skewed amount’s mean, difference and standardized difference', () => {
    const figures = measure(epsilon, [12, 1, 1 / Math.sqrt(2.5)], (isFirst, memberships, random) => {
      const terms = amountTerms(column((row) => 10 - (1 + isFirst[row]) * Math.log(1 - random())));
      const [a, b] = memberships.map((group) => meanOf(rowWeights, group, terms));
      const estimates = [a, minus(a, b), standardizedDifference(rowWeights, memberships, terms)];
      return estimates.map((each) => amountInterval(rowWeights, each, Z));
    });
    expectNominal(figures);
  });

  it.each([4, 100])('a difference within %i strata', (strata) => {
    const figures = measure(epsilon, [1], (isFirst, memberships, random) => {
      const codes = column((row) => Math.floor(strata * random() ** (1 + isFirst[row])));
      const terms = amountTerms(column((row) => (5 * codes[row]) / strata + isFirst[row] + normal(random)));
      return [amountInterval(rowWeights, differenceWithin(rowWeights, memberships, terms, codes, strata), Z)];
    });
    expectNominal(figures);
  });

  // The chance of a 1 from each model, in each group. With no gap, which group is the higher is itself unsure.
  it.each([
    { now: [0.6, 0.4], before: [0.7, 0.3], most: 0.99 },
    { now: [0.5, 0.5], before: [0.6, 0.4], most: 1 },
    { now: [0.4, 0.55], before: [0.55, 0.45], most: 1 },
  ])('the paired change from $before to $now', ({ now, before, most }) => {
    const truths = [
      Math.abs(now[0] - now[1]) - Math.abs(before[0] - before[1]),
      0.3 * (now[0] - before[0]) + 0.7 * (now[1] - before[1]),
    ];
    const figures = measure(epsilon, truths, (isFirst, memberships, random) => {
      const luck = column(random);
      const terms = [now, before].map((rates) => ({
        value: column((row) => luck[row] < rates[1 - isFirst[row]]),
        base: ones,
      }));
      const rates = terms.map((model) => [memberships.map((group) => meanOf(rowWeights, group, model))]);
      const [own, other] = terms.map((model) => meanOf(rowWeights, ones, model));
      return [gapChange(rowWeights, rates, 0.95), rateInterval(rowWeights, minus(own, other), Z)];
    });
    expectNominal(figures, most);
  });
});

describe('95% intervals of log-normal amounts, in a small group beside one of 200', () => {
  it.each([
    { sigma: 0.5, size: 10, least: 0.935 },
    { sigma: 0.5, size: 30, least: 0.935 },
    { sigma: 0.5, size: 200, least: 0.935 },
    { sigma: 1, size: 10, least: 0.89 },
    { sigma: 1, size: 30, least: 0.915 },
    { sigma: 1, size: 200, least: 0.935 },
  ])('cover its mean and their difference, with σ = $sigma and $size people', ({ sigma, size, least }) => {
    const [random, all] = [seededRandom(11), new Float64Array(size + 200).fill(1)];
    const weights = { weights: all, squaredWeights: all };
    const groups = [all.map((_, row) => Number(row < size)), all.map((_, row) => Number(row >= size))];
    const draws = Array.from({ length: 3000 }, () => {
      const terms = amountTerms(all.map(() => Math.exp(sigma * normal(random))));
      const [a, b] = groups.map((group) => meanOf(weights, group, terms));
      return [a, minus(a, b)].map((each) => amountInterval(weights, each, Z));
    });
    [Math.exp(sigma ** 2 / 2), 0].forEach((truth, at) => {
      const intervals = draws.map((draw) => draw[at]);
      const [coverage, width] = [coverageOf(intervals, truth), relativeWidth(intervals, truth)];
      if (process.env.FAIR_AUDIT_COVERAGE) console.log(sigma, size, at, coverage, width);
      expect(coverage).toBeGreaterThanOrEqual(least);
      expect(width).toBeLessThan(WIDEST);
    });
  });
});
