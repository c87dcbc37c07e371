import { clamp, sum } from '../../common/arithmetic';
import { choleskySolver, dot, plus, type Solve } from '../../stats/cholesky';
import type { Design } from './design';

const ROWS_PER_TICK = 16384;
/** A row costs the square of its entries, so the longer the rows, the fewer are sampled. */
const ENTRIES_PER_STRIDE = 6;
/** With fewer entries in a row, an exact solution costs less than refining a rough one. */
const LONG_ROW = 30;
/** The sample's rows for each input. Fewer would misjudge the curvature in some direction. */
const ROWS_PER_INPUT = 8;
/** A Newton step is good enough when this share of the squared slope is left. */
const LEFT_OVER = 0.02;
const MOST_ITERATIONS = 25;
/** What a fresh sample needs. It serves later steps and fits, until their further iterations have cost as much as it did. */
const FRESH_ITERATIONS = 2;
/** Rounding can push a pivot of a nearly singular matrix to zero or below. */
const LEAST_PIVOT = 1e-12;

/** Σ curvature · x xᵀ over the rows, plus a diagonal of penalties. The intercept comes last. */
export interface Hessian {
  design: Design;
  curvatures: Float64Array;
  penalties: Float64Array;
}

/**
 * Solves H x = descent for the steps of fits to one design: exactly for short rows, and for long ones closely, in time
 * that grows only as they do.
 */
export function newtonSolver({
  rows,
  width,
  starts,
}: Design): (hessian: Hessian, descent: Float64Array, tick: () => void) => Float64Array {
  const entries = starts[rows] / rows;
  const factored = (hessian: Hessian, every: number, tick: () => void): Solve =>
    choleskySolver(matrixOf(hessian, every, tick), width + 1, (rest) => Math.max(rest, LEAST_PIVOT));
  if (entries < LONG_ROW) return (hessian, descent, tick) => factored(hessian, 1, tick)(descent);
  const stride = Math.floor(clamp(rows / (ROWS_PER_INPUT * (width + 1)), 1, entries / ENTRIES_PER_STRIDE));
  // In iterations, each of which passes twice over the entries.
  const costOfFactoring = 1 + entries / (4 * stride) + width ** 3 / (12 * starts[rows]);
  let roughly: Solve | undefined;
  let wasted = 0;
  return (hessian, descent, tick) => {
    if (!roughly || wasted > costOfFactoring) [roughly, wasted] = [factored(hessian, stride, tick), 0];
    const { solution, iterations } = conjugateGradients(hessian, descent, roughly, tick);
    wasted += Math.max(0, iterations - FRESH_ITERATIONS);
    return solution;
  };
}

/** Its lower triangle, from about one row in every `stride`. */
function matrixOf(hessian: Hessian, stride: number, tick: () => void): Float64Array {
  const { design, penalties } = hessian;
  const curvatures = stride > 1 ? sampled(hessian.curvatures, stride) : hessian.curvatures;
  const size = penalties.length;
  const matrix = new Float64Array(size * size);
  penalties.forEach((penalty, input) => (matrix[input * size + input] = penalty));
  for (let first = 0; first < design.rows; first += ROWS_PER_TICK) {
    tick();
    addProducts(design, curvatures, first, matrix);
  }
  if (stride === 1) return matrix;
  // A sample can miss a rare level. Raising every diagonal would hide that a column's levels add up to the intercept.
  diagonalOf(hessian).forEach((own, input) => {
    if (matrix[input * size + input] < own / 2) matrix[input * size + input] = own;
  });
  return matrix;
}

/**
 * Systematic sampling in proportion to curvature, since prices and noise give a few rows most of it. Those rows keep
 * their own, and each of the others that is drawn stands for an equal share.
 */
function sampled(curvatures: Float64Array, stride: number): Float64Array {
  const share = (stride * sum(curvatures)) / curvatures.length;
  const drawn = new Float64Array(curvatures.length);
  for (let row = 0, passed = 0; row < drawn.length; row++) {
    if (curvatures[row] >= share) drawn[row] = curvatures[row];
    else if ((passed += curvatures[row]) >= share) passed -= drawn[row] = share;
  }
  return drawn;
}

function addProducts(
  { rows, width, starts, inputs, values }: Design,
  curvatures: Float64Array,
  first: number,
  matrix: Float64Array,
): void {
  const size = width + 1;
  const interceptLine = width * size;
  for (let row = first, last = Math.min(rows, first + ROWS_PER_TICK); row < last; row++) {
    const curvature = curvatures[row];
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
