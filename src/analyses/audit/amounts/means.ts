import type { Amount, Cohort } from '../../../cohort/cohort';
import type { Groups } from '../../../cohort/groups/groups';
import { membershipsOf } from '../../../cohort/totals/memberships';
import { methodsOf, rowWeightsOf } from '../../../cohort/totals/terms';
import type { Monitor } from '../../../common/progress';
import { amountInterval, amountTerms, relativeDifference } from '../../../stats/influence/amounts';
import { type Estimate, meanOf, minus, type RowWeights, type Terms } from '../../../stats/influence/estimate';
import { spanning } from '../../../stats/rates/intervals';
import type { Interval } from '../../../stats/rates/results';

export type AmountCohort = Cohort & { amount: Amount };

/** One group against another, with the normal quantile `z`. It is null where too little is known of either. */
export type PairFigure = (group: number, other: number, z: number) => Interval<number> | null;

/** One grouping's means, with no controls. Each interval spans every method of estimating the groups. */
export interface Means {
  rowWeights: RowWeights;
  terms: Terms;
  estimateOf(group: number): Estimate;
  /** Any figure of some groups' memberships. */
  figure(
    some: number[],
    estimate: (memberships: Float64Array[]) => Estimate,
    z: number,
  ): Interval<number> | null;
  difference: PairFigure;
  percent: PairFigure;
  /** Whether a share of this group's mean would mean anything. */
  isBase(group: number): boolean;
}

/** The groups of one grouping that are compared. */
export interface Compared {
  groups: Groups;
  sizes: ArrayLike<number>;
  compared: number[];
  reference: number;
  means: Means;
}

/** Where gains and losses cancel by more than this, what is left of a mean is no measure of the amounts' size. */
const MOST_CANCELLED = 0.5;

export function spanningAll(each: (Interval<number> | null)[]): Interval<number> | null {
  return each.every((interval) => interval !== null) ? each.reduce(spanning) : null;
}

export function meansOf(cohort: AmountCohort, groups: Groups, monitor: Monitor): Means {
  const [rowWeights, terms] = [rowWeightsOf(cohort), amountTerms(cohort.amount.values)];
  const sizes = { ...terms, value: terms.value.map(Math.abs) };
  const methods = methodsOf(groups);
  const known = new Map<number, { means: Estimate[]; isBase: boolean }>();
  const of = (group: number): { means: Estimate[]; isBase: boolean } => {
    if (known.has(group)) return known.get(group)!;
    const memberships = methods.map((method) => membershipsOf(method, group));
    const means = memberships.map((own) => meanOf(rowWeights, own, terms));
    const size = meanOf(rowWeights, memberships[0], sizes).value;
    const isBase = means.every(({ value }) => Math.abs(value) > (1 - MOST_CANCELLED) * Math.abs(size));
    return known.set(group, { means, isBase }).get(group)!;
  };
  const paired =
    (combine: (mean: Estimate, other: Estimate) => Estimate): PairFigure =>
    (group, other, z) => {
      monitor({ stage: 'Comparing amounts' });
      return spanningAll(
        of(group).means.map((mean, at) => amountInterval(rowWeights, combine(mean, of(other).means[at]), z)),
      );
    };
  /** A ratio to a mean that may be 0 has no limit. */
  const isClearOfZero = (mean: Estimate, z: number): boolean => {
    const own = amountInterval(rowWeights, mean, z);
    return !!own && own.low * own.high > 0;
  };
  return {
    rowWeights,
    terms,
    estimateOf: (group) => of(group).means[0],
    figure: (some, estimate, z) =>
      spanningAll(
        methods.map((method) =>
          amountInterval(rowWeights, estimate(some.map((group) => membershipsOf(method, group))), z),
        ),
      ),
    difference: paired(minus),
    percent: (group, other, z) =>
      of(other).isBase && of(other).means.every((mean) => isClearOfZero(mean, z))
        ? paired(relativeDifference)(group, other, z)
        : null,
    isBase: (group) => of(group).isBase,
  };
}
