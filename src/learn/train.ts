import { channelOf } from '../ldp/channel';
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
 * On the training rows, the gap among those who reported is within the tolerance: the de-biased gap,
 * or with the paper's solver the gap between reports. The error counts every row, and is low but not
 * proven least.
 */
export function trainFair(
  problem: Problem,
  { tolerance, solver }: { tolerance: number; solver: Solver },
): Mixture {
  // Made for either solver, because it refuses groups that are lost in the noise.
  const debiased = constraintOf(problem);
  if (solver === 'column-generation') return columnGeneration(oracleOf(problem, debiased), tolerance);
  const asReported = {
    ...problem,
    channel: channelOf([{ categories: problem.channel.groups, epsilon: Infinity }]),
  };
  return exponentiatedGradient(oracleOf(asReported, constraintOf(asReported)), tolerance);
}
