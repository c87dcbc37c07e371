import { clamp } from '../../common/arithmetic';
import { chiSquareTail } from '../distributions';
import type { EventCounts } from '../rates/moments';
import type { Interval } from '../rates/results';

/** One group's rate minus another's among people of the same stratum, and the test that it is 0. */
export interface Adjusted {
  gap: Interval;
  p: number | null;
}

export const UNKNOWN: Adjusted = { gap: { estimate: null, low: -1, high: 1 }, p: null };

/** For true groups: the Mantel-Haenszel difference with Sato's variance, and the Cochran-Mantel-Haenszel test. */
export function mantelHaenszel(strata: [EventCounts, EventCounts][], z: number): Adjusted {
  let [excess, weight, slope, level, nullVariance] = [0, 0, 0, 0, 0];
  for (const [a, b] of strata) {
    const [n, m] = [a.successes + a.failures, b.successes + b.failures];
    if (n === 0 || m === 0) continue;
    const total = n + m;
    excess += (a.successes * b.failures - b.successes * a.failures) / total;
    weight += (n * m) / total;
    slope += (n * n * b.successes - m * m * a.successes + (n * m * (m - n)) / 2) / total ** 2;
    level += (a.successes * b.failures + b.successes * a.failures) / (2 * total);
    nullVariance +=
      (n * m * (a.successes + b.successes) * (a.failures + b.failures)) / (total ** 2 * (total - 1));
  }
  if (weight === 0) return UNKNOWN;
  const estimate = excess / weight;
  const reach = (z * Math.sqrt(Math.max(0, estimate * slope + level))) / weight;
  return {
    gap: widened({ estimate, low: estimate - reach, high: estimate + reach }, weight, z),
    p: pValue(excess, nullVariance),
  };
}

/**
 * With next to no events the estimated variance is next to 0, though little is known. So an interval reaches at
 * least as far as Wilson's does from no events among so many people.
 */
export function widened(gap: Interval<number>, people: number, z: number): Interval {
  const least = z ** 2 / people;
  const estimate = clamp(gap.estimate, -1, 1);
  return {
    estimate,
    low: Math.max(-1, Math.min(gap.low, estimate - least)),
    high: Math.min(1, Math.max(gap.high, estimate + least)),
  };
}

export function pValue(excess: number, variance: number): number | null {
  return variance > 0 ? chiSquareTail(excess ** 2 / variance, 1) : null;
}
