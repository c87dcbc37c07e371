import type { BinnedColumn } from './binning';

export interface Penalties {
  /** Added to a leaf's curvature, which shrinks its value. */
  ridge: number;
  /** The least curvature on each side of a split. */
  leastCurvature: number;
}

/** Sums over rows of the loss's descent and curvature. A histogram holds such a pair for each bin. */
export interface GradientSums {
  descent: number;
  curvature: number;
}

/** The sums are those of the left side. */
export interface Split extends GradientSums {
  column: number;
  gain: number;
  /** Of a number, the first bin on the right; of a category, the bins on the left. */
  cut: number | number[];
  blanksLeft: boolean;
}

/** Less is only rounding. */
const LEAST_GAIN = 1e-7;
/** Draws a rare category towards the middle of the order, where its noise decides no split. */
const CATEGORY_SMOOTHING = 10;

/** The split that lowers the loss most, by its second-order expansion. `starts` place the columns in the histogram. */
export function bestSplit(
  columns: BinnedColumn[],
  starts: Int32Array,
  histogram: Float64Array,
  whole: GradientSums,
  penalties: Penalties,
): Split | undefined {
  const unsplit = whole.descent ** 2 / (whole.curvature + penalties.ridge);
  const best: Split = {
    column: -1,
    gain: unsplit + LEAST_GAIN,
    cut: 0,
    blanksLeft: false,
    descent: 0,
    curvature: 0,
  };
  for (let column = 0; column < columns.length; column++) {
    const { kind, bins } = columns[column];
    const [start, before] = [starts[column], best.gain];
    if (kind === 'category') scanCategories(histogram, start, bins, whole, penalties, best);
    else {
      const hasBlanks = histogram[start + 1] > LEAST_GAIN;
      scanNumbers(histogram, start, bins, false, whole, penalties, best);
      if (hasBlanks) scanNumbers(histogram, start, bins, true, whole, penalties, best);
      else if (best.gain > before) best.blanksLeft = 2 * best.curvature > whole.curvature;
    }
    if (best.gain > before) best.column = column;
  }
  best.gain -= unsplit;
  return best.column < 0 ? undefined : best;
}

function scanNumbers(
  histogram: Float64Array,
  start: number,
  bins: number,
  blanksLeft: boolean,
  whole: GradientSums,
  penalties: Penalties,
  best: Split,
): void {
  let descent = blanksLeft ? histogram[start] : 0;
  let curvature = blanksLeft ? histogram[start + 1] : 0;
  for (let bin = 1; bin < bins; bin++) {
    if (histogram[start + 2 * bin + 1] <= LEAST_GAIN) continue;
    if (improves(descent, curvature, whole, penalties, best)) {
      best.cut = bin;
      best.blanksLeft = blanksLeft;
    }
    descent += histogram[start + 2 * bin];
    curvature += histogram[start + 2 * bin + 1];
  }
}

/** The best subset is a run from one end of the order by mean descent (Fisher 1958). Thin bins stay on the right. */
function scanCategories(
  histogram: Float64Array,
  start: number,
  bins: number,
  whole: GradientSums,
  penalties: Penalties,
  best: Split,
): void {
  const order: number[] = [];
  for (let bin = 1; bin < bins; bin++)
    if (histogram[start + 2 * bin + 1] >= penalties.leastCurvature) order.push(bin);
  const mean = whole.descent / whole.curvature;
  const lean = (bin: number): number =>
    (histogram[start + 2 * bin] - mean * histogram[start + 2 * bin + 1]) /
    (histogram[start + 2 * bin + 1] + CATEGORY_SMOOTHING);
  order.sort((a, b) => lean(a) - lean(b));
  for (let end = 0; end < 2; end++, order.reverse()) {
    let descent = 0;
    let curvature = 0;
    let taken = 0;
    for (let at = 0; 2 * at < order.length; at++) {
      descent += histogram[start + 2 * order[at]];
      curvature += histogram[start + 2 * order[at] + 1];
      if (improves(descent, curvature, whole, penalties, best)) taken = at + 1;
    }
    if (taken === 0) continue;
    best.cut = order.slice(0, taken);
    best.blanksLeft = false;
  }
}

function improves(
  descent: number,
  curvature: number,
  whole: GradientSums,
  { ridge, leastCurvature }: Penalties,
  best: Split,
): boolean {
  const rest = whole.curvature - curvature;
  if (curvature < leastCurvature || rest < leastCurvature) return false;
  const other = whole.descent - descent;
  const gain = (descent * descent) / (curvature + ridge) + (other * other) / (rest + ridge);
  if (gain <= best.gain) return false;
  best.gain = gain;
  best.descent = descent;
  best.curvature = curvature;
  return true;
}
