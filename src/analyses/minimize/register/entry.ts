import type { CellValue } from '../../../common/message';
import type { Interval } from '../../../stats/rates/results';
import type { Bins } from '../../../table/values/ranges';

export type Advice = 'keep' | 'coarsen' | 'drop';

/** Why a column that was judged has its advice. */
export type JudgedReason =
  | 'needed'
  | 'ranges-suffice'
  | 'not-needed'
  /** The rows are too few to show that it can go. */
  | 'not-shown'
  /** It could go alone, but not together with those that do. */
  | 'covers-for-others'
  | 'must-keep'
  /** It is kept, and alone all but gives the label. */
  | 'may-leak'
  /** The search reached its limit first. */
  | 'not-tried'
  /** No decision of the given model depends on it. */
  | 'not-read';

/** What held-out people lose without a column. It may be negative. */
export interface Loss {
  accuracy: Interval<number>;
  /** With two labels. */
  auc?: Interval<number>;
}

/** What a search, or a given model, says of one column. */
export interface Judgement {
  column: string;
  advice: Advice;
  /** By default it follows from the advice. */
  reason?: JudgedReason;
  /** Of a coarsened column. */
  cuts?: Bins;
  /** With a model: the constant that stands in for it, or "" for a missing value. */
  fill?: CellValue;
  /** With a model: the share of decisions that change when it alone is replaced by `fill`. */
  changed?: Interval<number>;
  /** With no model: the cost of dropping it. */
  loss?: Loss;
}

export interface RegisterEntry {
  column: string;
  advice: Advice;
  /** Null with no model, for a column that the model does not take, and for a direct identifier. */
  fill: CellValue | null;
  /** Null with no model. */
  changed: Interval<number> | null;
  loss?: Loss;
  cuts?: Bins;
}

/** The keys that the register adds to a result. */
export interface Register {
  /** One for every column of the table, in the table's order. */
  register: RegisterEntry[];
}
