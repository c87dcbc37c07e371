/** An exact fraction in lowest terms: "2/3", "1". */
export type FractionText = string;

export type Verdict = 'trade-off' | 'no-trade-off' | 'undecided';
export type Pruning = 'full' | 'paper';

export const SKIP_RULES = ['constant', 'distinguishable', 'ceiling', 'doubling', 'unexplored'] as const;
export type SkipRule = (typeof SKIP_RULES)[number];

/** Counts of sets are decimal strings: with 166 features they pass any machine number. */
export type Skipped = Record<SkipRule, string>;

export const MAX_WITNESSES = 20;

export interface Witness {
  features: string[];
  gamma: FractionText;
  /** The share of people who are alone in their cell. */
  alone: number;
}

/** A row of the sample, counted from 0, with its predictive power under the set in question. */
export interface RowPower {
  row: number;
  phi: FractionText;
}

/** Why an examined set is not a witness. */
export type Failure<Row = RowPower> = { features: string[] } & (
  { clause: 1; lower: Row; higher: Row } | { clause: 2; at: Row; subset: string[]; subsetPhi: FractionText }
);

export interface SearchStatistics {
  pruning: Pruning;
  /** All 2^d − 1 non-empty sets: exactly `examined` plus everything in `skipped`. */
  total: string;
  examined: string;
  skipped: Skipped;
  /** The same counts for each set size from 1 to d. On a very wide table the last entry runs to `upTo`. */
  bySize: { size: number; upTo?: number; total: string; examined: string; skipped: Skipped }[];
  largestCandidate: number;
  milliseconds: number;
}

export interface Verification {
  verdict: Verdict;
  /** Smallest first, then in the file's order; at most 20. */
  witnesses: Witness[];
  /** The examined sets that are not witnesses, smallest first, up to the limit asked for. */
  failures: Failure[];
  search: SearchStatistics;
}

/** A set is a list of indices into the sample's features, in ascending order. People are counted with their counts. */
export type FeatureSet = number[];

/** The set to ask of each row: `sets[setOf[row]]`. */
export interface Assignment {
  sets: FeatureSet[];
  setOf: Int32Array;
}

/** Whether the search ended by itself. If not, the answer is the best found within the budget. */
export interface Searched {
  proven: boolean;
}

/** The verdict where equal privacy means an equal cost, not an equal set. */
export interface CostVerification {
  verdict: Verdict;
  /** The cost is an exact decimal. */
  solution?: { cost: string; gamma: FractionText; assignment: Assignment };
  /** For a trade-off: rows, as few as were found, that have no pair of cost and Φ in common. */
  conflict?: number[];
  examined: number;
  largestCandidate: number;
  milliseconds: number;
}

/** Giving up optimality. The set is empty where none lifts the worst-off. */
export interface Levelled extends Searched {
  set: FeatureSet;
  gamma: FractionText;
  /** The accuracy from all features, less γ. */
  price: FractionText;
}

/** Giving up equal privacy. With no γ common to all rows, each is given its own best Φ. */
export interface UnequalPrivacy extends Searched {
  gamma: FractionText | null;
  assignment: Assignment;
}

/** Giving up need-to-know: the smallest non-empty sets with one Φ for all. */
export interface BeyondNeed extends Searched {
  /** `overGiving` people do as well with a proper subset; it is a lower bound unless `isExact`. */
  sets: { set: FeatureSet; gamma: FractionText; overGiving: number; isExact: boolean }[];
}

/** Giving up equal accuracy: the non-empty sets that everyone needs, or else that most people need. */
export interface UnequalAccuracy extends Searched {
  sets: { set: FeatureSet; neededBy: number }[];
}
