import { clamp } from '../../common/arithmetic';
import { type EventCounts, type GroupMoments, type PairFunction, rateOf } from './counts';
import type { GroupRate, Interval } from './results';

export type Rate = Omit<GroupRate, 'uncorrected'>;

export function clipped({ successes, failures }: EventCounts): EventCounts {
  return { successes: Math.max(0, successes), failures: Math.max(0, failures) };
}

/** One group's rate with its score interval (Wilson 1927, Fieller 1954) at the normal quantile z. */
export function groupRate(counts: GroupMoments, z: number): Rate {
  const size = counts.successes + counts.failures;
  const estimate = rateOf(clipped(counts));
  const leading = size ** 2 + z ** 2 * (samplingTerm(counts) - counts.successNoise - counts.failureNoise);
  if (estimate === null || size <= 0 || leading <= 0)
    return { estimate, low: 0, high: 1, size, unresolved: 'size' };

  const linear = 2 * counts.successes * size + z ** 2 * (samplingTerm(counts) - 2 * counts.successNoise);
  const square = discriminant(counts, z);
  const root = Math.sqrt(Math.max(0, square));
  const low = (linear - root) / (2 * leading);
  const high = (linear + root) / (2 * leading);
  if (square < 0 || high <= 0 || low >= 1) return { estimate, low: 0, high: 1, size, unresolved: 'fit' };
  return { estimate, low: clamp(low, 0, estimate), high: clamp(high, estimate, 1), size };
}

/** The variance of S − p·N, were the rate p. */
export function residualVariance(counts: GroupMoments, p: number): number {
  return (
    samplingTerm(counts) * p * (1 - p) + counts.successNoise * (1 - p) ** 2 + counts.failureNoise * p ** 2
  );
}

/** X: what multiplies p(1 − p) in the variance. For plain counts it is the number of people. */
function samplingTerm({ successes, failures, scale, overlap = 0 }: GroupMoments): number {
  return scale * (successes + failures) - 2 * overlap;
}

/** b² − 4ac with its fourth powers cancelled by hand: among billions of people, rounding them flips its sign. */
function discriminant(counts: GroupMoments, z: number): number {
  const { successes, failures, successNoise, failureNoise } = counts;
  const size = samplingTerm(counts);
  const spread = successes * failures * size + successes ** 2 * failureNoise + failures ** 2 * successNoise;
  return z ** 2 * (4 * spread + z ** 2 * (size ** 2 - 4 * successNoise * failureNoise));
}

/** The estimate, or the middle of the range when there is none. */
export function centre({ estimate, low, high }: Rate): number {
  return estimate ?? (low + high) / 2;
}

/** Every group's rate at one quantile, and how their errors go together. */
export interface JointRates {
  rates: GroupRate[];
  correlation: PairFunction;
  /** The rates again, as plain numbers: a thousand groups make a million pairs. */
  centres: Float64Array;
  lows: Float64Array;
  highs: Float64Array;
}

export function jointRates(rates: GroupRate[], correlation: PairFunction): JointRates {
  return {
    rates,
    correlation,
    centres: new Float64Array(rates.map(centre)),
    lows: new Float64Array(rates.map(({ low }) => low)),
    highs: new Float64Array(rates.map(({ high }) => high)),
  };
}

/** The lower limit of rate a − rate b, recovered from the two intervals (Zou and Donner 2008). */
export function differenceLimit(
  { centres, lows, highs, correlation }: JointRates,
  a: number,
  b: number,
): number {
  const down = centres[a] - lows[a];
  const up = highs[b] - centres[b];
  return (
    centres[a] -
    centres[b] -
    Math.sqrt(Math.max(0, down * down + up * up - 2 * correlation(a, b) * down * up))
  );
}

/** The lower limit of rate a / rate b; Infinity if only rate b is surely 0. */
export function ratioLimit({ centres, lows, highs, correlation }: JointRates, a: number, b: number): number {
  if (lows[a] === 0) return 0;
  const first = centres[a];
  const second = centres[b];
  const down = first - lows[a];
  const up = highs[b] - second;
  const leading = second * second - up * up;
  const linear = first * second - correlation(a, b) * down * up;
  const constant = lows[a] * (first + down);
  return constant / Math.max(0, linear + Math.sqrt(Math.max(0, linear * linear - leading * constant)));
}

/** An interval widened to hold another. */
export function spanning<Own extends { low: number; high: number }>(
  own: Own,
  other: { low: number; high: number },
): Own {
  return { ...own, low: Math.min(own.low, other.low), high: Math.max(own.high, other.high) };
}

/** The largest gap, and the comparison that gives its lower limit. */
export interface LargestGap {
  gap: Interval;
  clearest?: Interval | null;
}

/**
 * One gap minus another, from independent samples (MOVER). The widest of many comparisons is too wide by chance,
 * so each lower limit is measured from the comparison that it belongs to, not from the estimate.
 */
export function changeOf(now: LargestGap, before: LargestGap): Interval {
  const [low, high] = [leastChange(now, before), -leastChange(before, now)];
  if (now.gap.estimate === null || before.gap.estimate === null) return { estimate: null, low, high };
  const estimate = now.gap.estimate - before.gap.estimate;
  return { estimate, low: Math.min(low, estimate), high: Math.max(high, estimate) };
}

function leastChange({ gap, clearest }: LargestGap, { gap: other }: LargestGap): number {
  // Where probabilities widen the gap's interval, the comparison's own limit is too bold.
  const surest = clearest && clearest.low <= gap.low ? clearest : gap;
  const apart = gap.low - other.high;
  if (surest.estimate === null || other.estimate === null) return apart;
  const reach = Math.hypot(surest.estimate - surest.low, other.high - other.estimate);
  return Math.max(apart, surest.estimate - other.estimate - reach);
}

/** A difference, the other way round. */
export const turned = ({ estimate, low, high }: Interval<number>): Interval<number> => ({
  estimate: -estimate,
  low: -high,
  high: -low,
});
