import { clamp } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';
import { upperQuantile } from '../distributions';
import { comparedGroups, simultaneousQuantile } from '../rates/comparisons';
import { correlationOf } from '../rates/estimates';
import { differenceLimit, groupRate, jointRates } from '../rates/intervals';
import { type Assumptions, expectedMoments, gapVariances, type Goal } from './power';

/** As a share of the gap. */
const PRECISION = 1e-3;

type Pair = [higher: number, lower: number];

/**
 * The least true gap that an audit of these rows would tell from none, as often as the goal's power says, wherever it
 * lay. It is hardest to see between the noisiest two groups, with the others between them. Null if no gap would show.
 */
export function smallestGap(
  { shares, rates }: Assumptions,
  channel: Channel,
  rows: number,
  goal: Goal,
): number | null {
  const compared = comparedGroups(goal, channel.groups);
  if (compared.length < 2 || shares.some((row) => compared.some((a) => !(row[a] > 0)))) return null;
  const z = simultaneousQuantile(goal.confidence, shares.length, compared.length);
  const luck = upperQuantile(1 - goal.power);
  const places = shares.flatMap((row, condition) => {
    const sizes = row.map((share) => share * rows);
    const [a, b] = noisiestPair(sizes, channel, compared);
    const pairs: Pair[] = [
      [a, b],
      [b, a],
    ];
    return pairs.map((pair) => ({ sizes, usual: rates[condition], pair }));
  });
  // The audit's own lower limit, on the counts that are expected, must clear 0 with room for an unlucky sample.
  const isShown = (gap: number): boolean =>
    places.every(({ sizes, usual, pair }) => {
      const apart = ratesApart(sizes, usual, pair, gap);
      const moments = expectedMoments(sizes, apart, channel);
      const two = pair.map((a) => ({ ...groupRate(moments.groups[a], z), uncorrected: null }));
      if (two.some(({ unresolved }) => unresolved)) return false;
      const correlation = correlationOf(moments, apart)(...pair);
      const variance = Math.max(0, gapVariances(moments, sizes, apart)(...pair));
      return (
        differenceLimit(
          jointRates(two, () => correlation),
          0,
          1,
        ) >
        luck * Math.sqrt(variance)
      );
    });
  if (!isShown(1)) return null;
  let [tooSmall, enough] = [0, 1];
  while (enough - tooSmall > PRECISION * enough) {
    const middle = (tooSmall + enough) / 2;
    if (isShown(middle)) enough = middle;
    else tooSmall = middle;
  }
  return enough;
}

/** The two groups whose difference is measured worst. Rates that are alike in all groups do not change which. */
function noisiestPair(sizes: number[], channel: Channel, compared: number[]): Pair {
  const halves = sizes.map(() => 0.5);
  const varianceOf = gapVariances(expectedMoments(sizes, halves, channel), sizes, halves);
  let noisiest: Pair = [compared[0], compared[1]];
  for (const a of compared)
    for (const b of compared) if (a < b && varianceOf(a, b) > varianceOf(...noisiest)) noisiest = [a, b];
  return noisiest;
}

/** Two groups' rates, drawn apart so that together they keep their rate, as far as 0 and 1 allow. */
function ratesApart(sizes: number[], rates: number[], [higher, lower]: Pair, gap: number): number[] {
  const low = clamp(rates[lower] - (gap * sizes[higher]) / (sizes[higher] + sizes[lower]), 0, 1 - gap);
  return rates.with(lower, low).with(higher, low + gap);
}
