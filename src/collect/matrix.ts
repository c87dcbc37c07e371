export type Matrix = number[][];

/** The matrices here hold chances, so a pivot this small is rounding. */
const LEAST_PIVOT = 1e-10;

export function matrixOf(size: number, entry: (row: number, column: number) => number): Matrix {
  return Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, at) => entry(row, at)));
}

export function transposed(matrix: Matrix): Matrix {
  return matrixOf(matrix.length, (row, column) => matrix[column][row]);
}

/** Gauss-Jordan elimination with partial pivoting. A singular matrix has none. */
export function inverseOf(matrix: Matrix): Matrix | undefined {
  const size = matrix.length;
  const rows = matrix.map((row, i) => [...row, ...row.map((_, j) => Number(i === j))]);
  for (let i = 0; i < size; i++) {
    let best = i;
    for (let j = i + 1; j < size; j++) if (Math.abs(rows[j][i]) > Math.abs(rows[best][i])) best = j;
    const [chosen, pivot] = [rows[best], rows[best][i]];
    if (!(Math.abs(pivot) > LEAST_PIVOT)) return undefined;
    rows[best] = rows[i];
    rows[i] = chosen.map((value) => value / pivot);
    for (let j = 0; j < size; j++) {
      const times = rows[j][i];
      if (j !== i && times !== 0) rows[j] = rows[j].map((value, at) => value - times * rows[i][at]);
    }
  }
  return rows.map((row) => row.slice(size));
}
