import { sum } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';
import { type AuditOptions, comparedGroups, largestOverPairs, verdictOf, widestPair } from './comparisons';
import { countsAt } from './counts';
import type { Criterion } from './criteria';
import { type ConditionEstimates, estimatesOf, isResolved } from './estimates';
import { differenceLimit, spanning } from './intervals';
import { type Method, namedGap } from './naming';
import type { ChiSquare, CriterionAudit } from './results';
import { homogeneityTest } from './significance';
import { atFaceValue, holdsCounts, type Tally } from './tally';

/** Audits the people who reported a group. */
export function auditCriterion(tally: Tally, criterion: Criterion, options: AuditOptions): CriterionAudit {
  const conditions = estimatesOf(tally, criterion, options);
  const own = auditEstimates(tally, conditions, criterion, options);
  const other = atFaceValue(tally);
  const { anchors, tolerance } = options;
  const compared = comparedGroups(options, tally.channel.groups);
  const naming = (...others: Method[]): Pick<CriterionAudit, 'named'> | undefined =>
    anchors && {
      named: namedGap([{ conditions, overall: own.gap }, ...others], tolerance, { compared, anchors }),
    };
  if (!other) return { ...own, ...naming() };
  const otherConditions = estimatesOf(other, criterion, options);
  const weighted = auditEstimates(other, otherConditions, criterion, options);
  const gap = spanning(own.gap, weighted.gap);
  let { clearest } = own;
  if (clearest) {
    const { condition, higher, lower } = clearest;
    const { single, simultaneous } = otherConditions.find(({ moments }) => moments.condition === condition)!;
    const [low, high] = [
      differenceLimit(simultaneous, higher, lower),
      -differenceLimit(single, lower, higher),
    ];
    clearest = spanning(clearest, { low, high });
  }
  const methods = {
    leastSquares: { gap: own.gap, conditions: own.conditions },
    weighted: { gap: weighted.gap, conditions: weighted.conditions },
  };
  const named = naming({ conditions: otherConditions, overall: weighted.gap });
  return { ...own, gap, verdict: verdictOf(gap, tolerance), clearest, ...named, methods };
}

function auditEstimates(
  tally: Tally,
  conditions: ConditionEstimates[],
  criterion: Criterion,
  options: AuditOptions,
): CriterionAudit {
  const { channel } = tally;
  const compared = comparedGroups(options, channel.groups);
  const { estimate, widest } = widestComparison(conditions, compared);
  const gap = {
    estimate,
    low: Math.max(0, ...conditions.map((each) => lowerLimit(each, compared))),
    high: Math.min(1, Math.max(0, ...conditions.map((each) => upperLimit(each, compared)))),
  };
  // Parity across reports says nothing of true groups once the model reads the report.
  const readsReport = options.postProcessing !== undefined;
  return {
    criterion,
    verdict: verdictOf(gap, options.tolerance),
    gap,
    uncorrectedGap: uncorrectedGap(conditions, compared),
    conditions: conditions.map(({ moments, single }) => ({
      condition: moments.condition,
      rates: single.rates,
    })),
    widest,
    clearest: clearestComparison(conditions, compared),
    amplification: readsReport || tally.outcomeChannels ? null : amplification(conditions, channel, compared),
    test:
      readsReport || !holdsCounts(tally) ? homogeneityTest([]) : parityTest(conditions, channel, compared),
  };
}

function lowerLimit({ simultaneous }: ConditionEstimates, compared: number[]): number {
  const { centres } = simultaneous;
  // The limit of a difference that is not positive is not either, and no gap is below 0.
  return largestOverPairs(compared, (a, b) =>
    centres[a] > centres[b] ? differenceLimit(simultaneous, a, b) : 0,
  );
}

/** A group of which nothing is known must never pass, however lax the tolerance. */
function upperLimit({ single }: ConditionEstimates, compared: number[]): number {
  if (!isResolved(single.rates, compared)) return 1;
  return largestOverPairs(compared, (a, b) => -differenceLimit(single, b, a));
}

function widestComparison(
  conditions: ConditionEstimates[],
  compared: number[],
): { estimate: number | null; widest: CriterionAudit['widest'] } {
  let estimate: number | null = null;
  let widest: CriterionAudit['widest'] = null;
  for (const { moments, single } of conditions) {
    const spread = widestPair(compared, (a) => single.rates[a].estimate);
    if (!spread || (estimate !== null && spread.gap <= estimate)) continue;
    estimate = spread.gap;
    widest = { condition: moments.condition, higher: spread.higher, lower: spread.lower };
  }
  return { estimate, widest };
}

/** Its lower limit allows for having been picked from all the comparisons. */
function clearestComparison(
  conditions: ConditionEstimates[],
  compared: number[],
): CriterionAudit['clearest'] {
  let clearest: CriterionAudit['clearest'] = null;
  for (const {
    moments: { condition },
    single,
    simultaneous,
  } of conditions) {
    const resolved = compared.filter((a) => !single.rates[a].unresolved);
    for (const higher of resolved) {
      for (const lower of resolved) {
        const estimate = single.centres[higher] - single.centres[lower];
        if (higher === lower || estimate < 0) continue;
        const low = differenceLimit(simultaneous, higher, lower);
        if (low > (clearest?.low ?? -Infinity))
          clearest = {
            condition,
            higher,
            lower,
            estimate,
            low,
            high: -differenceLimit(single, lower, higher),
          };
      }
    }
  }
  return clearest;
}

export function uncorrectedGap(conditions: ConditionEstimates[], compared: number[]): number | null {
  const gaps = conditions.flatMap(
    ({ single }) => widestPair(compared, (a) => single.rates[a].uncorrected)?.gap ?? [],
  );
  return gaps.length > 0 ? Math.max(...gaps) : null;
}

/**
 * Rates are equal across reports exactly when they are equal across true groups. A privatized report
 * mixes every group, so that holds only of all groups together, whichever are compared.
 */
function parityTest(conditions: ConditionEstimates[], channel: Channel, compared: number[]): ChiSquare {
  const reports = channel.isPlain ? compared : comparedGroups({}, channel.groups);
  return homogeneityTest(conditions.map(({ moments }) => reports.map((r) => countsAt(moments.reported, r))));
}

/** C. Its proof needs one privatized column, and the pooled rate to lie among the compared reports' rates. */
export function amplification(
  conditions: ConditionEstimates[],
  channel: Channel,
  compared: number[],
): number | null {
  if (channel.isPlain) return 1;
  if (channel.responses.length !== 1 || channel.responses[0].design || compared.length < channel.groups)
    return null;
  const shares = conditions.flatMap(({ moments: { reported, groups } }) => {
    const people = sum(reported.successes) + sum(reported.failures);
    return groups.map(({ successes, failures }) =>
      successes + failures > 0 ? (successes + failures) / people : 0,
    );
  });
  const factor = 1 + 1 / (Math.expm1(channel.responses[0].epsilon) * Math.min(...shares));
  return Number.isFinite(factor) ? factor : null;
}
