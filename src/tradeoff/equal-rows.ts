import type { Codes, Variable } from '../table/variable';
import type { Grouping } from './grouping';

const ROWS_PER_CHECKPOINT = 8192;

/**
 * The cells of all the features together. Hashing whole rows takes one look-up for each row, where splitting
 * by one feature after another takes one for each value.
 */
export function groupEqualRows(features: Variable[], rows: number, checkpoint: () => void): Grouping {
  const columns = features.map(({ codes }) => codes);
  const hashes = new Int32Array(rows);
  for (const codes of columns) {
    checkpoint();
    mixIn(hashes, codes);
  }

  // Each slot holds 1 + the first row of a cell, or 0. At most half of them are used.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows + 2)));
  const cellOf = new Uint32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_PER_CHECKPOINT === 0) checkpoint();
    const first = firstEqualRow(row, columns, hashes, slots);
    cellOf[row] = first === row ? count++ : cellOf[first];
  }
  return { count, cellOf };
}

function mixIn(hashes: Int32Array, codes: Codes): void {
  for (let row = 0; row < hashes.length; row++) {
    const mixed = Math.imul(hashes[row] + codes[row] + 1, 0x9e3779b1);
    hashes[row] = mixed ^ (mixed >>> 15);
  }
}

function firstEqualRow(row: number, columns: Codes[], hashes: Int32Array, slots: Int32Array): number {
  const mask = slots.length - 1;
  let slot = hashes[row] & mask;
  for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
    const other = slots[slot] - 1;
    if (hashes[other] === hashes[row] && areEqual(columns, row, other)) return other;
  }
  slots[slot] = row + 1;
  return row;
}

function areEqual(columns: Codes[], a: number, b: number): boolean {
  for (let i = 0; i < columns.length; i++) if (columns[i][a] !== columns[i][b]) return false;
  return true;
}
