import { clamp } from '../../common/arithmetic';
import { productByPerson, type RowsByPerson } from '../persons';
import type { Interval } from '../rates/results';

/** What each row counts for: its people times their survey weight, and times its square. */
export interface RowWeights {
  weights: Float64Array;
  squaredWeights: Float64Array;
  /** Where anyone has several rows. */
  persons?: RowsByPerson;
}

/** A figure with what each person adds to its error. Figures of the same rows combine, and keep their pairing. */
export interface Estimate {
  value: number;
  influence: Float64Array;
  /** How many people with true values and equal weights would tell as much. */
  people: number;
}

/** What each row adds to the top and the bottom of a mean or a rate. A row with no `base` takes no part. */
export interface Terms {
  value: Float64Array;
  base: Float64Array;
}

/** Σ w · value over Σ w · base, for the group with these memberships. */
export function meanOf(
  { weights, squaredWeights, persons }: RowWeights,
  memberships: Float64Array,
  { value, base }: Terms,
): Estimate {
  let [top, size, squares] = [0, 0, 0];
  for (let row = 0; row < weights.length; row++) {
    const membership = memberships[row];
    top += weights[row] * membership * value[row];
    size += weights[row] * membership * base[row];
    squares += squaredWeights[row] * (membership * base[row]) ** 2;
  }
  const influence = new Float64Array(weights.length);
  if (size <= 0) return { value: 0, influence, people: 0 };
  if (persons)
    squares = productByPerson(
      persons,
      weights,
      memberships.map((own, row) => own * base[row]),
    );
  const mean = top / size;
  for (let row = 0; row < weights.length; row++)
    influence[row] = (memberships[row] * (value[row] - mean * base[row])) / size;
  return { value: mean, influence, people: size ** 2 / squares };
}

export function minus(a: Estimate, b: Estimate): Estimate {
  return {
    value: a.value - b.value,
    influence: a.influence.map((own, row) => own - b.influence[row]),
    people: Math.min(a.people, b.people),
  };
}

export function covarianceOf({ weights, squaredWeights, persons }: RowWeights, a: Estimate, b = a): number {
  if (persons) return productByPerson(persons, weights, a.influence, b.influence);
  let total = 0;
  for (let row = 0; row < squaredWeights.length; row++)
    total += squaredWeights[row] * a.influence[row] * b.influence[row];
  return total;
}

/**
 * Half an interval, or Infinity among too few people. It widens as their number grows unsure (Fieller), much as
 * Student's t does. A rate that no row varies is still as unsure as Wilson's interval at 0.
 */
export function marginOf(variance: number, people: number, z: number, isRate: boolean): number {
  if (people <= z ** 2 + 1) return Infinity;
  const floor = isRate ? z ** 2 / (people + z ** 2) : 0;
  return Math.sqrt((z ** 2 * Math.max(0, variance)) / (1 - z ** 2 / people) + floor ** 2);
}

/** For a rate, or a difference of rates, that lies from `least` to `most`. */
export function rateInterval(
  rowWeights: RowWeights,
  estimate: Estimate,
  z: number,
  least = -1,
  most = 1,
): Interval {
  const margin = marginOf(covarianceOf(rowWeights, estimate), estimate.people, z, true);
  if (margin === Infinity) return { estimate: null, low: least, high: most };
  const [low, value, high] = [-margin, 0, margin].map((step) => clamp(estimate.value + step, least, most));
  return { estimate: value, low, high };
}
