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

/** An amount has no bounds, so among too few people there is no interval. */
export function amountInterval(rowWeights: RowWeights, estimate: Estimate, z: number): Interval | null {
  const { value, people } = estimate;
  const margin = marginOf(covarianceOf(rowWeights, estimate), people, z, false);
  return margin === Infinity ? null : { estimate: value, low: value - margin, high: value + margin };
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
