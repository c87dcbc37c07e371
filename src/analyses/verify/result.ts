import type { Question } from '../../common/errors';
import type { Notice } from '../../common/notice';
import type { Failure, FractionText, RowPower, Verdict, Verification } from '../../tradeoff/exact/results';
import type { Effort } from '../allowance';
import type { Lines } from '../examples';
import type { FeatureRequests } from '../feature-requests';

/** How many failed sets a verdict lists, unless a panel asks for more. */
export const USUAL_FAILURES = 100;

/** A row that proves something, with its values for the set in question. */
export interface Evidence extends RowPower {
  line: number;
  values: string[];
}

export interface VerifyCommon extends Effort, Lines {
  verdict: Verdict;
  /** No trade-off, and no open question that this depends on: a tick, and exit 0. */
  isPass: boolean;
  questions: Question[];
  rows: number;
  label: string;
  features: string[];
  notices: Notice[];
}

export interface MatchResult extends VerifyCommon, Omit<Verification, 'failures'> {
  privacy: 'match';
  failures: Failure<Evidence>[];
}

export interface CostResult extends VerifyCommon {
  privacy: 'count' | 'cost';
  /** `sets` and `lines` have an entry for each row. */
  solution: {
    cost: string;
    gamma: FractionText;
    usage: FeatureRequests['sets'];
    sets: string[][];
    lines: number[];
  } | null;
  /** The lines of the rows that prove a trade-off. */
  conflict: number[];
  search: { examined: string; largestCandidate: number; milliseconds: number };
}

export type VerifyResult = MatchResult | CostResult;

/** What a verdict is about. */
export type Subject = Pick<VerifyCommon, 'rows' | 'label' | 'features'>;

/** What follows from the verdict and the roles, whichever search gave it. */
export type Settled = 'isPass' | 'questions';
