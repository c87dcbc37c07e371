import type { CellValue } from '../../../common/message';
import type { Notice } from '../../../common/notice';
import type { Interval } from '../../../stats/rates/results';

/** A figure is null where there are too few people to tell it. An error is the amount minus the label. */
export interface GroupAmounts {
  name: CellValue;
  people: number;
  mean: Interval | null;
  meanError: Interval | null;
  meanAbsoluteError: Interval | null;
}

export interface Amounts {
  column: string;
  label: string | null;
  /** The group columns. */
  columns: string[];
  confidence: number;
  groups: GroupAmounts[];
  /** The two groups that differ most clearly. Their intervals allow for their having been picked. */
  higher: CellValue | null;
  lower: CellValue | null;
  difference: Interval | null;
  standardized: Interval | null;
  strata?: AmountStrata;
  notices: Notice[];
}

/** Each difference is the group that is higher overall, minus the lower. */
export interface AmountStrata {
  column: string;
  /** `fewest` are the people of the smaller of the two groups, or those whom a figure would give away by subtraction. */
  each: { name: CellValue; rows: number; fewest: number; difference: Interval | null }[];
  adjusted: Interval | null;
  fewest: number;
  notices: Notice[];
}
