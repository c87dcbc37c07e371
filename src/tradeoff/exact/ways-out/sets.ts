import type { FeatureSet } from '../answers';

export const MOST_SETS_LISTED = 10;

export function inFileOrder(features: readonly number[]): FeatureSet {
  return [...features].sort((a, b) => a - b);
}

export function* subsetsOfSize(set: FeatureSet, size: number): Generator<FeatureSet> {
  if (size === 0) yield [];
  else {
    for (let last = size - 1; last < set.length; last++) {
      for (const rest of subsetsOfSize(set.slice(0, last), size - 1)) yield [...rest, set[last]];
    }
  }
}
