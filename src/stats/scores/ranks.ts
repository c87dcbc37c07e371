import { countUpTo, edgeBetween } from '../../common/arithmetic';
import { quantilePositions } from '../quantiles';

/** The distinct scores in ascending order, and each row's position among them. */
export interface Ranks {
  values: Float64Array;
  ranks: Uint32Array;
}

const MOST_CUT_OFFS = 100;
const MOST_OWN_BANDS = 12;
const BANDS = 10;

export function ranksOf(scores: Float64Array): Ranks {
  const values = scores.toSorted().filter((score, at, all) => at === 0 || score !== all[at - 1]);
  const ranks = new Uint32Array(scores.length);
  for (let row = 0; row < scores.length; row++) ranks[row] = countUpTo(values, scores[row]) - 1;
  return { values, ranks };
}

/** Every score that parts the people, or among very many, a round number near each percentile. */
export function cutOffsOf(ranked: Ranks, weights: Float64Array): number[] {
  const { values } = ranked;
  if (values.length <= MOST_CUT_OFFS + 1)
    return Array.from(values.subarray(1), (value, at) => edgeBetween(values[at], value));
  const exact = quantiles(ranked, weights, MOST_CUT_OFFS);
  for (let digits = 3; digits < 15; digits++) {
    const round = [...new Set(exact.map((value) => Number(value.toPrecision(digits))))];
    if (round.length >= 0.8 * exact.length)
      return round.filter((cut) => cut > values[0] && cut <= values.at(-1)!);
  }
  return exact;
}

/** The highest score of each band: each of a few scores, tenths of a probability, or else tenths of the people. */
export function bandEnds(ranked: Ranks, weights: Float64Array): number[] {
  const { values } = ranked;
  if (isProbability(ranked)) return Array.from({ length: BANDS }, (_, at) => (at + 1) / BANDS);
  if (values.length <= MOST_OWN_BANDS) return [...values];
  return [...new Set([...quantiles(ranked, weights, BANDS), values.at(-1)!])];
}

export const isProbability = ({ values }: Ranks): boolean => values[0] >= 0 && values.at(-1)! <= 1;

function quantiles({ values, ranks }: Ranks, weights: Float64Array, parts: number): number[] {
  const byRank = new Float64Array(values.length);
  for (let row = 0; row < ranks.length; row++) byRank[ranks[row]] += weights[row];
  return quantilePositions(byRank, parts, 'upper').map((rank) => values[rank]);
}
