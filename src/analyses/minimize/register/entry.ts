import type { Proxy } from '../../../cohort/features/proxies';
import type { ColumnRole } from '../../../cohort/whole-table';
import type { CellValue } from '../../../common/message';
import type { IdentifierKind } from '../../../roles/disclosure';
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
  /** The given model takes no constant in its place. */
  | 'no-constant'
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

/** Why a column that nothing judged has its advice: mostly its role. */
export type OtherReason =
  | Exclude<ColumnRole, 'feature'>
  | 'identifier'
  | 'free-text'
  | 'constant'
  /** Nearly everyone has a value of their own, so nothing was learnt from it. */
  | 'near-unique';

export type Reason = JudgedReason | OtherReason;

export interface Reveal {
  /** The protected column. */
  of: string;
  /** The share of one group's variance that the column accounts for, on held-out people. It is 0 where that could be chance. */
  strength: number;
  /** That group, which is the one that it tells best. */
  group?: CellValue;
}

export interface RegisterEntry {
  column: string;
  advice: Advice;
  reason: Reason;
  role: ColumnRole;
  /** Whether it comes from a second file. */
  isJoined?: true;
  /** Where it is a direct identifier. */
  identifier: IdentifierKind | null;
  isFreeText?: true;
  /** Null with no model, for a column that the model does not take, and for a direct identifier. */
  fill: CellValue | null;
  /** Null with no model. */
  changed: Interval<number> | null;
  /** Null with a model, and for a column that was not tried. */
  loss: Loss | null;
  /** The ranges of a coarsened column, in words and as numbers. */
  bins?: string[];
  cuts?: Bins;
  /** For each protected column but itself. */
  reveals: Reveal[];
  /** Shares of people. It is null for the count, and for a column that cannot be read. */
  singlesOut: {
    /** Those who are unique on it alone. */
    alone: number;
    /** Those who are unique on the known columns with it, and not without it. */
    adds: number;
  } | null;
}

/** The shares of people whose values in some columns are nobody else's. */
export interface Uniqueness {
  columns: string[];
  before: number;
  /** With the dropped columns gone, and the coarsened ones in their ranges. */
  after: number;
  /** The fewest people who then share their values: the k of k-anonymity. */
  smallestCell: number;
}

/** On the columns that an outsider could know. */
export interface SinglingOut extends Uniqueness {
  /** Whether the user named them, their names or values suggest them, or too few did and all were taken. */
  basis: 'declared' | 'evident' | 'all';
  people: number;
  /** Where protected columns are among those dropped: the share if they stay in the table, for audits. */
  withProtected?: number;
  /** The same on every column that describes a person, but for direct identifiers. */
  everyColumn: Uniqueness;
}

export interface ProtectedEntry {
  name: string;
  /** Those who reported it. */
  people: number;
  /** What stands for its true values. Only for `corrected` reports are the figures those of the truth. */
  measuredOn: 'values' | 'corrected' | 'reports' | 'estimates';
}

/** A column that is kept, as it is kept, and that stands in for a protected one. */
export interface StandIn extends Reveal {
  column: string;
  guess?: Proxy;
}

/** The keys that the register adds to a result. */
export interface Register {
  /** One for every column of the table, in the table's order. */
  register: RegisterEntry[];
  singlingOut: SinglingOut;
  protectedColumns: ProtectedEntry[];
  standIns: StandIn[];
}
