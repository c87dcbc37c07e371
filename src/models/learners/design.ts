/** A sparse matrix of inputs. Row i holds the entries from `starts[i]` up to `starts[i + 1]`, by rising input. */
export interface Design {
  rows: number;
  /** The number of inputs, without the intercept. */
  width: number;
  starts: Uint32Array;
  inputs: Uint16Array;
  values: Float64Array;
}

export interface Linear {
  intercept: number;
  weights: number[];
}

/** intercept + weights · x, for every row. */
export function scoresOf(
  { intercept, weights }: Linear,
  { rows, starts, inputs, values }: Design,
): Float64Array {
  const coefficients = Float64Array.from(weights);
  const scores = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    let score = intercept;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++)
      score += coefficients[inputs[at]] * values[at];
    scores[row] = score;
  }
  return scores;
}

/** Adds each row's inputs, and then a 1 for the intercept, times its factor. */
export function addRows(
  { rows, width, starts, inputs, values }: Design,
  factors: Float64Array,
  sums: Float64Array,
): void {
  for (let row = 0; row < rows; row++) {
    const factor = factors[row];
    if (factor === 0) continue;
    sums[width] += factor;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++) sums[inputs[at]] += factor * values[at];
  }
}

export const decisionsOf = (classifier: Linear, design: Design): Uint8Array =>
  above(scoresOf(classifier, design), 0);

export function above(scores: Float64Array, cut: number): Uint8Array {
  const decisions = new Uint8Array(scores.length);
  for (let row = 0; row < scores.length; row++) decisions[row] = Number(scores[row] > cut);
  return decisions;
}

export function constant(prediction: 0 | 1, width: number): Linear {
  return { intercept: 2 * prediction - 1, weights: new Array<number>(width).fill(0) };
}
