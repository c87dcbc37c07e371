import { countUpTo, sum } from '../../common/arithmetic';
import { CURVE_WIDTH, type Input } from './design';

/** Harrell's percentiles (Regression Modeling Strategies, 2.4.6). */
const KNOTS = { few: [0.1, 0.5, 0.9], many: [0.05, 0.275, 0.5, 0.725, 0.95] };
const MANY_ROWS = 300;

/** Where many share one number, so that two knots would meet, each different number counts once. NaN takes no part. */
export function knotsOf(numbers: Float64Array, counts?: Float64Array): number[] {
  const sorted = numbers.toSorted();
  const blank = sorted.findIndex(Number.isNaN);
  const ascending = sorted.subarray(0, blank < 0 ? undefined : blank);
  const people = new Float64Array(ascending.length).fill(counts ? 0 : 1);
  counts?.forEach((count, row) => {
    if (!Number.isNaN(numbers[row])) people[countUpTo(ascending, numbers[row]) - 1] += count;
  });
  const shares = sum(people) < MANY_ROWS ? KNOTS.few : KNOTS.many;
  const knots = quantilesOf(ascending, people, shares);
  if (new Set(knots).size === knots.length) return knots;
  const different = ascending.filter((number, place) => number !== ascending[place - 1]);
  return quantilesOf(different, new Float64Array(different.length).fill(1), shares);
}

/** Interpolated, as NumPy and R do by default, so that anyone can repeat the fit. */
function quantilesOf(ascending: Float64Array, people: Float64Array, shares: number[]): number[] {
  let reached = 0;
  const ends = people.map((count) => (reached += count));
  return shares.map((share) => {
    const rank = share * (reached - 1);
    const [low, high] = [Math.floor(rank), Math.ceil(rank)].map((each) => ascending[countUpTo(ends, each)]);
    return low + (rank % 1) * (high - low);
  });
}

/**
 * A restricted cubic spline: cubic between the knots, and straight beyond them. Only the first value slopes below the
 * knots and only the last above them, so one wild number cannot make them look alike. All are 0 for NaN.
 */
export function splineOf(numbers: Float64Array, knots: number[]): Input {
  const [least, range] = [knots[0], knots.at(-1)! - knots[0]];
  const scaled = Float64Array.from(knots, (knot) => (knot - least) / range);
  const last = knots.length - 2;
  const values = new Float64Array(CURVE_WIDTH * numbers.length);
  for (let row = 0; row < numbers.length; row++) {
    const x = (numbers[row] - least) / range;
    if (Number.isNaN(x)) continue;
    const inside = Math.min(x, 1);
    const end = rise(inside, scaled[last]);
    let before = inside;
    for (let at = 0; at < last; at++) {
      const ramp = (rise(inside, scaled[at]) - end) / (3 * (scaled[last] - scaled[at]));
      values[CURVE_WIDTH * row + at] = before - ramp;
      before = ramp;
    }
    values[CURVE_WIDTH * row + last] = before + x - inside;
  }
  return { values };
}

function rise(x: number, knot: number): number {
  const past = Math.max(0, x - knot);
  return (past * past * past) / (1 - knot);
}
