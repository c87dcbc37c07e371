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
