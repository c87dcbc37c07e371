import { type AuditOptions, comparedGroups, largestOverPairs, widestPair } from './comparisons';
import { type ConditionEstimates, estimatesOf, isResolved } from './estimates';
import { type JointRates, ratioLimit, spanning } from './intervals';
import { type Method, namedRatio, pickedRatio, SMALL_GROUP } from './naming';
import type { AuditVerdict, RatioAudit, RelativeRate } from './results';
import { atFaceValue, type Tally } from './tally';

export interface RatioOptions extends AuditOptions {
  reference: number;
  /** The least acceptable ratio, such as four fifths. */
  floor: number;
}

/** The lowest selection rate over the highest. */
export function auditRatio(tally: Tally, options: RatioOptions): RatioAudit {
  const conditions = estimatesOf(tally, 'demographic-parity', options);
  const own = ratiosOf(conditions, options);
  const methods: Method[] = [{ conditions, overall: own }];
  const other = atFaceValue(tally);
  if (!other) return { ...own, ...namingOf(methods, own, options) };
  const otherConditions = estimatesOf(other, 'demographic-parity', options);
  const weighted = ratiosOf(otherConditions, options, own.highest);
  methods.push({ conditions: otherConditions, overall: weighted });
  const { low, high } = spanning(own, weighted);
  const spanned = (key: 'toReference' | 'toHighest'): RelativeRate[] =>
    own[key].map((rate, a) => {
      const { low, high } = weighted[key][a];
      return {
        ...rate,
        low: Math.min(rate.low, low),
        high: rate.high === null || high === null ? null : Math.max(rate.high, high),
      };
    });
  const verdict = verdictAgainst(options.floor, low, high);
  return {
    ...own,
    low,
    high,
    verdict,
    toReference: spanned('toReference'),
    toHighest: spanned('toHighest'),
    ...namingOf(methods, own, options),
  };
}

function namingOf(
  methods: Method[],
  { highest, toHighest }: RatioAudit,
  options: RatioOptions,
): Pick<RatioAudit, 'named' | 'jointToHighest'> {
  if (!options.anchors) return {};
  const compared = comparedGroups(options, toHighest.length);
  // An impact ratio is to the highest rate that is not a small group's luck.
  const { rates } = methods[0].conditions[0].single;
  const large = compared.filter((group) => rates[group].size >= SMALL_GROUP && !rates[group].unresolved);
  const top = widestPair(large, (group) => rates[group].estimate)?.higher;
  const anchors = top === undefined ? options.anchors : [top, ...options.anchors];
  const isCompared = new Set(compared);
  // The lowest ratio says nothing of a group that is not compared.
  const unbounded = methods.map((method) => ({ ...method, overall: { low: 0, high: 1 } }));
  return {
    named: namedRatio(methods, options.floor, { compared, anchors }),
    jointToHighest: toHighest.map((_, group) =>
      group === highest
        ? { low: 1, high: 1 }
        : pickedRatio(isCompared.has(group) ? methods : unbounded, group, highest),
    ),
  };
}

function ratiosOf(
  [{ single, simultaneous }]: ConditionEstimates[],
  options: RatioOptions,
  knownHighest?: number,
): RatioAudit {
  const { rates } = single;
  const compared = comparedGroups(options, rates.length);
  const spread = widestPair(compared, (a) => rates[a].estimate);
  const low = isResolved(rates, compared)
    ? -largestOverPairs(compared, (a, b) => -ratioLimit(single, a, b))
    : 0;
  const surest = largestOverPairs(compared, (a, b) => ratioLimit(simultaneous, a, b));
  const high = 1 / Math.max(1, surest);
  const resolved = compared.filter((a) => !rates[a].unresolved);
  const highest =
    knownHighest ?? (widestPair(resolved, (a) => rates[a].estimate) ?? spread)?.higher ?? options.reference;
  return {
    estimate: spread && quotient(rates[spread.lower].estimate, rates[spread.higher].estimate),
    low: Math.min(low, high),
    high,
    verdict: verdictAgainst(options.floor, low, high),
    toReference: rates.map((_, a) => relativeRate(single, a, options.reference)),
    toHighest: rates.map((_, a) => relativeRate(single, a, highest)),
    highest,
  };
}

export function verdictAgainst(floor: number, low: number, high: number): AuditVerdict {
  if (low >= floor) return 'within';
  return high < floor ? 'exceeds' : 'inconclusive';
}

export function relativeRate(joint: JointRates, group: number, reference: number): RelativeRate {
  const estimate = quotient(joint.rates[group].estimate, joint.rates[reference].estimate);
  if (group === reference && estimate !== null) return { estimate, low: 1, high: 1 };
  const low = ratioLimit(joint, group, reference);
  return {
    estimate,
    low: Number.isFinite(low) ? low : 0,
    high: quotient(1, ratioLimit(joint, reference, group)),
  };
}

function quotient(numerator: number | null, denominator: number | null): number | null {
  if (numerator === null || denominator === null) return null;
  return Number.isFinite(numerator / denominator) ? numerator / denominator : null;
}
