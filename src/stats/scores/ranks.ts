import { clamp, countUpTo, edgeBetween } from '../../common/arithmetic';
import { quantilePositions } from '../quantiles';

/** The distinct scores in ascending order, and each row's position among them. */
export interface Ranks {
  values: Float64Array;
  ranks: Uint32Array;
}

const MOST_CUT_OFFS = 100;
const MOST_OWN_BANDS = 12;
const BANDS = 10;
const MOST_STEPS = 2 ** 20;

export function ranksOf(scores: Float64Array): Ranks {
  const sorted = scores.toSorted();
  let distinct = 0;
  for (let at = 0; at < sorted.length; at++)
    if (at === 0 || sorted[at] !== sorted[distinct - 1]) sorted[distinct++] = sorted[at];
  const values = sorted.slice(0, distinct);
  return { values, ranks: positionsAmong(values, scores) };
}

/** Equal steps from the least value to the greatest leave each score a few values to search. */
function positionsAmong(values: Float64Array, scores: Float64Array): Uint32Array {
  const [least, steps] = [values[0], Math.min(4 * values.length, MOST_STEPS)];
  const perUnit = steps / (values.at(-1)! - least);
  const scale = Number.isFinite(perUnit) ? perUnit : 0;
  const stepOf = (score: number): number => clamp((score - least) * scale, 0, steps) | 0;
  const starts = new Uint32Array(steps + 2);
  for (let at = 0; at < values.length; at++) starts[stepOf(values[at]) + 1]++;
  for (let step = 0; step <= steps; step++) starts[step + 1] += starts[step];
  const positions = new Uint32Array(scores.length);
  for (let row = 0; row < scores.length; row++) {
    const step = stepOf(scores[row]);
    positions[row] = countUpTo(values, scores[row], starts[step], starts[step + 1]) - 1;
  }
  return positions;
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
