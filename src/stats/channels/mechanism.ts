import type { Matrix } from './matrix';
import type { RandomizedResponse } from './response';

export const DESIGNS = ['warner', 'forced-response', 'unrelated-question', 'unary'] as const;

/** What each is called in a sentence. */
export const DESIGN_NAMES = {
  matrix: 'a matrix of chances',
  warner: 'Warner’s design',
  'forced-response': 'forced response',
  'unrelated-question': 'an unrelated question',
  unary: 'unary encoding',
};

/** Any design in which each person gives one answer. Its ε is Infinity if some answer rules a category out. */
export interface MatrixMechanism extends RandomizedResponse {
  design: 'matrix' | Exclude<(typeof DESIGNS)[number], 'unary'>;
  /** One row for each true category, one entry for each report. */
  matrix: Matrix;
}

/** One bit for each category. Each is corrected as it is read, which leaves the channel nothing to undo. */
export interface UnaryEncoding extends RandomizedResponse {
  design: 'unary';
  /** The chance that a bit is set: for the person's own category, and for each other. */
  ownBit: number;
  otherBit: number;
}

/**
 * Calibrated probabilities b are reports in fractions. Their mean in group a is Σ b_a·b / Σ b_a, which is row a of
 * the matrix, and inverting that is least squares on b.
 */
export interface GroupProbabilities extends RandomizedResponse {
  design: 'probabilities';
  matrix: Matrix;
}

/** How one column's true categories became what the table holds. */
export type Mechanism =
  (RandomizedResponse & { design?: undefined }) | MatrixMechanism | UnaryEncoding | GroupProbabilities;

export const holdsTrueValues = ({ design, epsilon }: Mechanism): boolean => !design && epsilon === Infinity;
