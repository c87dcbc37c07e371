import { clamp } from '../../common/arithmetic';
import { type GroupMoments, rateOf, type EventCounts } from './moments';
import type { GroupRate } from './results';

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
