import { countUpTo, sum } from '../../common/arithmetic';

/** Harrell's percentiles (Regression Modeling Strategies, 2.4.6), in thousandths so that a rank is exact. */
const KNOTS = { few: [100, 500, 900], many: [50, 275, 500, 725, 950] };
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
  const total = sum(people);
  const shares = total < MANY_ROWS ? KNOTS.few : KNOTS.many;
  let [at, reached] = [-1, 0];
  const knots = shares.map((share) => {
    while (reached * 1000 < share * total) reached += people[++at];
    return ascending[at];
  });
  if (new Set(knots).size === knots.length) return knots;
  const different = ascending.filter((number, place) => number !== ascending[place - 1]);
  return shares.map((share) => different[Math.ceil((share * different.length) / 1000) - 1]);
}

/**
 * A restricted cubic spline: cubic between the knots, and straight beyond them. Only the first input slopes below the
 * knots and only the last above them, so one wild number cannot make them look alike. All are 0 for NaN.
 */
export function splineOf(numbers: Float64Array, knots: number[]): Float64Array[] {
  const [least, range] = [knots[0], knots.at(-1)! - knots[0]];
  const scaled = Float64Array.from(knots, (knot) => (knot - least) / range);
  const last = knots.length - 2;
  const inputs = knots.slice(1).map(() => new Float64Array(numbers.length));
  for (let row = 0; row < numbers.length; row++) {
    const x = (numbers[row] - least) / range;
    if (Number.isNaN(x)) continue;
    const inside = Math.min(x, 1);
    const end = rise(inside, scaled[last]);
    let before = inside;
    for (let at = 0; at < last; at++) {
      const ramp = (rise(inside, scaled[at]) - end) / (3 * (scaled[last] - scaled[at]));
      inputs[at][row] = before - ramp;
      before = ramp;
    }
    inputs[last][row] = before + x - inside;
  }
  return inputs;
}

function rise(x: number, knot: number): number {
  const past = Math.max(0, x - knot);
  return (past * past * past) / (1 - knot);
}
