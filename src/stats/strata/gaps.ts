import { clamp } from '../../common/arithmetic';
import { chiSquareTail } from '../distributions';
import { covarianceOf, type Estimate, marginOf, type RowWeights } from '../influence/estimate';
import { verdictOf } from '../rates/comparisons';
import type { EventCounts, GroupMoments, Moments } from '../rates/counts';
import { correlationOf } from '../rates/estimates';
import { centre, differenceLimit, groupRate, type JointRates, jointRates } from '../rates/intervals';
import { relativeRate, verdictAgainst } from '../rates/ratio';
import type { AuditVerdict, Interval, RelativeRate } from '../rates/results';
import { holdsCounts, type Tally } from '../rates/tally';
import { type Products, sizeOf, type StratumMoments } from './moments';

/** The gap of two groups within strata. `like` is any tally of these people, which tells what kind of sums they are. */
export function adjustedGap(
  like: Tally,
  strata: StratumMoments[],
  a: number,
  b: number,
  z: number,
): Adjusted {
  if (!like.channel.isPlain || !holdsCounts(like)) return adjustedByMemberships(strata, a, b, z);
  return mantelHaenszel(
    strata.map(({ groups }) => [groups[a], groups[b]]),
    z,
  );
}

/** The same where people have several rows, which may be in several strata: from their influence on it. */
export function adjustedByPerson(rowWeights: RowWeights, within: Estimate, z: number): Adjusted {
  const { value: estimate, people } = within;
  const margin = marginOf(covarianceOf(rowWeights, within), people, z, false);
  if (margin === Infinity) return UNKNOWN;
  return {
    gap: widened({ estimate, low: estimate - margin, high: estimate + margin }, people, z),
    // With the margin's allowance for few people, so that the test agrees with the interval.
    p: pValue(estimate, (margin / z) ** 2),
  };
}

/** Rate a minus rate b, with its sign. */
export function differenceOf(moments: Moments, a: number, b: number, z: number): Interval {
  return differenceIn(jointRatesOf(moments, z), a, b);
}

export function jointRatesOf(moments: Moments, z: number): JointRates {
  const rates = moments.groups.map((group) => ({ ...groupRate(group, z), uncorrected: null }));
  return jointRates(rates, correlationOf(moments, rates.map(centre)));
}

export function differenceIn(joint: JointRates, a: number, b: number): Interval {
  const { rates } = joint;
  if (rates[a].unresolved || rates[b].unresolved) return UNKNOWN.gap;
  return {
    estimate: rates[a].estimate! - rates[b].estimate!,
    low: Math.max(-1, differenceLimit(joint, a, b)),
    high: Math.min(1, -differenceLimit(joint, b, a)),
  };
}

/** A gap exceeds the tolerance in either direction. */
export function signedVerdict({ low, high }: Interval, tolerance: number): AuditVerdict {
  return verdictOf({ low: Math.max(0, low, -high), high: Math.max(high, -low) }, tolerance);
}

/** Rate a over rate b. It is under the floor if either is that much less than the other. */
export function ratioOf(
  moments: Moments,
  a: number,
  b: number,
  z: number,
  floor: number,
): RelativeRate & { verdict: AuditVerdict } {
  const joint = jointRatesOf(moments, z);
  if (joint.rates[a].unresolved || joint.rates[b].unresolved)
    return { estimate: null, low: 0, high: null, verdict: 'inconclusive' };
  const ratio = relativeRate(joint, a, b);
  const [low, high] = [ratio.low, ratio.high ?? Infinity];
  return { ...ratio, verdict: verdictAgainst(floor, Math.min(low, 1 / high), Math.min(high, 1 / low)) };
}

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

/**
 * The Mantel-Haenszel difference for memberships. It is the δ at which w_i(a) w_j(b) (e_i − e_j − δ) sums to 0 over
 * pairs of different people in a stratum: a person's two memberships share their noise, so their product is biased.
 * The interval holds each δ at which that sum is within z standard errors of 0 (Fieller).
 */
function adjustedByMemberships(strata: StratumMoments[], a: number, b: number, z: number): Adjusted {
  let [excess, weight, noise] = [0, 0, 0];
  const variances = [0, 0, 0];
  for (const { groups, total, products } of strata) {
    if (total <= 0) continue;
    const [first, second] = [groups[a], groups[b]];
    const [n, m] = [sizeOf(first), sizeOf(second)];
    const sums = { aa: products(a, a), bb: products(b, b), ab: products(a, b) };
    excess += (first.successes * second.failures - second.successes * first.failures) / total;
    weight += (n * m - sums.ab[0]) / total;
    noise += (m * m * sums.aa[0] + n * n * sums.bb[0] - 2 * n * m * sums.ab[0]) / total ** 2;
    [0, 1, -1].forEach((delta, at) => (variances[at] += varianceAt(delta, first, second, sums) / total ** 2));
  }
  const [atZero, atOne, atMinusOne] = variances;
  const p = pValue(excess, atZero);
  const leading = weight ** 2 - z ** 2 * ((atOne + atMinusOne) / 2 - atZero);
  if (weight <= 0 || leading <= 0) return { ...UNKNOWN, p };
  const linear = excess * weight + (z ** 2 * (atOne - atMinusOne)) / 4;
  const root = Math.sqrt(Math.max(0, linear ** 2 - leading * (excess ** 2 - z ** 2 * atZero)));
  const gap = { estimate: excess / weight, low: (linear - root) / leading, high: (linear + root) / leading };
  return { gap: widened(gap, weight ** 2 / noise, z), p };
}

/**
 * The variance of a sum over pairs: the squares of each person's total, less those of the pairs, which that counts
 * twice. In a large stratum the second part hardly matters; in one of two people it is half of the first.
 */
function varianceAt(
  delta: number,
  first: GroupMoments,
  second: GroupMoments,
  { aa, bb, ab }: Record<'aa' | 'bb' | 'ab', Products>,
): number {
  const [n, m] = [sizeOf(first), sizeOf(second)];
  // A person's total is w(a) (m e − u) − w(b) (n e − v).
  const [u, v] = [second.successes + delta * m, first.successes - delta * n];
  const people =
    m * m * aa[2] -
    2 * m * u * aa[1] +
    u * u * aa[0] +
    (n * n * bb[2] - 2 * n * v * bb[1] + v * v * bb[0]) -
    2 * (m * n * ab[2] - (m * v + n * u) * ab[1] + u * v * ab[0]);
  const oneWay =
    (aa[2] - 2 * delta * aa[1] + delta ** 2 * aa[0]) * bb[0] -
    2 * (aa[1] - delta * aa[0]) * bb[1] +
    aa[0] * bb[2];
  const bothWays = (delta * ab[0]) ** 2 - 2 * (ab[0] * ab[2] - ab[1] ** 2);
  return people - oneWay - bothWays;
}
