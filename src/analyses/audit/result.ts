import type { Calibration } from '../../cohort/groups/calibration';
import type { Weighting } from '../../cohort/people/weights';
import type { Question } from '../../common/errors';
import type { CellValue } from '../../common/message';
import type { Notice } from '../../common/notice';
import type { MayTellOfFew } from '../../common/subtraction';
import type { Criterion } from '../../stats/rates/criteria';
import type {
  AuditVerdict,
  Bounds,
  CriterionAudit,
  Interval,
  RatioAudit,
  Symptom,
} from '../../stats/rates/results';
import type { PairedChange } from './against/result';
import type { Amounts } from './amounts/result';
import type { AdjustedRates } from './controls/result';
import type { Scores } from './scores/result';
import type { Filing } from './standards/result';
import type { StrataAudit } from './strata/result';
import type { GroupColumnSummary, Outcomes } from './summaries';
import type { Caveat, Verdict } from './verdict';

export type { Caveat };

export interface GroupSummary extends MayTellOfFew {
  name: CellValue;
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
  /** Where a change is the gate it is of that, and the gap's own is among the `criteria`. */
  verdict: AuditVerdict;
  criterion: Criterion;
  rows: number;
  /** How many are left out for want of a decision. */
  undecided?: number;
  /** With controls it is the adjusted one, and the raw one is among the `criteria`. */
  gap: Interval;
  uncorrectedGap: number | null;
  adjusted?: AdjustedRates;
  /** Where the decisions have several classes: all of them, and the one that this reading sets against the rest. */
  classes?: CellValue[];
  class?: CellValue;
  /** Until it is, `favourable` is only the decision that selection rates count. */
  isFavourableKnown: boolean;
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
  /** Where anyone has several rows: the column that says whose they are. Sizes are then of different people. */
  person?: string;
  /** With survey weights. Each group's `reported` and `size` are then weighted, to the same total. */
  weighting?: Weighting;
  calibration?: Calibration;
  /** The decision and the label, where they are privatized. */
  privatizedOutcomes?: string[];
  change?: Change;
  caveats: Caveat[];
  notices: Notice[];
}

export interface KnownSharesResult extends Outcomes {
  basis: 'shares';
  verdict: AuditVerdict;
  criterion: Criterion;
  rows: number;
  /** With no group column there is no estimate, only bounds. */
  gap: Interval;
  uncorrectedGap: null;
  tolerance: number;
  confidence: number;
  person?: string;
  groups: { name: string }[];
  bounds: Bounds;
  notices: Notice[];
}

/** What all the readings of a table come to. The headline, the CodeLens, SARIF and the gate follow it. */
export interface Overall extends Verdict {
  columns: string[];
  criterion: Criterion;
  gap: Interval;
  /** Where the gap is among people who are alike in these. */
  controls?: string[];
  /** Where the verdict is of the impact ratio, or of a change, and not of the gap. */
  ratio?: Interval & { floor: number };
  change?: Change;
}

export interface Readings {
  overall: Overall;
  /** By each other protected column, and by selection rates where the label is unconfirmed. */
  otherReadings: GroupAudit[];
}

export type AuditReading = GroupAudit | KnownSharesResult;

/** The leading reading, with the verdict that all of them come to. */
export type DecisionAudit = AuditReading &
  Readings &
  Partial<Filing> & {
    /** False where the label is only a guess, so that selection rates are compared too. */
    isLabelConfirmed: boolean;
    questions: Question[];
    /** Columns, such as age, that were not audited and might be. */
    offered: string[];
  };

/** No decisions lead. The verdict is that of the `amounts`, and scores with no cut-off have none. */
export interface NoDecisions {
  basis: 'no-decisions';
  verdict: AuditVerdict;
  gap: Interval | null;
  overall?: Amounts['overall'];
  adjusted?: Amounts['adjusted'];
  /** Where a column was only guessed to hold some. */
  decisions?: DecisionAudit;
  questions: Question[];
  notices: Notice[];
}

export type AuditResult = (DecisionAudit | NoDecisions) & {
  scores?: Scores;
  amounts?: Amounts;
  change?: Change;
};

/** This audit minus another. It exceeds if the gap has clearly grown by more than `maxIncrease`. */
export type Change = {
  gap: Interval;
  verdict: AuditVerdict;
  maxIncrease: number;
  /** Whether the audit's verdict is of this change. */
  isGate?: true;
  /** The very same counts as the baseline's, or the same decisions as the other model's. The change is then exactly 0. */
  isUnchanged: boolean;
  /** What it is compared with. An earlier audit that lacks this reading has no rows and no estimate. */
  baseline: {
    name: string;
    rows: number;
    gap: Interval;
    /** In its smallest group, where that is under five. */ fewest?: number;
  };
} & ({ kind: 'baseline' } | ({ kind: 'against' } & PairedChange));
