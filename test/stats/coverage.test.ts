import { expect, it } from 'vitest';
import { clamp } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { auditCriterion } from '../../src/stats/rates/audit';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { channel, OPTIONS, sample } from './support';

const DRAWS = 2000;
const POPULATIONS = [
  {
    shares: [0.5, 0.5],
    rates: [
      [0.2, 0.2],
      [0.7, 0.7],
    ],
  },
  {
    shares: [0.7, 0.3],
    rates: [
      [0.1, 0.2],
      [0.5, 0.75],
    ],
  },
  {
    shares: [0.95, 0.05],
    rates: [
      [0.02, 0.1],
      [0.9, 0.6],
    ],
  },
  {
    shares: [0.6, 0.3, 0.1],
    rates: [
      [0.1, 0.2, 0.3],
      [0.8, 0.6, 0.5],
    ],
  },
  { shares: [0.4, 0.3, 0.15, 0.1, 0.05], rates: [0.2, 0.7].map((rate) => new Array<number>(5).fill(rate)) },
];
const CELLS = [0.5, 1, 2, 4, Infinity].flatMap((epsilon) => [200, 2000, 50_000].map((n) => ({ epsilon, n })));

/** The audit gives no estimate where a group is lost in the noise, so the oracle has its own. */
function plainGap({ channel, people }): number {
  const gaps = [0, 1].map((label) => {
    const [zeros, ones] = people[label].map(channel.invert);
    const rates = [...ones].map((one, a) => (one + zeros[a] > 0 ? clamp(one / (one + zeros[a]), 0, 1) : 0.5));
    return Math.max(...rates) - Math.min(...rates);
  });
  return Math.max(...gaps);
}

it.each(POPULATIONS)('covers the true gap narrowly for shares $shares', (population) => {
  const { shares, rates } = population;
  const byLabel = [0.7, 0.3].map((chance) => shares.map((share) => share * chance));
  const truth = Math.max(...rates.map((row) => Math.max(...row) - Math.min(...row)));
  // With no gap an estimate can only be too high, and the oracle pays for that on both sides.
  const widest = truth === 0 ? 1.1 : WIDEST;
  CELLS.forEach(({ epsilon, n }, at) => {
    const random = seededRandom(POPULATIONS.indexOf(population) * CELLS.length + at);
    const through = channel(shares.length, epsilon);
    const gaps = Array.from({ length: DRAWS }, () => {
      const counted = sample(n, byLabel, rates, through, random);
      return { ...auditCriterion(counted, 'equalized-odds', OPTIONS).gap, estimate: plainGap(counted) };
    });
    const cell = `at ε = ${epsilon} with ${n} rows`;
    expect(coverageOf(gaps, truth), cell).toBeGreaterThanOrEqual(0.945);
    expect(relativeWidth(gaps, truth, [0, 1]), cell).toBeLessThan(widest);
  });
});
