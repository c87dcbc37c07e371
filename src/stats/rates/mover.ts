import type { PairFunction } from './moments';
import { centre } from './rate';
import type { GroupRate } from './results';

/** Every group's rate at one quantile, and how their errors go together. */
export interface JointRates {
  rates: GroupRate[];
  correlation: PairFunction;
  /** The rates again, as plain numbers: a thousand groups make a million pairs. */
  centres: Float64Array;
  lows: Float64Array;
  highs: Float64Array;
}

export function jointRates(rates: GroupRate[], correlation: PairFunction): JointRates {
  return {
    rates,
    correlation,
    centres: Float64Array.from(rates, centre),
    lows: Float64Array.from(rates, ({ low }) => low),
    highs: Float64Array.from(rates, ({ high }) => high),
  };
}

/** The lower limit of rate a − rate b, recovered from the two intervals (Zou and Donner 2008). */
export function differenceLimit(
  { centres, lows, highs, correlation }: JointRates,
  a: number,
  b: number,
): number {
  const down = centres[a] - lows[a];
  const up = highs[b] - centres[b];
  return (
    centres[a] -
    centres[b] -
    Math.sqrt(Math.max(0, down * down + up * up - 2 * correlation(a, b) * down * up))
  );
}

/** The lower limit of rate a / rate b; Infinity if only rate b is surely 0. */
export function ratioLimit({ centres, lows, highs, correlation }: JointRates, a: number, b: number): number {
  if (lows[a] === 0) return 0;
  const first = centres[a];
  const second = centres[b];
  const down = first - lows[a];
  const up = highs[b] - second;
  const leading = second * second - up * up;
  const linear = first * second - correlation(a, b) * down * up;
  const constant = lows[a] * (first + down);
  return constant / Math.max(0, linear + Math.sqrt(Math.max(0, linear * linear - leading * constant)));
}
