import { amountInterval } from '../influence/amounts';
import { covarianceOf, type Estimate, marginOf, type RowWeights } from '../influence/estimate';
import type { Interval } from '../rates/results';
import { freedomOf } from './estimates';
import type { Fit } from './fit';

/**
 * Many coefficients push a log odds ratio away from 0, by about their share of the rows: matched pairs double it. The
 * interval reaches that much further back.
 */
export function oddsRatioInterval(fit: Fit, contrast: Estimate | null, z: number): Interval<number> | null {
  if (!contrast) return null;
  const { value, people } = contrast;
  const margin = marginOf(covarianceOf(fit.problem.rowWeights, contrast), people, z, false);
  const shrunk = value * (1 - freedomOf(fit).crowding);
  const [low, high] = [Math.min(value, shrunk) - margin, Math.max(value, shrunk) + margin].map(Math.exp);
  return Number.isFinite(high) ? { estimate: Math.exp(value), low, high } : null;
}

/** A gap as a share of a mean, which must be clearly above 0. */
export function shareInterval(
  rowWeights: RowWeights,
  gap: Estimate | null,
  mean: Estimate | null,
  z: number,
): Interval<number> | null {
  if (!gap || !mean || !(mean.value > 2 * z * Math.sqrt(covarianceOf(rowWeights, mean)))) return null;
  const value = gap.value / mean.value;
  const influence = gap.influence.map((own, row) => (own - value * mean.influence[row]) / mean.value);
  const interval = amountInterval(rowWeights, { value, influence, people: gap.people }, z);
  return interval && { ...interval, estimate: value };
}
