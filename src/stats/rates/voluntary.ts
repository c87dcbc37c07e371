import { sum } from '../../common/arithmetic';
import { boundsOf, type RateRange } from './bounds';
import { homogeneityTest } from './chi-square';
import type { Criterion } from './criteria';
import { isResolved } from './estimates';
import { type ConditionMoments, type GroupMoments, momentsOf, rateOf, type EventCounts } from './moments';
import {
  comparedGroups,
  type ComparisonOptions,
  simultaneousQuantile,
  singleQuantile,
  verdictOf,
} from './options';
import { atFaceValue, spanning } from './face-value';
import { clipped, groupRate } from './rate';
import type { Bounds, Symptom } from './results';
import { holdsCounts, type Tally } from './tally';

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
      rates: groups.map((group) => rangeOf(clipped(group), clipped(nonReporters))),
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
function rangeOf({ successes, failures }: EventCounts, nonReporters: EventCounts): RateRange {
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
