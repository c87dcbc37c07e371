import { plainChannel } from '../stats/channels/channel';
import { costFitter, errorCosts } from './learners/cost-sensitive';
import type { Mixture } from './classifiers/mixture';
import type { Solver } from './options';
import { columnGeneration } from './solvers/column-generation';
import { constraintOf } from './solvers/constraint';
import { exponentiatedGradient } from './solvers/exponentiated-gradient';
import { oracleOf } from './solvers/oracle';
import type { Tolerance } from './solvers/tolerance';
import type { TrainingData } from './training-data';

/** Logistic regression, with no constraint. */
export function trainPlain(data: TrainingData): Mixture {
  const tick = (): void => data.monitor({ stage: 'Training an unconstrained model' });
  return [{ probability: 1, ...costFitter(data.design)(errorCosts(data), tick) }];
}

/**
 * On the training rows, the gap among those who reported is within the tolerance: the de-biased gap,
 * or with the paper's solver the gap between reports. The error counts every row, and is low but not
 * proven least.
 */
export function trainFair(
  data: TrainingData,
  { tolerance: gap, margins, solver }: Tolerance & { solver: Solver },
): Mixture {
  const tolerance = { tolerance: gap, margins };
  // Made for either solver, because it refuses groups that are lost in the noise.
  const debiased = constraintOf(data);
  if (solver === 'column-generation') return columnGeneration(oracleOf(data, debiased), tolerance);
  const asReported = {
    ...data,
    channel: plainChannel(data.channel.groups),
  };
  return exponentiatedGradient(oracleOf(asReported, constraintOf(asReported)), tolerance);
}
