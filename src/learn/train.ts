import { columnGeneration } from './column-generation';
import { constraintOf } from './constraint';
import { errorCosts, fitCosts } from './cost-sensitive';
import { exponentiatedGradient } from './exponentiated-gradient';
import type { Mixture } from './mixture';
import type { Solver } from './options';
import { oracleOf } from './oracle';
import type { Problem } from './problem';

export type { Problem } from './problem';

/** Logistic regression, with no constraint. */
export function trainPlain(problem: Problem): Mixture {
  const tick = (): void => problem.monitor({ stage: 'Training an unconstrained model' });
  return [{ probability: 1, ...fitCosts(problem.design, errorCosts(problem), undefined, tick) }];
}

/**
 * On the training rows, the de-biased gap among those who reported is within the tolerance. The error
 * counts every row, and is low but not proven least.
 */
export function trainFair(
  problem: Problem,
  { tolerance, solver }: { tolerance: number; solver: Solver },
): Mixture {
  const solve = solver === 'column-generation' ? columnGeneration : exponentiatedGradient;
  return solve(oracleOf(problem, constraintOf(problem)), tolerance);
}
