// The search of a histogram for its best split. A bin is its descent and then its curvature.

/** Less is only rounding. */
const LEAST_GAIN = 1e-7;
/** Draws a rare category towards the middle of the order, where its noise decides no split. */
const CATEGORY_SMOOTHING = 10.0;

let wholeDescent: f64 = 0;
let wholeCurvature: f64 = 0;
let ridge: f64 = 0;
let leastCurvature: f64 = 0;

// The best so far, with the sums of its left side. The cut of a category is how many bins go left.
let bestGain: f64 = 0;
let bestDescent: f64 = 0;
let bestCurvature: f64 = 0;
let bestCut: u32 = 0;
let blanksLeft: bool = false;

function descentOf(column: usize, bin: u32): f64 {
  return load<f64>(column + (bin << 4));
}

function curvatureOf(column: usize, bin: u32): f64 {
  return load<f64>(column + (bin << 4), 8);
}

/**
 * Returns the column of the split that lowers the loss most, by its second-order expansion, or -1. `found` gets its
 * gain, descent, curvature, cut and side for blanks, and `taken` a category's bins on the left. `ranked` is room for
 * 256 pairs of numbers.
 */
export function bestSplit(
  histogram: usize,
  starts: StaticArray<u32>,
  areCategories: StaticArray<u8>,
  width: i32,
  descent: f64,
  curvature: f64,
  penalty: f64,
  least: f64,
  found: StaticArray<f64>,
  taken: StaticArray<u8>,
  ranked: usize,
): i32 {
  wholeDescent = descent;
  wholeCurvature = curvature;
  ridge = penalty;
  leastCurvature = least;
  const unsplit = (descent * descent) / (curvature + ridge);
  bestGain = unsplit + LEAST_GAIN;
  let best = -1;
  for (let at = 0; at < width; at++) {
    const column = histogram + starts[at];
    const bins = (starts[at + 1] - starts[at]) >> 4;
    const before = bestGain;
    if (areCategories[at]) scanCategories(column, bins, taken, ranked);
    else {
      scanNumbers(column, bins, false);
      if (curvatureOf(column, 0) > LEAST_GAIN) scanNumbers(column, bins, true);
      else if (bestGain > before) blanksLeft = 2 * bestCurvature > curvature;
    }
    if (bestGain > before) best = at;
  }
  found[0] = bestGain - unsplit;
  found[1] = bestDescent;
  found[2] = bestCurvature;
  found[3] = bestCut;
  found[4] = f64(blanksLeft);
  return best;
}

function scanNumbers(column: usize, bins: u32, withBlanks: bool): void {
  let descent = withBlanks ? descentOf(column, 0) : 0;
  let curvature = withBlanks ? curvatureOf(column, 0) : 0;
  for (let bin: u32 = 1; bin < bins; bin++) {
    if (curvatureOf(column, bin) <= LEAST_GAIN) continue;
    if (inline.always(improves(descent, curvature))) {
      bestCut = bin;
      blanksLeft = withBlanks;
    }
    descent += descentOf(column, bin);
    curvature += curvatureOf(column, bin);
  }
}

/** The best subset is a run from one end of the order by mean descent (Fisher 1958). Thin bins stay on the right. */
function scanCategories(column: usize, bins: u32, taken: StaticArray<u8>, ranked: usize): void {
  const size = rank(column, bins, ranked);
  for (let end = 0; end < 2; end++) {
    const first = end ? ranked + ((size - 1) << 4) : ranked;
    const step = end ? -16 : 16;
    let descent = 0.0;
    let curvature = 0.0;
    let run: u32 = 0;
    for (let at: u32 = 0; at + at < size; at++) {
      const bin = load<u32>(first + at * step, 8);
      descent += descentOf(column, bin);
      curvature += curvatureOf(column, bin);
      if (improves(descent, curvature)) run = at + 1;
    }
    if (run === 0) continue;
    for (let at: u32 = 0; at < run; at++) taken[at] = load<u8>(first + at * step, 8);
    bestCut = run;
    blanksLeft = false;
  }
}

/** Sorts the bins that are not thin, each as its lean and its number, and returns how many they are. */
function rank(column: usize, bins: u32, ranked: usize): u32 {
  const mean = wholeDescent / wholeCurvature;
  let size: u32 = 0;
  for (let bin: u32 = 1; bin < bins; bin++) {
    const curvature = curvatureOf(column, bin);
    if (curvature < leastCurvature) continue;
    const lean = (descentOf(column, bin) - mean * curvature) / (curvature + CATEGORY_SMOOTHING);
    let place = ranked + (size++ << 4);
    for (; place > ranked && load<f64>(place - 16) > lean; place -= 16)
      v128.store(place, v128.load(place - 16));
    store<f64>(place, lean);
    store<u32>(place, bin, 8);
  }
  return size;
}

function improves(descent: f64, curvature: f64): bool {
  const rest = wholeCurvature - curvature;
  if (curvature < leastCurvature || rest < leastCurvature) return false;
  const other = wholeDescent - descent;
  const gain = (descent * descent) / (curvature + ridge) + (other * other) / (rest + ridge);
  if (gain <= bestGain) return false;
  bestGain = gain;
  bestDescent = descent;
  bestCurvature = curvature;
  return true;
}
