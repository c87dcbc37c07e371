import type { Calibration } from '../../cohort/calibration';
import type { Weighting } from '../../cohort/survey-weights';
import type { Notice } from '../../common/notice';
import type { Criterion } from '../../stats/rates/criteria';
import type {
  AuditVerdict,
  Bounds,
  CriterionAudit,
  Interval,
  RatioAudit,
  Symptom,
} from '../../stats/rates/results';
import type { Change } from './baseline';
import type { Caveat } from './caveats';
import type { StrataAudit } from './strata/compare';
import type { GroupColumnSummary, Outcomes } from './summaries';

export interface GroupSummary {
  name: string;
  /** People who reported this group, and the estimate of those who are in it. */
  reported: number;
  size: number;
  compared: boolean;
  /** Whether its rates under the chosen criterion can be told at all. */
  resolved: boolean;
}

/** One reading of a table: by one grouping and one criterion. */
export interface GroupAudit extends Outcomes {
  basis: 'groups';
  verdict: AuditVerdict;
  criterion: Criterion;
  rows: number;
  gap: Interval;
  uncorrectedGap: number | null;
  /** Whether this is a two-step model, which reads the privatized group. */
  readsGroup: boolean;
  tolerance: number;
  confidence: number;
  groupColumns: GroupColumnSummary[];
  groups: GroupSummary[];
  /** Every criterion that the columns allow. Rates are in the order of `groups`. */
  criteria: CriterionAudit[];
  ratio: RatioAudit & { reference: string; isReferenceChosen: boolean; floor: number };
  /** Where some did not report; the figures above are then for those who did. */
  voluntary: { reporters: number; nonReporters: number; worstCase: Bounds; symptom: Symptom } | null;
  /** Where strata were asked for. */
  strata?: StrataAudit;
  /** With survey weights. Each group's `reported` and `size` are then weighted, to the same total. */
  weighting?: Weighting;
  calibration?: Calibration;
  /** The decision and the label, where they are privatized. */
  privatizedOutcomes?: string[];
  /** Where there is a baseline. Its verdict is then the one that counts. */
  change?: Change;
  caveats: Caveat[];
  notices: Notice[];
}
