import type { Codes, Variable } from '../table/variable';

/** Rows split into cells, which are numbered by first appearance. */
export interface Grouping {
  count: number;
  /** The cell of each row. */
  cellOf: Uint32Array;
}

/** Group g holds `rows[start[g]]` up to, but not including, `rows[start[g + 1]]`. */
export interface Members {
  start: Uint32Array;
  rows: Uint32Array;
}

/** Lists the rows of each group in order: all of them, or only those given. */
export function membersOf(groupOf: Codes, groups: number, only?: Uint32Array): Members {
  const rows = new Uint32Array((only ?? groupOf).length);
  const start = new Uint32Array(groups + 1);
  countMembers(groupOf, only, rows.length, start);
  for (let group = 1; group <= groups; group++) start[group] += start[group - 1];
  placeMembers(groupOf, only, start, rows);
  return { start, rows };
}

function countMembers(
  groupOf: Codes,
  only: Uint32Array | undefined,
  length: number,
  counts: Uint32Array,
): void {
  for (let i = 0; i < length; i++) counts[groupOf[only ? only[i] : i]]++;
}

/** Fills each group from its end, which leaves `ends` holding the starts. */
function placeMembers(
  groupOf: Codes,
  only: Uint32Array | undefined,
  ends: Uint32Array,
  rows: Uint32Array,
): void {
  for (let i = rows.length - 1; i >= 0; i--) {
    const row = only ? only[i] : i;
    rows[--ends[groupOf[row]]] = row;
  }
}

export function firstRows({ count, cellOf }: Grouping): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0, cell = 0; cell < count; row++) if (cellOf[row] === cell) rows[cell++] = row;
  return rows;
}

const EMPTY = -1;

/** Splits cells by a variable, in time and space that depend on the number of rows alone. */
export class Splitter {
  /** The new cell of each (old cell, category) pair. At most half full, and a power of two long. */
  private readonly slots: Int32Array;
  private readonly parentOf: Uint32Array;
  private readonly codeOf: Uint32Array;

  constructor(rows: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * rows + 2)));
    this.parentOf = new Uint32Array(rows);
    this.codeOf = new Uint32Array(rows);
  }

  /** `into` may be the parent's own `cellOf`. */
  split(parent: Grouping, variable: Variable, into: Uint32Array): Grouping {
    const everyPairHasSlot = parent.count * variable.categories.length <= this.slots.length;
    const count = everyPairHasSlot
      ? this.splitByIndex(parent, variable, into)
      : this.splitByHash(parent, variable, into);
    return { count, cellOf: into };
  }

  private splitByIndex(parent: Grouping, { codes, categories }: Variable, into: Uint32Array): number {
    const { cellOf } = parent;
    const width = categories.length;
    const slots = this.slots.fill(EMPTY, 0, parent.count * width);
    let count = 0;
    for (let row = 0; row < cellOf.length; row++) {
      const slot = cellOf[row] * width + codes[row];
      if (slots[slot] === EMPTY) slots[slot] = count++;
      into[row] = slots[slot];
    }
    return count;
  }

  private splitByHash({ cellOf }: Grouping, { codes }: Variable, into: Uint32Array): number {
    const { parentOf, codeOf } = this;
    const slots = this.slots.fill(EMPTY);
    const mask = slots.length - 1;
    let count = 0;
    for (let row = 0; row < cellOf.length; row++) {
      const parent = cellOf[row];
      const code = codes[row];
      let slot = hash(parent, code) & mask;
      let cell = slots[slot];
      while (cell !== EMPTY && (parentOf[cell] !== parent || codeOf[cell] !== code)) {
        slot = (slot + 1) & mask;
        cell = slots[slot];
      }
      if (cell === EMPTY) {
        cell = slots[slot] = count++;
        parentOf[cell] = parent;
        codeOf[cell] = code;
      }
      into[row] = cell;
    }
    return count;
  }
}

function hash(a: number, b: number): number {
  const mixed = Math.imul(Math.imul(a, 0x9e3779b1) ^ b, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}
