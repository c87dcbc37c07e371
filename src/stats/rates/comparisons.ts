import { upperQuantile } from '../distributions';
import type { PairFunction } from './counts';
import type { AuditVerdict } from './results';

export interface ComparisonOptions {
  confidence: number;
  tolerance: number;
  /** Compare only these groups. The inversion still uses all of them. */
  compared?: number[];
}

export interface AuditOptions extends ComparisonOptions {
  /** The chance of a final 1, by base prediction and then by report. The tally holds the base predictions. */
  postProcessing?: number[][];
  /** To have a comparison named: the groups to set others against, the preferred first. */
  anchors?: number[];
}

export function comparedGroups({ compared }: { compared?: number[] }, groups: number): number[] {
  return compared ? [...new Set(compared)] : Array.from({ length: groups }, (_, a) => a);
}

/** For one interval, and for a gap's upper limit, which fails only if the truly widest comparison's does. */
export function singleQuantile(confidence: number): number {
  return upperQuantile((1 - confidence) / 2);
}

/** For a gap's lower limit, which any ordered comparison can push too high (Bonferroni). */
export function simultaneousQuantile(confidence: number, conditions: number, groups: number): number {
  const comparisons = Math.max(1, conditions * groups * (groups - 1));
  return upperQuantile((1 - confidence) / (2 * comparisons));
}

/** Rates that are equal on paper can differ by this much, which must not exceed a tolerance of 0. */
const ROUNDING = 1e-12;

export function verdictOf({ low, high }: { low: number; high: number }, tolerance: number): AuditVerdict {
  if (high <= tolerance) return 'within';
  return low > tolerance + ROUNDING ? 'exceeds' : 'inconclusive';
}

/** The largest value over ordered pairs of different groups; −Infinity when there is no pair. */
export function largestOverPairs(groups: number[], value: PairFunction, seconds = groups): number {
  let largest = -Infinity;
  for (const a of groups) {
    for (const b of seconds) if (a !== b) largest = Math.max(largest, value(a, b));
  }
  return largest;
}

export interface WidestPair {
  gap: number;
  higher: number;
  lower: number;
}

/** The two groups whose rates are furthest apart, among those that have one. */
export function widestPair(groups: number[], rate: (group: number) => number | null): WidestPair | null {
  const known = groups
    .flatMap((group) => {
      const value = rate(group);
      return value === null ? [] : [{ group, value }];
    })
    .sort((x, y) => y.value - x.value);
  if (known.length < 2) return null;
  const top = known[0];
  const bottom = known[known.length - 1];
  return { gap: top.value - bottom.value, higher: top.group, lower: bottom.group };
}
