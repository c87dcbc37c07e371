import { singleQuantile } from '../rates/comparisons';
import type { Interval } from '../rates/results';
import { covarianceOf, type Estimate, marginOf, type RowWeights } from './estimate';

/** One rate minus another, as positions among all the rates. */
type Comparison = [number, number];

/** A comparison that is this many standard errors under another is not the widest. */
const SURELY_UNDER = 3.5;

/**
 * The first model's largest gap minus the second's. Rates are by model, condition and group. Which comparison is the
 * largest is itself unsure, so each limit holds whichever of the plausible ones it is.
 */
export function gapChange(rowWeights: RowWeights, rates: Estimate[][][], confidence: number): Interval {
  const all = rates.flat(2);
  const z = singleQuantile(confidence);
  if (all.some(({ people }) => marginOf(0, people, z, true) === Infinity))
    return { estimate: null, low: -1, high: 1 };
  const covariance = all.map((a, at) => all.slice(0, at + 1).map((b) => covarianceOf(rowWeights, a, b)));
  const between = (a: number, b: number): number => (a < b ? covariance[b][a] : covariance[a][b]);
  const valueOf = ([a, b]: Comparison): number => all[a].value - all[b].value;
  /** The lower limit of one comparison minus another. */
  const limit = (one: Comparison, other: Comparison, quantile: number): number => {
    const joint = ([a, b]: Comparison, [c, d]: Comparison): number =>
      between(a, c) - between(a, d) - between(b, c) + between(b, d);
    const variance = joint(one, one) + joint(other, other) - 2 * joint(one, other);
    const people = Math.min(
      all[one[0]].people,
      all[one[1]].people,
      all[other[0]].people,
      all[other[1]].people,
    );
    return valueOf(one) - valueOf(other) - marginOf(variance, people, quantile, true);
  };
  const [first, second] = rates.map((model) => {
    const comparisons = model.flatMap((groups) => {
      const places = groups.map((rate) => all.indexOf(rate));
      return places.flatMap((a) => places.filter((b) => b !== a).map((b): Comparison => [a, b]));
    });
    const widest = comparisons.reduce((a, b) => (valueOf(b) > valueOf(a) ? b : a));
    return { widest, plausible: comparisons.filter((each) => limit(widest, each, SURELY_UNDER) <= 0) };
  });
  const lowest = (own: Comparison[], others: Comparison[]): number => {
    const quantile = singleQuantile(1 - (1 - confidence) / own.length);
    return Math.max(
      -1,
      Math.min(...others.map((other) => Math.max(...own.map((one) => limit(one, other, quantile))))),
    );
  };
  return {
    estimate: valueOf(first.widest) - valueOf(second.widest),
    low: lowest(first.plausible, second.plausible),
    high: -lowest(second.plausible, first.plausible),
  };
}
