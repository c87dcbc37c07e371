import type { Matrix } from '../../collect/matrix';

/** A square matrix with one value on its diagonal and another everywhere else. */
interface Uniform {
  size: number;
  diagonal: number;
  elsewhere: number;
}

interface Dense {
  size: number;
  rows: Matrix;
}

export type Factor = Uniform | Dense;

export const dense = (rows: Matrix): Factor => ({ size: rows.length, rows });

/** One entry of the factors' Kronecker product. The last factor's index changes fastest. */
export function entry(factors: Factor[], row: number, column: number): number {
  let product = 1;
  for (let i = factors.length - 1; i >= 0; i--) {
    const factor = factors[i];
    const { size } = factor;
    if ('rows' in factor) product *= factor.rows[row % size][column % size];
    else product *= row % size === column % size ? factor.diagonal : factor.elsewhere;
    row = Math.floor(row / size);
    column = Math.floor(column / size);
  }
  return product;
}

/** What is left when terms cancel to within this share of their size is rounding, not people. */
const ROUNDING = 1e-14;

/** The Kronecker product times a vector, one factor at a time, so in linear time where they are uniform. */
export function multiply(factors: Factor[], vector: Float64Array): Float64Array {
  const result = vector.slice();
  let stride = vector.length;
  for (const factor of factors) {
    const block = stride;
    stride /= factor.size;
    for (let start = 0; start < result.length; start += block) {
      for (let first = start; first < start + stride; first++) {
        if ('rows' in factor) multiplyDense(factor, result, first, stride);
        else multiplyUniform(factor, result, first, stride);
      }
    }
  }
  return result;
}

function multiplyUniform(
  { size, diagonal, elsewhere }: Uniform,
  values: Float64Array,
  first: number,
  stride: number,
): void {
  const total = stridedSum(values, first, stride, size);
  for (let at = first; at < first + size * stride; at += stride) {
    const own = diagonal * values[at];
    const value = own + elsewhere * (total - values[at]);
    values[at] = Math.abs(value) < ROUNDING * Math.abs(own) ? 0 : value;
  }
}

function multiplyDense({ rows }: Dense, values: Float64Array, first: number, stride: number): void {
  const products = rows.map((row) =>
    row.reduce((total, entry, at) => total + entry * values[first + at * stride], 0),
  );
  products.forEach((product, at) => (values[first + at * stride] = product));
}

/** M·diag(vector)·Mᵀ, row by row, for the Kronecker product M: in quadratic time rather than cubic. */
export function sandwich(factors: Factor[], vector: Float64Array): Float64Array {
  let result = vector;
  let side = 1;
  for (const factor of factors) {
    result = sandwichFactor(factor, result, side);
    side *= factor.size;
  }
  return result;
}

/** Turns cells [a][b][r][rest] into [a, i][b, j][rest], the sum over r of M[i][r]·M[j][r]·cell. */
function sandwichFactor(factor: Factor, cells: Float64Array, side: number): Float64Array {
  const { size } = factor;
  const result = new Float64Array(cells.length * size);
  const rest = cells.length / (side * side * size);
  for (let pair = 0; pair < side * side; pair++) {
    const a = Math.floor(pair / side);
    const b = pair % side;
    for (let offset = 0; offset < rest; offset++) {
      const first = pair * size * rest + offset;
      const total = stridedSum(cells, first, rest, size);
      for (let i = 0; i < size; i++) {
        const row = ((a * size + i) * side + b) * size;
        for (let j = 0; j < size; j++) {
          if ('rows' in factor) {
            for (let r = 0; r < size; r++)
              result[(row + j) * rest + offset] +=
                factor.rows[i][r] * factor.rows[j][r] * cells[first + r * rest];
            continue;
          }
          const { diagonal, elsewhere } = factor;
          const own = cells[first + i * rest] + (i === j ? 0 : cells[first + j * rest]);
          const weight = diagonal * (i === j ? diagonal : elsewhere);
          result[(row + j) * rest + offset] = weight * own + elsewhere * elsewhere * (total - own);
        }
      }
    }
  }
  return result;
}

function stridedSum(values: Float64Array, first: number, stride: number, count: number): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += values[first + i * stride];
  return total;
}
