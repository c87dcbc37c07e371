import { clamp } from '../../common/arithmetic';
import { remembered } from '../../common/cache';
import type { Channel } from '../channels/channel';
import {
  countsAt,
  type EventCounts,
  type GroupMoments,
  type Moments,
  type PersonMoments,
  type ReportCounts,
} from './counts';
import type { PersonSums } from './person-sums';

/**
 * Few events cannot show how far they go together, so half a person is imagined whose rows all have the event. With
 * none seen, the interval then rests on people alone.
 */
const IMAGINED_PEOPLE = 0.5;

/**
 * The moments for a score interval, whose scale is the design effect (Kish 1965). If all of a person's rows agreed,
 * it would be their number, as a survey weight is. Rows that differ take Σ s·f off the variance.
 */
export function momentsByPerson(byPerson: PersonMoments): GroupMoments {
  const { successes, failures, successSquares, failureSquares, overlap, reweighted } = byPerson;
  const size = successes + failures;
  const squares = successSquares + failureSquares + 2 * overlap;
  const isSeen = size > 0 && squares > 0 && reweighted > 0;
  const ifAlike = isSeen ? Math.min(reweighted, squares) / size : 1;
  const spread = isSeen ? (Math.max(0, successes) * Math.max(0, failures)) / size : 0;
  // The channel's share of Σ s·f does not follow the rate, and stays with its noise.
  const sampled = isSeen ? clamp((overlap * ifAlike * size) / squares, 0, ifAlike * spread) : 0;
  return {
    successes,
    failures,
    successNoise: Math.max(0, successSquares + sampled - ifAlike * successes),
    failureNoise: Math.max(0, failureSquares + sampled - ifAlike * failures),
    scale: ifAlike - sampled / (spread + IMAGINED_PEOPLE * ifAlike),
    overlap: overlap - sampled,
    byPerson,
  };
}

/** Each true group's moments, and those of the rows with no report. `counts` end with the latter. */
export function debiasByPerson(
  channel: Channel,
  counts: ReportCounts,
  { second, reweighted, blank, withBlank }: PersonSums,
): Moments & { nonReporters: GroupMoments } {
  const sides = [second.successes, second.failures, second.overlap];
  const products = remembered(() => sides.map(second.isByPair ? channel.pairMoments : channel.crossMoments));
  const [successSquares, failureSquares, overlaps] = second.isByPair
    ? products().map((product) => new Float64Array(channel.groups).map((_, a) => product(a, a)))
    : sides.map(channel.squareMoments);
  const [own, blankSuccesses, blankFailures] = [counts, withBlank.successes, withBlank.failures].map(
    ({ successes, failures }) => ({
      successes: channel.invert(successes),
      failures: channel.invert(failures),
    }),
  );
  return {
    groups: Array.from(channel.invert(reweighted), (linear, a) =>
      momentsByPerson({
        successes: own.successes[a],
        failures: own.failures[a],
        successSquares: successSquares[a],
        failureSquares: failureSquares[a],
        overlap: overlaps[a],
        reweighted: linear,
        withBlank: { successes: countsAt(blankSuccesses, a), failures: countsAt(blankFailures, a) },
      }),
    ),
    nonReporters: momentsByPerson({
      ...countsAt(counts, channel.groups),
      successSquares: blank.successes[0],
      failureSquares: blank.failures[0],
      overlap: blank.overlap[0],
      reweighted: blank.successes[0] + blank.failures[0] + 2 * blank.overlap[0],
    }),
    covariance(rates) {
      const [withEvent, without, both] = products();
      return (a, b) =>
        withEvent(a, b) * (1 - rates[a]) * (1 - rates[b]) +
        without(a, b) * rates[a] * rates[b] -
        both(a, b) * (1 - rates[a]) * rates[b] -
        both(b, a) * rates[a] * (1 - rates[b]);
    },
  };
}

/** A group with one side of the rows that have no report, some of which may be of its own people. */
export function joinedByPerson(
  group: PersonMoments,
  blank: PersonMoments,
  side: keyof EventCounts,
): GroupMoments {
  const squares = side === 'successes' ? 'successSquares' : 'failureSquares';
  const shared = group.withBlank![side];
  return momentsByPerson({
    ...group,
    [side]: group[side] + Math.max(0, blank[side]),
    [squares]: group[squares] + blank[squares] + 2 * shared[side],
    overlap: group.overlap + shared[side === 'successes' ? 'failures' : 'successes'],
    reweighted: group.reweighted + blank[squares] + 2 * (shared.successes + shared.failures),
  });
}
