export { sum } from '../collect/sum';

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export const logistic = (score: number): number => 1 / (1 + Math.exp(-score));

export function concatenated(pieces: Float64Array[]): Float64Array {
  const all = new Float64Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((start, piece) => (all.set(piece, start), start + piece.length), 0);
  return all;
}

/** How many of the ascending numbers are at most this one, where that count lies from `low` to `high`. */
export function countUpTo(
  ascending: ArrayLike<number>,
  number: number,
  low = 0,
  high = ascending.length,
): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= number) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A number with few digits that is above `low` and at most `high`. */
export function roundest(low: number, high: number): number {
  for (let digits = 1; digits < 16; digits++) {
    const found = [(low + high) / 2, high]
      .map((value) => Number(value.toPrecision(digits)))
      .find((value) => value > low && value <= high);
    if (found !== undefined) return found;
  }
  return high;
}

/** Where to cut between two neighbouring values. The higher may be one person's exact amount, so it serves only if it is round. */
export const edgeBetween = (low: number, high: number): number =>
  Number(high.toPrecision(2)) === high ? high : roundest(low, high);
