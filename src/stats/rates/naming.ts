import { verdictOf } from './comparisons';
import { type ConditionEstimates, isResolved } from './estimates';
import { differenceLimit, type JointRates, ratioLimit, spanning } from './intervals';
import type { Interval, NamedComparison, RelativeRate } from './results';

// Which two groups a verdict is put in terms of, and an interval that holds although they were picked.

/** Fewer people give an interval too wide to say much. */
export const SMALL_GROUP = 30;

type Range = Pick<Interval, 'low' | 'high'>;

/** One way to estimate the rates, and the interval that it gives the largest gap or the lowest ratio. */
export interface Method {
  conditions: ConditionEstimates[];
  overall: Range;
}

export interface Naming {
  compared: number[];
  /** The groups to set others against, the preferred first. */
  anchors: number[];
  /** The only groups that may have the higher rate. */
  benchmarks?: number[];
}

/** How far one rate is above another. More is worse. */
type Measure = (method: Method, condition: number, higher: number, lower: number) => Interval<number>;

/**
 * The simultaneous limits of all pairs fail together with half of the allowed chance, and the largest gap's upper limit,
 * which bounds every pair's, with the other half. So this holds for a pair that was picked by looking.
 */
const difference: Measure = ({ conditions, overall }, at, higher, lower) => {
  const { single, simultaneous } = conditions[at];
  return {
    estimate: single.centres[higher] - single.centres[lower],
    low: differenceLimit(simultaneous, higher, lower),
    high: Math.min(overall.high, -differenceLimit(simultaneous, lower, higher)),
  };
};

/** The same for the ratio of one rate to another, where the lowest ratio is at least `least`. */
function ratioRange(simultaneous: JointRates, group: number, to: number, least: number): Range {
  const low = ratioLimit(simultaneous, group, to);
  return {
    low: Math.max(least, Number.isFinite(low) ? low : 0),
    high: 1 / ratioLimit(simultaneous, to, group),
  };
}

const complement = ({ low, high }: Range): Range => ({ low: 1 - high, high: 1 - low });

const shortfall: Measure = ({ conditions: [{ single, simultaneous }], overall }, _, higher, lower) => ({
  estimate: 1 - single.centres[lower] / single.centres[higher],
  ...complement(ratioRange(simultaneous, lower, higher, overall.low)),
});

export function namedGap(methods: Method[], tolerance: number, naming: Naming): NamedComparison | null {
  return named(methods, difference, overallOf(methods), tolerance, naming);
}

/** Its figures are the lower rate over the higher. Its interval is that of `own`, which may leave out the lowest ratio's limit. */
export function namedRatio(
  methods: Method[],
  floor: number,
  naming: Naming,
  own = methods,
): NamedComparison | null {
  const pair = named(own, shortfall, complement(overallOf(methods)), 1 - floor, naming);
  if (!pair) return null;
  const { centres } = methods[0].conditions[0].single;
  const range = pickedRatio(own, pair.lower, pair.higher);
  if (range.high === null) return null;
  return { ...pair, estimate: centres[pair.lower] / centres[pair.higher], low: range.low, high: range.high };
}

/** The interval of one compared group's rate over another's, either of which may have been picked by looking. */
export function pickedRatio(methods: Method[], group: number, to: number): Omit<RelativeRate, 'estimate'> {
  const { low, high } = methods
    .map(({ conditions, overall }) => ratioRange(conditions[0].simultaneous, group, to, overall.low))
    .reduce(spanning);
  return { low, high: Number.isFinite(high) ? high : null };
}

const overallOf = (methods: Method[]): Range => methods.map(({ overall }) => overall).reduce(spanning);

/**
 * Only a comparison whose own interval gives the verdict of them all can be named. Nothing, where none can stand for the rest.
 */
function named(
  methods: Method[],
  measure: Measure,
  overall: Range,
  limit: number,
  naming: Naming,
): NamedComparison | null {
  const { compared } = naming;
  const { conditions } = methods[0];
  const verdict = verdictOf(overall, limit);
  // The widest of many noisy differences is too wide, so among many only a sure one is named.
  const mustBeSure =
    compared.length > 2 || conditions.some(({ single }) => !isResolved(single.rates, compared));
  const comparison = (at: number, higher: number, lower: number): NamedComparison | undefined => {
    const { moments, single } = conditions[at];
    const { rates, centres } = single;
    if (rates[higher].unresolved || rates[lower].unresolved || centres[higher] < centres[lower])
      return undefined;
    const own = methods.map((method) => measure(method, at, higher, lower)).reduce(spanning);
    const stands = own.estimate >= 0 && verdictOf(own, limit) === verdict && (own.low > 0 || !mustBeSure);
    return stands ? { condition: moments.condition, higher, lower, ...own } : undefined;
  };

  const sizes = conditions.map(({ single }) => single.rates.map(({ size }) => size));
  return preferredPair(sizes, verdict === 'exceeds' ? limit : 0, naming, comparison);
}

/**
 * Groups that are not small come first, then an anchor, and then the gap that is surest to be past the `bar`. `sizes` are
 * by condition and group, and `comparison` gives only those that may be named.
 */
export function preferredPair<Pair extends Interval<number> & { higher: number; lower: number }>(
  sizes: number[][],
  bar: number,
  { compared, anchors, benchmarks = compared }: Naming,
  comparison: (condition: number, higher: number, lower: number) => Pair | undefined,
): Pair | null {
  const places = sizes[0].map((_, group) =>
    anchors.includes(group) ? anchors.indexOf(group) : anchors.length,
  );
  let best: { pair: Pair; rank: number; sureness: number } | undefined;
  sizes.forEach((own, at) => {
    const isSmall = own.map((size, group) => Number(size < SMALL_GROUP && group !== anchors[0]));
    for (const higher of benchmarks) {
      for (const lower of compared) {
        const rank =
          (isSmall[higher] + isSmall[lower]) * (anchors.length + 1) + Math.min(places[higher], places[lower]);
        const pair = higher !== lower && rank <= (best?.rank ?? Infinity) && comparison(at, higher, lower);
        if (!pair) continue;
        const sureness = (pair.estimate - bar) / (pair.estimate - pair.low);
        if (!best || rank < best.rank || sureness > best.sureness) best = { pair, rank, sureness };
      }
    }
  });
  if (!best) return null;

  // Of these two groups' rates the widest is named, which for a table of two groups is its gap.
  const { higher, lower } = best.pair;
  return [...sizes.keys()]
    .flatMap((at) => comparison(at, higher, lower) ?? comparison(at, lower, higher) ?? [])
    .reduce((widest, each) => (each.estimate > widest.estimate ? each : widest));
}
