import { clamp, sum } from '../../src/common/arithmetic';
import type { Interval } from '../../src/stats/rates/results';

/** The most that `relativeWidth` may be. Any wider, and the oracle would do better with half of the people. */
export const WIDEST = Math.SQRT2;

const mean = (values: number[]): number => sum(values) / values.length;

export const coverageOf = (intervals: Interval[], truth: number): number =>
  mean(intervals.map(({ low, high }) => Number(low <= truth && truth <= high)));

/**
 * The intervals' mean width over an oracle's. The oracle knows the truth, and gives every estimate the least margin that
 * covers it in 95% of these draws, cut to the range that the figure can have. A draw with no estimate adds only its width.
 */
export function relativeWidth(
  intervals: Interval[],
  truth: number,
  [least, most] = [-Infinity, Infinity],
): number {
  const estimates = intervals.flatMap(({ estimate }) => estimate ?? []);
  const errors = estimates.map((estimate) => Math.abs(estimate - truth)).sort((a, b) => a - b);
  const margin = errors[Math.ceil(0.95 * errors.length) - 1];
  const oracle = estimates.map(
    (estimate) => clamp(estimate + margin, least, most) - clamp(estimate - margin, least, most),
  );
  return mean(intervals.map(({ low, high }) => high - low)) / mean(oracle);
}
