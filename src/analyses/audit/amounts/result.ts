import type { Question } from '../../../common/errors';
import type { CellValue } from '../../../common/message';
import type { Notice } from '../../../common/notice';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { AuditVerdict, Interval } from '../../../stats/rates/results';
import type { Adjusted, Step } from '../controls/result';
import type { GroupColumnSummary } from '../summaries';
import type { Verdict } from '../verdict';

/** A figure is null where there are too few people to tell it. An error is the amount minus the label. */
export interface GroupAmounts {
  name: CellValue;
  people: number;
  mean: Interval | null;
  median: Interval | null;
  meanError: Interval | null;
  meanAbsoluteError: Interval | null;
  /** Its mean and median minus the reference's, and the first as a share of the reference's mean. */
  toReference: Record<'mean' | 'percent' | 'median', Interval | null> | null;
}

/** `group` minus `other`, the higher: as a share of the other's amount, in its unit, and in that with no controls. */
export interface NamedAmounts {
  group: CellValue;
  other: CellValue;
  percent: Interval<number>;
  difference: Interval<number> | null;
  raw: Interval<number> | null;
}

/** What the amounts come to by one grouping. A percentage is a share: 0.05 is 5%. */
export interface AmountVerdict extends MayTellOfFew {
  column: string;
  /** The group columns. */
  columns: string[];
  groupColumns: GroupColumnSummary[];
  verdict: AuditVerdict;
  tolerance: number;
  confidence: number;
  /** The largest percentage between any two compared groups, where one can be told. */
  gap: Interval | null;
  /** False where the reference's mean is so near 0 that a share of it would mean nothing. */
  hasPercent: boolean;
  reference: CellValue;
  /** With any, the verdict is among people who are alike in them. */
  controls: string[];
  groups: Pick<GroupAmounts, 'name' | 'people'>[];
  /** The comparison that gives the verdict. Its intervals allow for its having been picked. */
  named: NamedAmounts | null;
  /** The groups that are too small to be in the verdict. */
  tooSmall: CellValue[];
  /** With controls: the clearest comparison with none. */
  raw?: Pick<NamedAmounts, 'group' | 'other' | 'percent'>;
  /** Whether something about these groups would undo a pass. */
  isUndone: boolean;
}

export interface AdjustedAmounts extends Adjusted {
  /** Whether each `percent` is from a fit on logs. Otherwise it is the `gap` as a share of the reference's adjusted mean. */
  isOnLogs: boolean;
  /** The `steps` as shares of the higher group's amount. There are none where no percentage can be told. */
  percentSteps: Step[];
}

export interface AmountReading extends AmountVerdict {
  adjusted?: AdjustedAmounts;
  label: string | null;
  groups: GroupAmounts[];
  /** The two groups that differ most clearly. Their intervals allow for their having been picked. */
  higher: CellValue | null;
  lower: CellValue | null;
  difference: Interval | null;
  standardized: Interval | null;
  strata?: AmountStrata;
  notices: Notice[];
}

/** The worst reading, and what all of them come to. */
export interface Amounts extends AmountReading {
  overall: Verdict & Pick<AmountVerdict, 'columns' | 'gap'> & { amount: string; controls?: string[] };
  otherReadings: AmountVerdict[];
  questions: Question[];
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
