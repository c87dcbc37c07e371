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
  /** The clearest comparison, or one that `isNamed`: it gives the verdict of them all. */
  shown: { group: number; other: number; percent: Interval<number>; isNamed: boolean };
  /** The groups that could not be set against the reference, and so are not in the verdict. */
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
  adjusted?(): AdjustedAmounts;
}

/** A gap is a share of the reference's amount, and between two others of the larger group's. */
export function largestPercent(
  percent: PairFigure,
  { sizes, compared, reference }: Compared,
  { tolerance, confidence }: Comparison,
): LargestPercent | null {
  const z = singleQuantile(confidence);
  const untold = compared.filter((group) => group !== reference && !percent(group, reference, z));
  const order = compared
    .filter((group) => !untold.includes(group))
    .sort((a, b) => Number(b === reference) - Number(a === reference) || sizes[b] - sizes[a]);
  const isAgainst = (group: number, other: number): boolean => order.indexOf(other) < order.indexOf(group);
  const signed: PairFigure = (a, b, quantile) => {
    const own = isAgainst(a, b) ? percent(a, b, quantile) : percent(b, a, quantile);
    return isAgainst(a, b) ? own : own && turned(own);
  };
  if (order.length < 2) return null;
  const naming = { compared: order, anchors: [reference], tolerance, confidence };
  const { verdict, gap, named, clearest } = largestAdjusted([{ gap: signed }], [Array.from(sizes)], naming);
  if (!clearest) return null;
  const { higher, lower, estimate, low, high } = named ?? clearest;
  const size = { estimate, low, high };
  const pair = isAgainst(higher, lower)
    ? { group: higher, other: lower, percent: size }
    : { group: lower, other: higher, percent: turned(size) };
  return { verdict, gap, shown: { ...pair, isNamed: !!named }, untold };
}
