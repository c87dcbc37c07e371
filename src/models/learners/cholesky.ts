/** Rounding can push a pivot of a nearly singular matrix to zero or below. */
const LEAST_PIVOT = 1e-12;

/** The way to solve A x = b for a positive definite A, given by rows. Only its lower triangle is read, and it is overwritten. */
export function choleskySolver(matrix: Float64Array, size: number): (right: Float64Array) => Float64Array {
  factor(matrix, size);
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

function factor(matrix: Float64Array, size: number): void {
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = matrix[i * size + j];
      for (let k = 0; k < j; k++) rest -= matrix[i * size + k] * matrix[j * size + k];
      matrix[i * size + j] = i === j ? Math.sqrt(Math.max(rest, LEAST_PIVOT)) : rest / matrix[j * size + j];
    }
  }
}
