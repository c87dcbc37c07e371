import { fisherTest } from './fisher';
import type { EventCounts } from './moments';

export interface Disparity {
  /** Fisher's exact test, two-sided. */
  p: number;
  /** How many standard deviations the group's rate is under the highest. Null where all or none were selected. */
  sd: number | null;
  /** How many more of the group would have been selected at the two groups' pooled rate. */
  shortfall: number;
}

export function disparity(group: EventCounts, highest: EventCounts): Disparity {
  const [n, m] = [group, highest].map(({ successes, failures }) => successes + failures);
  const pooled = (group.successes + highest.successes) / (n + m);
  const deviation = Math.sqrt(pooled * (1 - pooled) * (1 / n + 1 / m));
  return {
    p: fisherTest(group, highest),
    sd: deviation > 0 ? (highest.successes / m - group.successes / n) / deviation : null,
    shortfall: pooled * n - group.successes,
  };
}
