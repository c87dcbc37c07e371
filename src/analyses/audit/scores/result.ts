import type { CellValue } from '../../../common/message';
import type { Notice } from '../../../common/notice';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { Condition, Criterion } from '../../../stats/rates/criteria';
import type { AuditVerdict, Interval } from '../../../stats/rates/results';
import type { Outcomes } from '../summaries';

/** The lowest and the highest score that anyone has in a band. */
export interface Band {
  from: number;
  to: number;
}

export type CalibrationBand = Band & { score: number; people: number; rate: Interval };

export interface GroupScores extends MayTellOfFew {
  name: CellValue;
  people: number;
  /** The share of the group in each band. */
  distribution: (Band & { share: Interval })[];
  auc: Interval | null;
  /** In each band that holds any of the group: their mean score, and how many of them have label 1. */
  calibration: CalibrationBand[] | null;
}

/** What an audit finds at one cut-off. */
export interface CurvePoint {
  threshold: number;
  /** The share of everyone who is flagged. */
  flagged: number;
  verdict: AuditVerdict;
  gap: Interval;
  /** The comparison that the audit's headline would give. */
  named: (Interval<number> & { condition: Condition; higher: CellValue; lower: CellValue }) | null;
  /** The lowest selection rate over the highest. */
  ratio: Interval;
  /** Of the compared groups, under the condition in which they differ most clearly. */
  condition: Condition;
  rates: Interval[];
}

export interface Scores extends Pick<Outcomes, 'label' | 'labelValues' | 'favourable'>, MayTellOfFew {
  column: string;
  /** The group columns. */
  columns: string[];
  isProbability: boolean;
  /** The cut-off in force, if the audit is of this score. */
  threshold: number | null;
  below: boolean;
  criterion: Criterion;
  tolerance: number;
  confidence: number;
  groups: GroupScores[];
  curve: CurvePoint[];
  notices: Notice[];
}
