import { labelWeights } from '../../cohort/totals/memberships';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { sum } from '../../common/arithmetic';
import type { TrainingData } from '../training-set';
import { decisionsOf, type Design, type Linear } from './design';
import { logisticFitter } from './logistic';

/** How much predicting 1 instead of 0 on each row adds to the error rate. */
export function errorCosts(data: TrainingData): Float64Array {
  const { weights } = rowWeightsOf({ ...data, rows: data.labels });
  const people = sum(weights);
  return labelWeights({ bits: data.labels, channel: data.labelChannel }).map(
    (label, row) => ((1 - 2 * label) * weights[row]) / people,
  );
}

export function expectedCost(decisions: Uint8Array, costs: Float64Array): number {
  let total = 0;
  for (let row = 0; row < costs.length; row++) total += costs[row] * decisions[row];
  return total;
}

/** Each row's target is its cheaper prediction, and its weight is what the other one would cost. */
export function costFitter(design: Design): (costs: Float64Array, tick: () => void) => Linear {
  const fit = logisticFitter(design);
  return (costs, tick) => fit(signedWeightsOf(costs), tick);
}

function signedWeightsOf(costs: Float64Array): Float64Array {
  let total = 0;
  for (let row = 0; row < costs.length; row++) total += Math.abs(costs[row]);
  const signedWeights = new Float64Array(costs.length);
  for (let row = 0; row < costs.length; row++) signedWeights[row] = -costs[row] / (total || 1);
  return signedWeights;
}

export function cheapest(classifiers: Linear[], design: Design, costs: Float64Array): Linear {
  const totals = classifiers.map((classifier) => expectedCost(decisionsOf(classifier, design), costs));
  return classifiers[totals.indexOf(Math.min(...totals))];
}
