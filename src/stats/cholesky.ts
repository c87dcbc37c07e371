export type Solve = (right: Float64Array) => Float64Array;

/**
 * The way to solve A x = b for a symmetric A, given by rows. Only its lower triangle is read, and it is overwritten.
 * `pivotOf` makes a positive pivot of what is left of each diagonal entry. Infinity holds that unknown at 0.
 */
export function choleskySolver(
  matrix: Float64Array,
  size: number,
  pivotOf: (rest: number, at: number) => number,
): Solve {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j];
      for (let k = 0; k < j; k++) rest -= matrix[i * size + k] * matrix[j * size + k];
      matrix[i * size + j] = i === j ? Math.sqrt(pivotOf(rest, i)) : rest / matrix[j * size + j];
    }
  }
  return (right) => substitute(matrix, right);
}

function substitute(matrix: Float64Array, right: Float64Array): Float64Array {
  const size = right.length;
  const x = right.slice();
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) x[i] -= matrix[i * size + j] * x[j];
    x[i] /= matrix[i * size + i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let j = i + 1; j < size; j++) x[i] -= matrix[j * size + i] * x[j];
    x[i] /= matrix[i * size + i];
  }
  return x;
}

export const dot = (a: Float64Array, b: Float64Array): number =>
  a.reduce((total, value, at) => total + value * b[at], 0);

export const plus = (a: Float64Array, factor: number, b: Float64Array): Float64Array =>
  a.map((value, at) => value + factor * b[at]);
