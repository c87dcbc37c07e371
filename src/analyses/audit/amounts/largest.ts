import type { Notice } from '../../../common/notice';
import type { MayTellOfFew } from '../../../common/subtraction';
import { largestAdjusted } from '../../../stats/rates/adjusted';
import { singleQuantile } from '../../../stats/rates/comparisons';
import type { AuditVerdict, Interval } from '../../../stats/rates/results';
import type { Comparison } from '../options';
import { turned } from '../../../stats/rates/intervals';
import type { Caveat } from '../verdict';
import type { Compared, PairFigure } from './means';
import type { AdjustedAmounts } from './result';

export interface LargestPercent {
  verdict: AuditVerdict;
  gap: Interval;
  /** The clearest comparison, or one that `isNamed`: it gives the verdict of them all. `other` is the higher. */
  shown: { group: number; other: number; percent: Interval<number>; isNamed: boolean };
  /** The groups that could not be set against the largest, and so are not in the verdict. */
  untold: number[];
}

/** What a verdict rests on: the means as they are, or among people who are alike. */
export interface Judgement extends MayTellOfFew {
  /** Null where no percentage can be told. */
  largest: LargestPercent | null;
  /** The same gaps in the amount's unit. */
  difference: PairFigure;
  caveats: Caveat[];
  notices: Notice[];
  controls: string[];
  /** With controls: the same groups with none. */
  raw?: LargestPercent | null;
  adjusted?(): AdjustedAmounts;
}

/** A gap is a share of the higher group's amount, whichever is the reference. Of debts, the higher is the larger. */
export function largestPercent(
  percent: PairFigure,
  { sizes, compared, reference, means }: Compared,
  { tolerance, confidence }: Comparison,
  without: number[] = [],
): LargestPercent | null {
  const z = singleQuantile(confidence);
  const meanOf = (group: number): number => means.estimateOf(group).value;
  /** Which of the two is the higher, unless no share of its amount can be told. */
  const baseOf = (...pair: number[]): number | undefined => {
    const [first, second] = pair.sort((a, b) => meanOf(b) - meanOf(a) || a - b);
    const own = percent(second, first, z);
    if (own && own.estimate * meanOf(first) <= 0) return first;
    const back = percent(first, second, z);
    return back && (own || back.estimate * meanOf(second) <= 0) ? second : undefined;
  };
  const largest = compared.reduce((a, b) => (sizes[b] > sizes[a] ? b : a));
  const untold = compared.filter(
    (group) => without.includes(group) || (group !== largest && baseOf(group, largest) === undefined),
  );
  const told = compared.filter((group) => !untold.includes(group));
  const signed: PairFigure = (a, b, quantile) => {
    const base = baseOf(a, b);
    const own = base === undefined ? null : percent(base === a ? b : a, base, quantile);
    if (!own) return null;
    // Past 0 the other group is the higher, and the share is of its amount.
    const rebased = (end: number): number => (end * meanOf(base!) > 0 ? end / (1 + Math.abs(end)) : end);
    const share = { estimate: rebased(own.estimate), low: rebased(own.low), high: rebased(own.high) };
    return base === b ? share : turned(share);
  };
  if (told.length < 2) return null;
  const naming = {
    compared: told,
    anchors: [told.includes(reference) ? reference : largest],
    tolerance,
    confidence,
  };
  const { verdict, gap, named, clearest } = largestAdjusted([{ gap: signed }], [Array.from(sizes)], naming);
  if (!clearest) return null;
  const { higher, lower, estimate, low, high } = named ?? clearest;
  const size = { estimate, low, high };
  const pair =
    baseOf(higher, lower) === lower
      ? { group: higher, other: lower, percent: size }
      : { group: lower, other: higher, percent: turned(size) };
  return { verdict, gap, shown: { ...pair, isNamed: !!named }, untold };
}
