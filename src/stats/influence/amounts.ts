import type { Interval } from '../rates/results';
import {
  covarianceOf,
  type Estimate,
  marginOf,
  type RowWeights,
  meanOf,
  minus,
  type Terms,
} from './estimate';

/** A row with NaN takes no part. */
export function amountTerms(amounts: Float64Array): Terms {
  return {
    value: amounts.map((amount) => amount || 0),
    base: amounts.map((amount) => Number(!Number.isNaN(amount))),
  };
}

/** A small sample seldom holds the extremes, so its skewness is too low. This makes up for most of that. */
const SKEW_ALLOWANCE = 1.5;

/**
 * An amount has no bounds, so among too few people there is no interval. The end on the side of the long tail moves
 * out by the Cornish-Fisher term of a studentized mean (Johnson, 1978).
 */
export function amountInterval(
  rowWeights: RowWeights,
  estimate: Estimate,
  z: number,
): Interval<number> | null {
  const { value, people } = estimate;
  const variance = covarianceOf(rowWeights, estimate);
  const margin = marginOf(variance, people, z, false);
  if (margin === Infinity) return null;
  const shift =
    variance > 0
      ? (SKEW_ALLOWANCE *
          (thirdMomentOf(rowWeights, estimate) / variance) *
          ((2 * margin ** 2) / variance + 1)) /
        6
      : 0;
  return {
    estimate: value,
    low: value - margin + Math.min(0, shift),
    high: value + margin + Math.max(0, shift),
  };
}

/** The sum over people of the cube of what each adds to the error. */
function thirdMomentOf({ weights, squaredWeights, persons }: RowWeights, { influence }: Estimate): number {
  let total = 0;
  if (!persons) {
    for (let row = 0; row < weights.length; row++)
      if (weights[row] > 0) total += (squaredWeights[row] ** 2 / weights[row]) * influence[row] ** 3;
    return total;
  }
  const { rows, starts } = persons;
  for (let person = 1; person < starts.length; person++) {
    let own = 0;
    for (let at = starts[person - 1]; at < starts[person]; at++)
      own += weights[rows[at]] * influence[rows[at]];
    total += own ** 3;
  }
  return total;
}

/** The difference of two groups' means, over the root of the mean of their variances. */
export function standardizedDifference(
  rowWeights: RowWeights,
  memberships: Float64Array[],
  terms: Terms,
): Estimate {
  const means = memberships.map((group) => meanOf(rowWeights, group, terms));
  const [first, second] = memberships.map((group, at) =>
    meanOf(rowWeights, group, {
      ...terms,
      value: terms.value.map((x, row) => terms.base[row] * (x - means[at].value) ** 2),
    }),
  );
  const difference = minus(means[0], means[1]);
  const variance = (first.value + second.value) / 2;
  // Equal amounts leave only rounding.
  if (variance <= 1e-24 * (means[0].value ** 2 + means[1].value ** 2)) return { ...difference, people: 0 };
  const deviation = Math.sqrt(variance);
  const value = difference.value / deviation;
  const influence = difference.influence.map(
    (own, row) => own / deviation - (value * (first.influence[row] + second.influence[row])) / (4 * variance),
  );
  return { value, influence, people: difference.people };
}

/** One mean minus another, as a share of the size of that other. */
export function relativeDifference(mean: Estimate, other: Estimate): Estimate {
  const [size, ratio] = [Math.abs(other.value), mean.value / other.value];
  return {
    value: (mean.value - other.value) / size,
    influence: mean.influence.map((own, row) => (own - ratio * other.influence[row]) / size),
    people: Math.min(mean.people, other.people),
  };
}
