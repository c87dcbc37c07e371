import { choleskySolver } from './cholesky';
import type { Design } from './design';

const ROWS_PER_TICK = 16384;
/** A row costs the square of its entries, so the longer the rows, the fewer are sampled. */
const ENTRIES_PER_STRIDE = 6;
/** A denser sample saves less than refining it costs. */
const LEAST_STRIDE = 5;
/** The sample's rows for each input. Fewer would misjudge the curvature in some direction. */
const ROWS_PER_INPUT = 8;
/** A Newton step is good enough when this share of the squared slope is left. */
const LEFT_OVER = 0.02;
const MOST_ITERATIONS = 25;
/** A sample serves later steps too, until one needs more iterations than this. */
const STALE_AFTER = 5;

/** Σ curvature · x xᵀ over the rows, plus a diagonal of penalties. The intercept comes last. */
export interface Hessian {
  design: Design;
  curvatures: Float64Array;
  penalties: Float64Array;
}

type Solve = (right: Float64Array) => Float64Array;

/**
 * Solves H x = descent for the steps of one fit: exactly for short rows, and for long ones closely, in time that
 * grows only as they do.
 */
export function newtonSolver(
  { rows, width, starts }: Design,
  tick: () => void,
): (hessian: Hessian, descent: Float64Array) => Float64Array {
  const entries = starts[rows] / rows;
  const stride = Math.floor(Math.min(entries / ENTRIES_PER_STRIDE, rows / (ROWS_PER_INPUT * (width + 1))));
  const factored = (hessian: Hessian, every: number): Solve =>
    choleskySolver(matrixOf(hessian, every, tick), width + 1);
  if (stride < LEAST_STRIDE) return (hessian, descent) => factored(hessian, 1)(descent);
  let roughly: Solve | undefined;
  return (hessian, descent) => {
    const { solution, iterations } = conjugateGradients(
      hessian,
      descent,
      (roughly ??= factored(hessian, stride)),
      tick,
    );
    if (iterations > STALE_AFTER) roughly = undefined;
    return solution;
  };
}

/** Its lower triangle, from one row in every `stride`. */
function matrixOf(hessian: Hessian, stride: number, tick: () => void): Float64Array {
  const { design, penalties } = hessian;
  const size = penalties.length;
  const matrix = new Float64Array(size * size);
  penalties.forEach((penalty, input) => (matrix[input * size + input] = penalty));
  for (let first = 0; first < design.rows; first += ROWS_PER_TICK) {
    tick();
    addProducts(hessian, first, stride, matrix);
  }
  // A sample can miss a rare level altogether. Raising a diagonal keeps a matrix positive definite.
  if (stride > 1)
    diagonalOf(hessian).forEach(
      (own, input) => (matrix[input * size + input] = Math.max(matrix[input * size + input], own)),
    );
  return matrix;
}

function addProducts(
  { design, curvatures }: Hessian,
  first: number,
  stride: number,
  matrix: Float64Array,
): void {
  const { rows, width, starts, inputs, values } = design;
  const size = width + 1;
  const interceptLine = width * size;
  for (let row = first, last = Math.min(rows, first + ROWS_PER_TICK); row < last; row += stride) {
    const curvature = stride * curvatures[row];
    if (curvature === 0) continue;
    matrix[interceptLine + width] += curvature;
    for (let start = starts[row], end = starts[row + 1], i = start; i < end; i++) {
      const line = inputs[i] * size;
      const scaled = curvature * values[i];
      matrix[interceptLine + inputs[i]] += scaled;
      for (let j = start; j <= i; j++) matrix[line + inputs[j]] += scaled * values[j];
    }
  }
}

function diagonalOf({ design, curvatures, penalties }: Hessian): Float64Array {
  const { rows, width, starts, inputs, values } = design;
  const diagonal = penalties.slice();
  for (let row = 0; row < rows; row++) {
    const curvature = curvatures[row];
    diagonal[width] += curvature;
    for (let at = starts[row], end = starts[row + 1]; at < end; at++)
      diagonal[inputs[at]] += curvature * values[at] * values[at];
  }
  return diagonal;
}

function times({ design, curvatures, penalties }: Hessian, vector: Float64Array): Float64Array {
  const { rows, width, starts, inputs, values } = design;
  const product = vector.map((value, input) => penalties[input] * value);
  for (let row = 0; row < rows; row++) {
    const start = starts[row];
    const end = starts[row + 1];
    let factor = vector[width];
    for (let at = start; at < end; at++) factor += vector[inputs[at]] * values[at];
    factor *= curvatures[row];
    product[width] += factor;
    for (let at = start; at < end; at++) product[inputs[at]] += factor * values[at];
  }
  return product;
}

const dot = (a: Float64Array, b: Float64Array): number =>
  a.reduce((total, value, at) => total + value * b[at], 0);
const plus = (a: Float64Array, factor: number, b: Float64Array): Float64Array =>
  a.map((value, at) => value + factor * b[at]);

/** Hestenes and Stiefel's method, preconditioned by `roughly`. Wherever it stops, the direction goes downhill. */
function conjugateGradients(
  hessian: Hessian,
  descent: Float64Array,
  roughly: Solve,
  tick: () => void,
): { solution: Float64Array; iterations: number } {
  let solution: Float64Array = new Float64Array(descent.length);
  let [residual, direction] = [descent, roughly(descent)];
  let left = dot(residual, direction);
  const enough = LEFT_OVER * left;
  let iterations = 0;
  for (; iterations < MOST_ITERATIONS && left > enough; iterations++) {
    tick();
    const product = times(hessian, direction);
    const length = left / dot(direction, product);
    solution = plus(solution, length, direction);
    residual = plus(residual, -length, product);
    const [before, rough] = [left, roughly(residual)];
    left = dot(residual, rough);
    direction = plus(rough, left / before, direction);
  }
  return { solution, iterations };
}
