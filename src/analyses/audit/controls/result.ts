import type { CellValue } from '../../../common/message';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { Condition } from '../../../stats/rates/criteria';
import type { AuditVerdict, Interval } from '../../../stats/rates/results';

/** One group against the reference, among people who are alike. A figure that these rows cannot tell is null. */
export interface AdjustedGroup extends MayTellOfFew {
  name: CellValue;
  /** The group minus the reference: a difference of rates, or of amounts in their own unit. */
  gap: Interval | null;
  /** For decisions. */
  oddsRatio: Interval | null;
  /** For amounts. */
  percent: Interval | null;
  /** The same difference with no controls. */
  raw: Interval | null;
}

/** The gap of the pictured pair once this control, and all before it, are held alike. The first step has none. */
export interface Step {
  control: string | null;
  /** Only the first and the last have an interval. */
  gap: Interval | { estimate: number } | null;
}

/** What decisions and amounts share. */
export interface Adjusted extends MayTellOfFew {
  controls: string[];
  reference: CellValue;
  /** Every compared group but the reference. */
  groups: AdjustedGroup[];
  /** Each step is the first of these minus the second. */
  pair: [CellValue, CellValue] | null;
  steps: Step[];
  /** The compared groups that are too small to tell. They are in no verdict but a failure. */
  tooSmall: CellValue[];
  /** The controls that all but copy the outcome. */
  leaks: string[];
  /** The controls that all but give the group away: each list does so together. */
  standIns: string[][];
  /** How many of two groups have nobody alike in the other. `share` is that of the first, whose share is the larger, mostly for `control`. */
  unmatched:
    | ({ groups: [CellValue, CellValue]; people: number; share: number; control?: string } & MayTellOfFew)
    | null;
}

export interface AdjustedRates extends Adjusted {
  /** Null beside an impact ratio or a standard, which controls never change. */
  verdict: AuditVerdict | null;
  /** The largest between any two compared groups, under any of the criterion's conditions. */
  gap: Interval;
  /** The gap of `pair`, with an interval that allows for its having been picked. Null unless it gives the verdict. */
  named: Interval<number> | null;
  /** The comparison with the highest lower limit, which a small group cannot win by chance. */
  clearest: Interval | null;
  /** Among whom `groups` and `steps` are, and the criterion's other condition if it has one. */
  condition: Condition;
  otherConditions: { condition: Condition; groups: AdjustedGroup[] }[];
}
