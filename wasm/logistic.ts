// A call of Math.exp for each row in each round would be a sixth of the time of boosting.

/** ln 2 in two parts, the first so short that a whole number times it is exact. */
const LN2_HIGH = 6.9314718036912381649e-1;
const LN2_LOW = 1.90821492927058770002e-10;
/** Adding this rounds a number, and leaves the whole number in the lowest bits. */
const ROUNDER = 6755399441055744.0;
/** Within this, the power of 2 is an ordinary number. */
const LARGEST = 708.0;

function both(value: f64): v128 {
  return f64x2.splat(value);
}

function horner(square: v128, inner: v128, coefficient: f64): v128 {
  return f64x2.mul(square, f64x2.add(both(coefficient), inner));
}

/** e^x is 2^k e^r with r near 0, and e^r is the rational approximation of fdlibm, on which Math.exp also rests. */
function exp(x: v128): v128 {
  const rounded = f64x2.add(f64x2.mul(x, both(Math.LOG2E)), both(ROUNDER));
  const k = f64x2.sub(rounded, both(ROUNDER));
  const high = f64x2.sub(x, f64x2.mul(k, both(LN2_HIGH)));
  const low = f64x2.mul(k, both(LN2_LOW));
  const r = f64x2.sub(high, low);
  const square = f64x2.mul(r, r);
  let series = f64x2.mul(square, both(4.13813679705723846039e-8));
  series = horner(square, series, -1.6533902205465251539e-6);
  series = horner(square, series, 6.61375632143793436117e-5);
  series = horner(square, series, -2.77777777770155933842e-3);
  series = horner(square, series, 1.66666666666666019037e-1);
  const c = f64x2.sub(r, series);
  const ratio = f64x2.div(f64x2.mul(r, c), f64x2.sub(both(2), c));
  const near = f64x2.sub(both(1), f64x2.sub(f64x2.sub(low, ratio), high));
  return f64x2.mul(near, i64x2.add(i64x2.shl(rounded, 52), both(1)));
}

/** Writes the chances of 0 and of 1 for each of these log-odds. It works on pairs of rows, so leave room for an even number. */
export function logistic(scores: usize, rows: u32, chances: usize): void {
  for (let row: u32 = 0; row < rows; row += 2) {
    const x = f64x2.neg(v128.load(scores + (row << 3)));
    const odds = exp(f64x2.pmin(f64x2.pmax(x, both(-LARGEST)), both(LARGEST)));
    const one = f64x2.div(both(1), f64x2.add(both(1), odds));
    const zero = f64x2.sub(both(1), one);
    v128.store(chances + (row << 4), f64x2.shuffle(zero, one, 0, 2));
    v128.store(chances + (row << 4), f64x2.shuffle(zero, one, 1, 3), 16);
  }
}
