import { clamp, sum } from '../../common/arithmetic';
import {
  comparedGroups,
  type ComparisonOptions,
  largestOverPairs,
  simultaneousQuantile,
  singleQuantile,
  verdictOf,
} from './comparisons';
import { type EventCounts, type GroupMoments, rateOf } from './counts';
import type { Condition, Criterion } from './criteria';
import { isResolved } from './estimates';
import { clipped, groupRate, spanning } from './intervals';
import { type ConditionMoments, momentsOf } from './moments';
import { joinedByPerson } from './person-moments';
import type { Bounds, Symptom } from './results';
import { homogeneityTest } from './significance';
import { atFaceValue, holdsCounts, type Tally } from './tally';

interface RateRange {
  least: number;
  most: number;
}

export interface ConditionRanges {
  condition: Condition;
  /** Where each group's rate can lie on these rows. */
  rates: RateRange[];
  /** The same widened for chance: for the gap's upper limit, and for its lower one. */
  single: RateRange[];
  simultaneous: RateRange[];
  resolved: boolean;
}

function boundsOf(conditions: ConditionRanges[], compared: number[], tolerance: number): Bounds {
  const largest = (gapOf: (ranges: ConditionRanges) => number): number => Math.max(...conditions.map(gapOf));
  const least = largest(({ rates }) => leastGap(rates, compared));
  const most = largest(({ rates }) => mostGap(rates, compared));
  // The ranges clip negative counts and the limits do not, so the limits alone could fall inside them.
  const lowest = largest(({ simultaneous }) => leastGap(simultaneous, compared));
  const highest = largest(({ single, resolved }) => (resolved ? mostGap(single, compared) : 1));
  const [low, high] = [Math.min(least, lowest), Math.max(most, highest)];
  return {
    verdict: verdictOf({ low, high }, tolerance),
    gap: { least, most, low, high },
    conditions: conditions.map(({ condition, rates }) => ({ condition, rates })),
  };
}

function leastGap(ranges: RateRange[], compared: number[]): number {
  return Math.max(
    0,
    largestOverPairs(compared, (a, b) => ranges[a].least - ranges[b].most),
  );
}

function mostGap(ranges: RateRange[], compared: number[]): number {
  return compared.length < 2 ? 1 : largestOverPairs(compared, (a, b) => ranges[a].most - ranges[b].least);
}

/** Manski's (1989) bounds, which assume nothing about who chose to report. */
export function worstCase(tally: Tally, criterion: Criterion, options: ComparisonOptions): Bounds {
  const conditions = momentsOf(tally, criterion);
  const compared = comparedGroups(options, tally.channel.groups);
  const single = singleQuantile(options.confidence);
  const simultaneous = simultaneousQuantile(options.confidence, conditions.length, compared.length);
  const ranges = conditions.map(({ condition, nonReporters, groups }) => {
    const reported = groups.map((group) => groupRate(group, single));
    return {
      condition,
      rates: groups.map((group) => manskiRange(clipped(group), clipped(nonReporters))),
      single: groups.map((group) => limitsOf(group, nonReporters, single)),
      simultaneous: groups.map((group) => limitsOf(group, nonReporters, simultaneous)),
      resolved: isResolved(reported, compared),
    };
  });
  const bounds = boundsOf(ranges, compared, options.tolerance);
  const other = atFaceValue(tally);
  if (!other) return bounds;
  const gap = spanning(bounds.gap, worstCase(other, criterion, options).gap);
  return { ...bounds, gap, verdict: verdictOf(gap, options.tolerance) };
}

/** Signs that reporters are unlike the others. Their absence proves nothing. */
export function symptom(tally: Tally, criterion: Criterion, options: ComparisonOptions): Symptom {
  const conditions = momentsOf(tally, criterion);
  const z = singleQuantile(options.confidence);
  return {
    test: homogeneityTest(
      (holdsCounts(tally) ? conditions : []).map(({ reported: { successes, failures }, nonReporters }) => [
        { successes: sum(successes), failures: sum(failures) },
        nonReporters,
      ]),
    ),
    outside: conditions.filter((moments) => liesOutside(moments, z)).map(({ condition }) => condition),
  };
}

/** A rate is least if the group has every non-reporter without the event, and most if every one with it. */
function manskiRange({ successes, failures }: EventCounts, nonReporters: EventCounts): RateRange {
  return {
    least: rateOf({ successes, failures: failures + nonReporters.failures }) ?? 0,
    most: rateOf({ successes: successes + nonReporters.successes, failures }) ?? 1,
  };
}

function limitsOf(group: GroupMoments, nonReporters: GroupMoments, z: number): RateRange {
  return {
    least: groupRate(joined(group, nonReporters, 'failures'), z).low,
    most: groupRate(joined(group, nonReporters, 'successes'), z).high,
  };
}

/** A group with the non-reporters of one side in it. Their sums of squares add, whatever their scales. */
function joined(group: GroupMoments, others: GroupMoments, side: keyof EventCounts): GroupMoments {
  if (group.byPerson) return joinedByPerson(group.byPerson, others.byPerson!, side);
  const [size, added] = [group.successes + group.failures, Math.max(0, others[side])];
  const scale = size > 0 ? (group.scale * size + others.scale * added) / (size + added) : others.scale;
  const noise = (of: keyof EventCounts, key: 'successNoise' | 'failureNoise'): number => {
    const theirs = of === side ? others[key] + (others.scale - scale) * added : 0;
    return Math.max(0, group[key] + (group.scale - scale) * group[of] + theirs);
  };
  return {
    ...group,
    [side]: group[side] + added,
    scale,
    successNoise: noise('successes', 'successNoise'),
    failureNoise: noise('failures', 'failureNoise'),
  };
}

/** Non-reporters may belong to any group, so every group counts here, compared or not. */
function liesOutside({ nonReporters, groups }: ConditionMoments, z: number): boolean {
  const { low, high } = groupRate(nonReporters, z);
  const rates = groups.map((group) => groupRate(group, z));
  return rates.every((rate) => high < rate.low) || rates.every((rate) => low > rate.high);
}

/**
 * What is known when nobody's group is: only each group's share within a condition. Every group
 * having the overall rate always fits, so the least gap is 0 and the verdict is never "exceeds".
 */
export function boundsFromShares(
  tally: Tally,
  criterion: Criterion,
  shares: Partial<Record<Condition, number[]>>,
  options: ComparisonOptions,
): Bounds {
  const conditions = momentsOf(tally, criterion);
  const groups = Math.max(tally.channel.groups, ...Object.values(shares).map((row) => row?.length ?? 0));
  const compared = comparedGroups(options, groups);
  const z = singleQuantile(options.confidence);
  const ranges = conditions.map(({ condition, nonReporters }) => {
    const known = Array.from({ length: groups }, (_, a) => shares[condition]?.[a] ?? 0);
    const { estimate, low, high, unresolved } = groupRate(nonReporters, z);
    const limits = known.map((share) => frechetRange(share, low, high));
    return {
      condition,
      rates: known.map((share) => frechetRange(share, estimate ?? 0, estimate ?? 1)),
      single: limits,
      simultaneous: limits,
      resolved: !unresolved && compared.every((a) => known[a] > 0),
    };
  });
  return boundsOf(ranges, compared, options.tolerance);
}

/** Fréchet's bounds on a group's rate, for an overall rate between `low` and `high`. */
function frechetRange(share: number, low: number, high: number): RateRange {
  if (share === 0) return { least: 0, most: 1 };
  return { least: clamp(1 - (1 - low) / share, 0, low), most: Math.min(1, high / share) };
}
