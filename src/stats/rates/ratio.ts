import { isFew } from '../../common/crowd';
import { type AuditOptions, comparedGroups, largestOverPairs, widestPair } from './comparisons';
import { type ConditionEstimates, estimatesOf, isResolved } from './estimates';
import { type JointRates, ratioLimit, spanning } from './intervals';
import { type Method, namedRatio, pickedRatio, SMALL_GROUP } from './naming';
import type { AuditVerdict, GroupRate, RatioAudit, RelativeRate } from './results';
import { atFaceValue, type Tally } from './tally';

export interface RatioOptions extends AuditOptions {
  reference: number;
  /** The least acceptable ratio, such as four fifths. */
  floor: number;
  /** Groups are set only against those of this many people or more, if there are any. */
  leastSize?: number;
}

/** The lowest selection rate over the highest. */
export function auditRatio(tally: Tally, options: RatioOptions): RatioAudit {
  const conditions = estimatesOf(tally, 'demographic-parity', options);
  const benchmarks = benchmarksOf(conditions[0].single.rates, options);
  const own = ratiosOf(conditions, options, benchmarks);
  const methods: Method[] = [{ conditions, overall: own }];
  const other = atFaceValue(tally);
  if (!other) return { ...own, ...namingOf(methods, own, options, benchmarks) };
  const otherConditions = estimatesOf(other, 'demographic-parity', options);
  const weighted = ratiosOf(otherConditions, options, benchmarks, own);
  methods.push({ conditions: otherConditions, overall: weighted });
  const { low, high } = spanning(own, weighted);
  const spanned = (key: 'toReference' | 'toHighest' | 'toSizeable'): RelativeRate[] =>
    own[key]!.map((rate, a) => {
      const { low, high } = weighted[key]![a];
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
    ...(own.toSizeable && { toSizeable: spanned('toSizeable') }),
    ...namingOf(methods, own, options, benchmarks),
  };
}

/** The groups that others are set against. */
function benchmarksOf(rates: GroupRate[], options: RatioOptions): number[] {
  const { leastSize } = options;
  const compared = comparedGroups(options, rates.length);
  const sizeable = compared.filter(
    (a) => leastSize && Math.round(rates[a].size) >= leastSize && !rates[a].unresolved,
  );
  return sizeable.length > 0 ? sizeable : compared;
}

function namingOf(
  methods: Method[],
  { highest, toHighest, sizeable }: RatioAudit,
  options: RatioOptions,
  benchmarks: number[],
): Pick<RatioAudit, 'named' | 'jointToHighest'> {
  if (!options.anchors) return {};
  const compared = comparedGroups(options, toHighest.length);
  // An impact ratio is to the highest rate that is not a small group's luck.
  const { rates } = methods[0].conditions[0].single;
  const large = compared.filter((group) => rates[group].size >= SMALL_GROUP && !rates[group].unresolved);
  const top = sizeable ?? widestPair(large, (group) => rates[group].estimate)?.higher;
  const anchors = top === undefined ? options.anchors : [top, ...options.anchors];
  const isBounded = new Set(benchmarks.includes(highest) ? compared : []);
  // The lowest ratio says nothing of a group that is not compared, or of a ratio to one that is no benchmark.
  const unbounded = methods.map((method) => ({ ...method, overall: { low: 0, high: 1 } }));
  // Nor must the named ratio's limit tell how a few people fared.
  const hasFew = sizeable !== undefined && rates.some(({ size }) => isFew(size));
  return {
    named: namedRatio(
      methods,
      options.floor,
      { compared, anchors, benchmarks },
      hasFew ? unbounded : methods,
    ),
    jointToHighest: toHighest.map((_, group) =>
      group === highest
        ? { low: 1, high: 1 }
        : pickedRatio(isBounded.has(group) ? methods : unbounded, group, highest),
    ),
  };
}

function ratiosOf(
  [{ single, simultaneous }]: ConditionEstimates[],
  options: RatioOptions,
  benchmarks: number[],
  known?: RatioAudit,
): RatioAudit {
  const { rates } = single;
  const compared = comparedGroups(options, rates.length);
  const spread = widestPair(compared, (a) => rates[a].estimate);
  const low = isResolved(rates, compared)
    ? -largestOverPairs(compared, (a, b) => -ratioLimit(single, a, b), benchmarks)
    : 0;
  const surest = largestOverPairs(benchmarks, (a, b) => ratioLimit(simultaneous, a, b), compared);
  const high = 1 / Math.max(1, surest);
  const resolved = compared.filter((a) => !rates[a].unresolved);
  const highest =
    known?.highest ?? (widestPair(resolved, (a) => rates[a].estimate) ?? spread)?.higher ?? options.reference;
  const isNarrowed = benchmarks.length < compared.length;
  const top = isNarrowed
    ? benchmarks.reduce((a, b) => (single.centres[b] > single.centres[a] ? b : a))
    : highest;
  const sizeable = known?.sizeable ?? top;
  return {
    estimate:
      spread && quotient(rates[spread.lower].estimate, rates[isNarrowed ? top : spread.higher].estimate),
    low: Math.min(low, high),
    high,
    verdict: verdictAgainst(options.floor, low, high),
    toReference: rates.map((_, a) => relativeRate(single, a, options.reference)),
    toHighest: rates.map((_, a) => relativeRate(single, a, highest)),
    highest,
    ...(options.leastSize && {
      sizeable,
      toSizeable: rates.map((_, a) => relativeRate(single, a, sizeable)),
    }),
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
