import type { Column } from './column';

/** By which a model's file knows the table that it was trained on. */
export interface Checksum {
  columns: string[];
  value: number;
}

/** One step of FNV-1a. */
const mixed = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x01000193);

/**
 * It tells a table from others, and is too short to vouch for one. The rows may come in any order, unless it is `inOrder`:
 * a plain sum over a few values could be solved for how many people hold each.
 */
export function checksumOf(columns: Column[], count?: Column, inOrder = false): number {
  const all = [...columns, ...(count ? [count] : [])].map((column) => column.written());
  const rows = new Int32Array(all[0].column.codes.length);
  if (inOrder) for (let row = 0; row < rows.length; row++) rows[row] = mixed(1, row);
  for (const { values, categoryOf, column } of all) {
    const hashes = values.map((value) =>
      [...value].reduce((hash, letter) => mixed(hash, letter.codePointAt(0)!), 1),
    );
    for (let row = 0; row < rows.length; row++)
      rows[row] = mixed(rows[row] ^ (rows[row] >>> 15), hashes[categoryOf[column.codes[row]]]);
  }
  return rows.reduce((total, hash) => (total + (hash ^ (hash >>> 15))) >>> 0, 0);
}

/** Whether these columns are all there, and hold the rows that gave a checksum its value. */
export const matchesChecksum = (value: number, columns: Column[], count?: Column, inOrder = false): boolean =>
  columns.length > 0 &&
  columns.every((column) => column?.isLoaded) &&
  checksumOf(columns, count, inOrder) === value;
