import { homogeneityTest } from './chi-square';
import type { Criterion } from './criteria';
import { estimatesOf, isResolved, type ConditionEstimates } from './estimates';
import type { CriterionAudit } from './results';
import { differenceLimit } from './mover';
import { comparedGroups, verdictOf, type AuditOptions } from './options';
import { largestOverPairs, widestPair } from './pairs';
import { holdsCounts, type Tally } from './tally';
import { atFaceValue, spanning } from './face-value';
import { amplification, parityTest, uncorrectedGap } from './uncorrected';

/** Audits the people who reported a group. */
export function auditCriterion(tally: Tally, criterion: Criterion, options: AuditOptions): CriterionAudit {
  const conditions = estimatesOf(tally, criterion, options);
  const own = auditEstimates(tally, conditions, criterion, options);
  const other = atFaceValue(tally);
  if (!other) return own;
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
  return { ...own, gap, verdict: verdictOf(gap, options.tolerance), clearest, methods };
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
