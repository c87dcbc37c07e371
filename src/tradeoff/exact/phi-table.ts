import { cached } from '../../common/cache';
import type { Sample } from '../../table/values/variable';
import { type Cells, cellsOf, summarize, type Summary } from './cells';
import { compareFractions } from './count-fractions';
import { membersOf } from './partition';

export type CellKey = 'phi' | 'size';

/** One feature set's cells, with the orders in which a panel pages through them. */
export class PhiTable {
  readonly cells: Cells;
  readonly summary: Summary;

  constructor(
    private readonly sample: Sample,
    set: number[],
  ) {
    this.cells = cellsOf(sample, set);
    this.summary = summarize(this.cells);
  }

  /** Cells in order of their key; ties stay in the file's order. */
  cellOrder(key: CellKey, descending: boolean): Uint32Array {
    return cached(this, `cells by ${key}, ${descending}`, '', () => {
      const { count, top, size } = this.cells;
      const compare =
        key === 'size'
          ? (a: number, b: number) => size[a] - size[b]
          : (a: number, b: number) => compareFractions(top[a], size[a], top[b], size[b]);
      const sign = descending ? -1 : 1;
      return Uint32Array.from(
        Array.from({ length: count }, (_, cell) => cell).sort((a, b) => sign * compare(a, b)),
      );
    });
  }

  /** Rows in order of Φ, with each cell's rows together. */
  rowOrder(descending: boolean): Uint32Array {
    return cached(this, `rows, ${descending}`, '', () => {
      const { count, cellOf } = this.cells;
      const rank = new Uint32Array(count);
      this.cellOrder('phi', descending).forEach((cell, at) => (rank[cell] = at));
      return membersOf(
        cellOf.map((cell) => rank[cell]),
        count,
      ).rows;
    });
  }

  /** For each of some cells, its first row and its people by label. */
  contents(some: number[]): { firstRow: number; byLabel: Map<number, number> }[] {
    const { label, counts } = this.sample;
    const { count, cellOf } = this.cells;
    const position = new Int32Array(count).fill(-1);
    some.forEach((cell, at) => (position[cell] = at));
    const contents = some.map(() => ({ firstRow: -1, byLabel: new Map<number, number>() }));
    for (let row = 0; row < cellOf.length; row++) {
      if (position[cellOf[row]] < 0) continue;
      const cell = contents[position[cellOf[row]]];
      if (cell.firstRow < 0) cell.firstRow = row;
      cell.byLabel.set(label.codes[row], (cell.byLabel.get(label.codes[row]) ?? 0) + (counts?.[row] ?? 1));
    }
    return contents;
  }
}
