import type { Part } from '../../cohort/people/parts';
import { countUpTo, roundest, sum } from '../../common/arithmetic';
import { quantilePositions } from '../../stats/quantiles';
import { weightsOf } from '../learners/learner';

/** Scores cut into bands, from the strictest threshold down. Whoever passes one passes all that follow. */
export interface ScoreThresholds {
  /** One for each band. The last is null: everyone passes it. */
  thresholds: (number | null)[];
  /** The people whom each band is the first to let through. */
  bands: Part[];
}

/**
 * Each distinct score has its own band if there are at most `most`; otherwise bands hold about as many people each.
 * `own` is kept as a threshold, if it parts anyone.
 */
export function scoreThresholds(
  scores: Float64Array,
  below: boolean,
  { rows, counts }: Part,
  most: number,
  own?: number,
): ScoreThresholds {
  const sign = below ? 1 : -1;
  const order = Uint32Array.from(rows.keys()).sort((a, b) => sign * (scores[rows[a]] - scores[rows[b]]));
  const scoreAt = (at: number): number => scores[rows[order[at]]];
  const changes = [...order.keys()].filter((at) => at > 0 && scoreAt(at) !== scoreAt(at - 1));
  const people = Float64Array.from(order, (position) => counts?.[position] ?? 1);
  const quantiles = quantilePositions(people, most, 'lower');
  const quantile = (at: number): number => countUpTo(quantiles, at - 1);

  // Of the cuts within one quantile, the one that is shortest to write.
  const cuts = new Map<number, { at: number; threshold: number }>();
  for (const at of changes) {
    const [low, high] = [scoreAt(at), scoreAt(at - 1)].sort((a, b) => a - b);
    const [key, threshold] = [changes.length < most ? at : quantile(at), roundest(low, high)];
    const rival = cuts.get(key);
    if (!rival || String(threshold).length < String(rival.threshold).length) cuts.set(key, { at, threshold });
  }
  const ownAt =
    own === undefined ? undefined : changes.find((at) => scoreAt(at) >= own !== scoreAt(at - 1) >= own);
  const kept = [...cuts.values()].filter(({ at }) => at !== ownAt);
  if (ownAt !== undefined) kept.push({ at: ownAt, threshold: own! });
  kept.sort((a, b) => a.at - b.at);
  const ends = [0, ...kept.map(({ at }) => at), order.length];
  return {
    thresholds: [...kept.map(({ threshold }) => threshold), null],
    bands: ends.slice(1).map((end, band) => {
      const positions = order.subarray(ends[band], end);
      return {
        rows: positions.map((position) => rows[position]),
        counts: counts && Float64Array.from(positions, (position) => counts[position]),
      };
    }),
  };
}

/** Each band's people, and how many of them have label 1, both weighted. */
export function labelsByBand(
  { bands }: ScoreThresholds,
  labels: ArrayLike<number>,
  weights?: Float64Array,
): { people: number; ones: number }[] {
  return bands.map((band) => {
    const own = weightsOf({ weights }, band);
    return { people: sum(own), ones: sum(own.map((weight, at) => weight * labels[band.rows[at]])) };
  });
}
