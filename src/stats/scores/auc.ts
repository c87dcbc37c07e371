import { clamp } from '../../common/arithmetic';
import { covarianceOf, type Estimate, marginOf, type RowWeights } from '../influence/estimate';
import { productByPerson } from '../persons';
import type { Interval } from '../rates/results';
import type { Ranks } from './ranks';

/**
 * The chance that one of a group with label 1 outscores one with label 0, a tie counting half. It sums over pairs of
 * different people, and a person's influence is their share of those pairs (DeLong 1988). A label is NaN if unknown.
 * There is no AUC without a pair.
 */
export function aucOf(
  { values, ranks }: Ranks,
  { weights, squaredWeights, persons }: RowWeights,
  memberships: Float64Array,
  labels: Float64Array,
): Estimate | undefined {
  const [ones, zeros] = [new Float64Array(values.length), new Float64Array(values.length)];
  let [own, oneSquares, zeroSquares] = [0, 0, 0];
  for (let row = 0; row < ranks.length; row++) {
    if (memberships[row] === 0 || Number.isNaN(labels[row])) continue;
    const one = memberships[row] * labels[row];
    const zero = memberships[row] - one;
    ones[ranks[row]] += weights[row] * one;
    zeros[ranks[row]] += weights[row] * zero;
    own += squaredWeights[row] * one * zero;
    oneSquares += squaredWeights[row] * one * one;
    zeroSquares += squaredWeights[row] * zero * zero;
  }
  if (persons) {
    [oneSquares, zeroSquares] = [1, 0].map((side) =>
      productByPerson(
        persons,
        weights,
        labels.map((label, row) => memberships[row] * (side ? label : 1 - label) || 0),
      ),
    );
  }
  // Each becomes the weight under a rank, with half of that at it.
  let [allOnes, allZeros, wins] = [0, 0, 0];
  for (let rank = 0; rank < values.length; rank++) {
    const one = ones[rank];
    const zero = zeros[rank];
    ones[rank] = allOnes + one / 2;
    zeros[rank] = allZeros + zero / 2;
    wins += one * zeros[rank];
    allOnes += one;
    allZeros += zero;
  }
  const pairs = allOnes * allZeros - own;
  if (Math.min(allOnes, allZeros, pairs) <= 0) return undefined;
  const auc = (wins - own / 2) / pairs;

  const influence = new Float64Array(ranks.length);
  for (let row = 0; row < ranks.length; row++) {
    if (memberships[row] === 0 || Number.isNaN(labels[row])) continue;
    const asOne = labels[row] * (zeros[ranks[row]] - auc * allZeros);
    const asZero = (1 - labels[row]) * ((1 - auc) * allOnes - ones[ranks[row]]);
    influence[row] = (memberships[row] * (asOne + asZero)) / pairs;
  }
  return { value: auc, influence, people: Math.min(allOnes ** 2 / oneSquares, allZeros ** 2 / zeroSquares) };
}

/** It is taken in log odds, where the error of an AUC near 1 is more nearly normal. */
export function aucInterval(rowWeights: RowWeights, found: Estimate | undefined, z: number): Interval {
  if (!found) return { estimate: null, low: 0, high: 1 };
  const { value: auc, people } = found;
  const variance = covarianceOf(rowWeights, found);
  const isInside = auc > 0 && auc < 1 && variance > 0;
  const margin = marginOf(variance, people, z, !isInside);
  if (margin === Infinity) return { estimate: null, low: 0, high: 1 };
  const estimate = clamp(auc, 0, 1);
  const limit = (step: number): number =>
    isInside
      ? 1 / (1 + ((1 - auc) / auc) * Math.exp(-step / (auc * (1 - auc))))
      : clamp(estimate + step, 0, 1);
  return { estimate, low: limit(-margin), high: limit(margin) };
}
