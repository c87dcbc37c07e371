import type { Interval } from '../rates/results';
import type { Ranks } from '../scores/ranks';
import { covarianceOf, type Estimate, marginOf, meanOf, type RowWeights } from './estimate';

export interface Median extends Interval<number> {
  /** The share who are at or under it, whose error is the median's own but for scale. */
  share: Estimate;
}

/** Sums of weights that are equal on paper can differ by this much. */
const ROUNDING = 1e-9;

/** The interval of the share at or under the median, read back as amounts (Woodruff, 1952). */
export function medianOf(
  rowWeights: RowWeights,
  memberships: Float64Array,
  { values: sorted, ranks }: Ranks,
  z: number,
): Median | null {
  const upTo = new Float64Array(sorted.length);
  ranks.forEach((rank, row) => (upTo[rank] += rowWeights.weights[row] * memberships[row]));
  for (let rank = 1; rank < upTo.length; rank++) upTo[rank] += upTo[rank - 1];
  const total = upTo.at(-1)!;
  // Negative memberships can cross a share more than once. Counting the places under it puts them back in order.
  const rankAt = (share: number): number =>
    upTo.reduce((under, people) => under + Number(people < share * total), 0);
  const middle = rankAt(0.5 - ROUNDING);
  const base = new Float64Array(ranks.length).fill(1);
  // Those at the median count half, or a common amount would seem to leave no doubt.
  const value = base.map((_, row) => (Math.sign(middle - ranks[row]) + 1) / 2);
  const share = meanOf(rowWeights, memberships, { value, base });
  const variance = Math.max(covarianceOf(rowWeights, share), 0.25 / share.people);
  const margin = marginOf(variance, share.people, z, false);
  if (!(margin < 0.5)) return null;
  const at = (part: number): number => sorted[rankAt(part)];
  return {
    estimate: (sorted[middle] + at(0.5 + ROUNDING)) / 2,
    low: at(0.5 - margin),
    high: at(0.5 + margin),
    share,
  };
}

/** From the two intervals and their correlation, which noise and shared people give them (Zou and Donner, 2008). */
export function medianDifference(rowWeights: RowWeights, a: Median, b: Median): Interval<number> {
  const spread = Math.sqrt(covarianceOf(rowWeights, a.share) * covarianceOf(rowWeights, b.share));
  const correlation = spread > 0 ? covarianceOf(rowWeights, a.share, b.share) / spread : 0;
  const margin = (x: number, y: number): number =>
    Math.sqrt(Math.max(0, x ** 2 + y ** 2 - 2 * correlation * x * y));
  const estimate = a.estimate - b.estimate;
  return {
    estimate,
    low: estimate - margin(a.estimate - a.low, b.high - b.estimate),
    high: estimate + margin(a.high - a.estimate, b.estimate - b.low),
  };
}
