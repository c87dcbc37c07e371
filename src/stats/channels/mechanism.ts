import type { AnswerMechanism, RandomizedResponse } from '../../collect/designs';
import type { Matrix } from '../../collect/matrix';

/**
 * Calibrated probabilities b are reports in fractions. Their mean in group a is Σ b_a·b / Σ b_a, which is row a of
 * the matrix, and inverting that is least squares on b.
 */
export interface GroupProbabilities extends RandomizedResponse {
  design: 'probabilities';
  matrix: Matrix;
}

/** How one column's true categories became what the table holds. */
export type Mechanism = AnswerMechanism | GroupProbabilities;

export const holdsTrueValues = ({ design, epsilon }: Mechanism): boolean => !design && epsilon === Infinity;
