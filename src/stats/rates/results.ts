import type { Condition, Criterion } from './criteria';

/** Results are JSON, so what is unknown or infinite is null and never NaN. */
export interface Interval<Value extends number | null = number | null> {
  estimate: Value;
  low: number;
  high: number;
}

export type AuditVerdict = 'within' | 'exceeds' | 'inconclusive';

/** One true group's rate under one condition. */
export interface GroupRate extends Interval {
  /** The de-biased number of people, unclipped. */
  size: number;
  /** The rate among those who reported this group. */
  uncorrected: number | null;
  /** Its size cannot be told from zero, or no rate fits the counts. */
  unresolved?: 'size' | 'fit';
}

export interface ChiSquare {
  statistic: number;
  degreesOfFreedom: number;
  pValue: number;
  /** Whether an expected count is under 5. */
  sparse: boolean;
  /** Whether `pValue` is from Fisher's exact test. */
  exact: boolean;
}

export interface PairOfGroups {
  condition: Condition;
  higher: number;
  lower: number;
}

/** The comparison that a verdict is put in terms of. Its interval allows for its having been picked. */
export type NamedComparison = PairOfGroups & Interval<number>;

export interface CriterionAudit {
  criterion: Criterion;
  verdict: AuditVerdict;
  gap: Interval;
  uncorrectedGap: number | null;
  /** A rate for every group, compared or not. */
  conditions: { condition: Condition; rates: GroupRate[] }[];
  /** The comparison that gives the estimate, as indices of groups. */
  widest: PairOfGroups | null;
  /** The comparison with the highest lower limit, which a small group cannot win by chance. */
  clearest: (PairOfGroups & Interval) | null;
  /** Where `anchors` were given. Null where no one comparison gives the verdict. */
  named?: NamedComparison | null;
  /** The factor C: the true gap is at most this many times the uncorrected one. */
  amplification: number | null;
  /** The test of exact parity, which needs no ε. It has no degrees of freedom where it cannot be made. */
  test: ChiSquare;
  /** With probabilities: each method alone. The estimates above are by least squares, and the gap spans both. */
  methods?: Record<'leastSquares' | 'weighted', Pick<CriterionAudit, 'gap' | 'conditions'>>;
}

export interface RatioAudit extends Interval {
  verdict: AuditVerdict;
  /** Each group's selection rate over the reference group's. */
  toReference: RelativeRate[];
  /** The same over the highest rate, as the four-fifths rule has it. */
  toHighest: RelativeRate[];
  highest: number;
  /** Under a standard: the highest of the sizeable groups, and each rate over its own. The verdict is of these. */
  sizeable?: number;
  toSizeable?: RelativeRate[];
  /** Where `anchors` were given: the lower rate over the higher. */
  named?: NamedComparison | null;
  /** Likewise: the intervals of `toHighest` that hold for all compared groups at once, as the verdict does. */
  jointToHighest?: Omit<RelativeRate, 'estimate'>[];
}

export interface RelativeRate {
  estimate: number | null;
  low: number;
  high: number | null;
}

/** What holds whoever the people without a group are. */
export interface Bounds {
  verdict: AuditVerdict;
  /** The gap lies in this range on these rows; `low` and `high` widen it for chance. */
  gap: { least: number; most: number; low: number; high: number };
  conditions: { condition: Condition; rates: { least: number; most: number }[] }[];
}

export interface Symptom {
  /** Reporters against non-reporters. */
  test: ChiSquare;
  /** The conditions in which the non-reporters' rate lies outside every group's. */
  outside: Condition[];
}
