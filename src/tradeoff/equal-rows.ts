import type { Codes, Variable } from '../table/variable';
import type { Grouping } from './grouping';

const ROWS_PER_CHECKPOINT = 8192;

/**
 * The cells of all the features together. Each row's codes are packed into a few words, which take one
 * look-up; splitting by one feature after another would take one for each value.
 */
export function groupEqualRows(features: Variable[], rows: number, checkpoint: () => void): Grouping {
  const { keys, words } = packRows(features, rows, checkpoint);
  // Each slot holds 1 + the first row of a cell, or 0. At most half of them are used.
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows + 2)));
  const cellOf = new Uint32Array(rows);
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_PER_CHECKPOINT === 0) checkpoint();
    const first = firstEqualRow(row, keys, words, slots);
    cellOf[row] = first === row ? count++ : cellOf[first];
  }
  return { count, cellOf };
}

function packRows(
  features: Variable[],
  rows: number,
  checkpoint: () => void,
): { keys: Int32Array; words: number } {
  let [word, used] = [0, 0];
  const places = features.map(({ categories }) => {
    const bits = 32 - Math.clz32(categories.length - 1);
    if (used + bits > 32) [word, used] = [word + 1, 0];
    used += bits;
    return { word, shift: used - bits };
  });
  const words = word + 1;
  const keys = new Int32Array(rows * words);
  features.forEach(({ codes }, at) => {
    checkpoint();
    packColumn(codes, keys, words, places[at].word, places[at].shift);
  });
  return { keys, words };
}

function packColumn(codes: Codes, keys: Int32Array, words: number, word: number, shift: number): void {
  for (let row = 0, at = word; row < codes.length; row++, at += words) keys[at] |= codes[row] << shift;
}

function firstEqualRow(row: number, keys: Int32Array, words: number, slots: Int32Array): number {
  const own = row * words;
  let hash = 0;
  for (let word = 0; word < words; word++) {
    hash = Math.imul(hash ^ keys[own + word], 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  }
  const mask = slots.length - 1;
  let slot = (hash ^ (hash >>> 15)) & mask;
  for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
    const other = (slots[slot] - 1) * words;
    let word = 0;
    while (word < words && keys[other + word] === keys[own + word]) word++;
    if (word === words) return slots[slot] - 1;
  }
  slots[slot] = row + 1;
  return row;
}
