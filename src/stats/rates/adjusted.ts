import { singleQuantile, verdictOf } from './comparisons';
import { type Naming, preferredPair } from './naming';
import type { AuditVerdict, Interval } from './results';

/** One condition's gaps. Each is a group minus another at a normal quantile, or null where it cannot be told. */
interface Gaps {
  gap(group: number, other: number, z: number): Interval<number> | null;
}

/** `at` is its condition. */
type Pair = Interval<number> & { at: number; higher: number; lower: number };

export interface LargestAdjusted {
  verdict: AuditVerdict;
  gap: Interval;
  /** The pair that gives the verdict of them all, if one does, and the one with the highest lower limit. */
  named: Pair | null;
  clearest: Pair | null;
}

/**
 * The largest gap between any two groups. Its upper limit fails only if the truly widest pair's does. Any pair can push
 * the lower one too high, so they share its confidence (Bonferroni). `sizes` are by condition and group.
 */
export function largestAdjusted(
  conditions: Gaps[],
  sizes: number[][],
  options: Naming & { tolerance: number; confidence: number },
): LargestAdjusted {
  const { compared, tolerance, confidence } = options;
  const count = (conditions.length * compared.length * (compared.length - 1)) / 2;
  const [single, shared] = [confidence, 1 - (1 - confidence) / count].map(singleQuantile);
  const found: Pair[] = [];
  let high = 0;
  conditions.forEach((own, at) =>
    compared.forEach((a, before) => {
      for (const b of compared.slice(0, before)) {
        const alone = own.gap(a, b, single);
        high = Math.max(high, alone?.high ?? 1, -(alone?.low ?? 0));
        const [higher, lower] = alone && alone.estimate < 0 ? [b, a] : [a, b];
        const picked = own.gap(higher, lower, shared);
        if (picked) found.push({ ...picked, at, higher, lower });
      }
    }),
  );
  const pairs = found.map((pair) => ({ ...pair, high: Math.min(pair.high, high) }));
  const clearest = pairs.toSorted((a, b) => b.low - a.low).at(0) ?? null;
  const gap = {
    estimate: pairs.length === count ? Math.max(...pairs.map(({ estimate }) => estimate)) : null,
    low: Math.max(0, clearest?.low ?? 0),
    high,
  };
  const verdict = verdictOf(gap, tolerance);
  // The widest of many noisy differences is too wide, so among many only a sure one is named.
  const standing = pairs.filter(
    (pair) => verdictOf(pair, tolerance) === verdict && (pair.low > 0 || compared.length === 2),
  );
  const named = preferredPair(sizes, verdict === 'exceeds' ? tolerance : 0, options, (at, higher, lower) =>
    standing.find((pair) => pair.at === at && pair.higher === higher && pair.lower === lower),
  );
  return { verdict, gap, named, clearest };
}
