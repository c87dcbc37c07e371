/** People with the event, and people without it. */
export interface EventCounts {
  successes: number;
  failures: number;
}

/** The same for each report. */
export interface ReportCounts {
  successes: Float64Array;
  failures: Float64Array;
}

/** One true group's de-biased counts, S and F, unclipped. */
export interface GroupMoments extends EventCounts {
  /** V₁ and V₀: the variance that the channel adds to each. */
  successNoise: number;
  failureNoise: number;
  /** c: the factor by which survey weights scale the variance of sampling. */
  scale: number;
  /** Σ s·f. Only a privatized outcome, or several rows, make one person count towards both. */
  overlap?: number;
  /** Where anyone has several rows, so that S and F are of rows: the sums by person, and the de-biased number of people. */
  byPerson?: PersonMoments;
  people?: number;
}

export type PairFunction = (a: number, b: number) => number;

export interface Moments {
  groups: GroupMoments[];
  /** K: the covariance of two groups' residuals, successes − rate · size. */
  covariance(rates: number[]): PairFunction;
}

/** One group's sums over people, each of whom has s successes and f failures in it. */
export interface PersonMoments extends EventCounts {
  /** Σ s², Σ f² and Σ s·f. */
  successSquares: number;
  failureSquares: number;
  overlap: number;
  /** Σ (s + f)², less what the channel's noise adds to it. */
  reweighted: number;
  /** Σ s·x and Σ f·x, where x is one side of the same person's rows that have no report. */
  withBlank?: Record<keyof EventCounts, EventCounts>;
}

export function countsAt({ successes, failures }: ReportCounts, report: number): EventCounts {
  return { successes: successes[report], failures: failures[report] };
}

/** The de-biased number of different people. */
export const peopleOf = ({ successes, failures, people }: GroupMoments): number =>
  people ?? successes + failures;

export function rateOf({ successes, failures }: EventCounts): number | null {
  return successes + failures > 0 ? successes / (successes + failures) : null;
}
