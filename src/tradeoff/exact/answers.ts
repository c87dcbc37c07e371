import type { FractionText, Verdict } from './verification';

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
