import { singleQuantile, verdictOf } from '../rates/comparisons';
import type { AuditVerdict, Interval } from '../rates/results';

/** One group against another, with the normal quantile `z`. It is null where too little is known of either. */
export type PairFigure = (group: number, other: number, z: number) => Interval<number> | null;

export interface LargestGap {
  verdict: AuditVerdict;
  /** Its size, whichever way it runs. */
  gap: Interval<number>;
  /** A comparison that gives that verdict by itself. Its interval allows for its having been picked. */
  named: { group: number; other: number; figure: Interval<number> };
  /** The groups that could not be set against some other. */
  untold: number[];
}

/** For intervals that hold for every two of so many groups at once (Bonferroni). */
export const pairsQuantile = (confidence: number, groups: number): number =>
  singleQuantile(1 - (2 * (1 - confidence)) / (groups * (groups - 1)));

/** How far from 0 it surely is, on the side of its estimate. */
const surely = ({ estimate, low, high }: Interval<number>): number => (estimate < 0 ? -high : low);
const atMost = ({ low, high }: Interval): number => Math.max(-low, high);

/**
 * Over every two groups, each set against those before it in `order`. Any pair could push the lower limit too high, so
 * it is simultaneous. The upper limit fails only if the truly widest pair's does.
 */
export function largestGap(
  figureOf: PairFigure,
  order: number[],
  { tolerance, confidence }: { tolerance: number; confidence: number },
): LargestGap | null {
  const [z, strict] = [singleQuantile(confidence), pairsQuantile(confidence, order.length)];
  const untold = new Set<number>();
  const pairs = order.flatMap((group, at) =>
    order.slice(0, at).flatMap((other) => {
      const single = untold.has(other) ? null : figureOf(group, other, z);
      if (!single && !untold.has(other)) untold.add(group);
      if (!single) return [];
      const figure = order.length === 2 ? single : figureOf(group, other, strict);
      return { group, other, single, figure, least: figure ? surely(figure) : -Infinity };
    }),
  );
  const largest = (size: (pair: (typeof pairs)[number]) => number): number =>
    pairs.reduce((most, pair) => Math.max(most, size(pair)), 0);
  const gap = {
    estimate: largest(({ single }) => Math.abs(single.estimate)),
    low: largest(({ least }) => least),
    high: largest(({ single }) => atMost(single)),
  };
  const verdict = verdictOf(gap, tolerance);
  const [named] = pairs
    .flatMap(({ group, other, single, figure, least }) => {
      if (verdictOf({ low: least, high: atMost(single) }, tolerance) !== verdict) return [];
      const [low, high] = [
        Math.max(-gap.high, figure?.low ?? -Infinity),
        Math.min(gap.high, figure?.high ?? Infinity),
      ];
      return { group, other, figure: { estimate: single.estimate, low, high }, least };
    })
    .sort(
      (a, b) =>
        (verdict === 'exceeds' ? Number(b.other === order[0]) - Number(a.other === order[0]) : 0) ||
        b.least - a.least,
    ) as (LargestGap['named'] | undefined)[];
  return named ? { verdict, gap, named, untold: [...untold] } : null;
}
