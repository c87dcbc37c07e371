import { sum } from '../common/arithmetic';

/**
 * Where ascending values with these weights are cut into equal parts: the position of each different quantile. A cut
 * can fall exactly between two values, as the median of an even number does, and `side` says which of them is taken.
 */
export function quantilePositions(weights: Float64Array, parts: number, side: 'lower' | 'upper'): number[] {
  const total = sum(weights);
  const positions: number[] = [];
  let [reached, cut] = [0, 1];
  const isPast = (weight: number): boolean => (side === 'lower' ? reached >= weight : reached > weight);
  for (let at = 0; at < weights.length; at++) {
    reached += weights[at];
    const first = cut;
    while (cut < parts && isPast((total * cut) / parts)) cut++;
    if (cut > first) positions.push(at);
  }
  return positions;
}
