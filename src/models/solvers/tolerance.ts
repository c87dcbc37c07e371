import { clamp, sum } from '../../common/arithmetic';
import type { Criterion } from '../../stats/rates/criteria';
import { momentsOf } from '../../stats/rates/moments';
import type { Tally } from '../../stats/rates/tally';
import type { ByGroup } from './constraint';

/** Two groups' rates may differ by the tolerance, and by the margin of each. */
export interface Tolerance {
  tolerance: number;
  margins?: ByGroup;
}

/**
 * The standard error of each rate's distance from its condition's pooled rate, were there no gap. Two margins add up
 * to at least the standard error of their groups' difference, and with two groups to exactly that. A tighter
 * constraint than this fits the noise, which buys error and no fairness.
 */
export function marginsOf(tally: Tally, criterion: Criterion): ByGroup {
  return momentsOf(tally, criterion).map(({ groups, covariance }) => {
    const sizes = groups.map(({ successes, failures }) => successes + failures);
    const total = sum(sizes);
    const pooled = clamp(sum(groups.map(({ successes }) => successes)) / total, 0, 1);
    const between = covariance(sizes.map(() => pooled));
    const withAll = sizes.map((_, a) => sum(sizes.map((_, b) => between(a, b))));
    return sizes.map((size, a) => {
      const variance =
        between(a, a) / size ** 2 - (2 * withAll[a]) / (size * total) + sum(withAll) / total ** 2;
      return size > 0 ? Math.sqrt(Math.max(0, variance)) : 0;
    });
  });
}

/** The largest difference that any two groups are allowed. */
export function widestAllowed({ tolerance, margins = [] }: Tolerance): number {
  const pairs = margins.map((row) => sum(row.toSorted((a, b) => b - a).slice(0, 2)));
  return Math.min(1, tolerance + Math.max(0, ...pairs));
}
