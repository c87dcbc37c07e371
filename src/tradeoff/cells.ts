import type { Sample } from '../table/variable';
import { compareFractions, fractionText } from './fraction';
import { membersOf, Splitter, type Grouping, type Members } from './grouping';
import type { FractionText } from './verification';

/** The cells of a feature set. The predictive power Φ in a cell is `top / size`. */
export interface Cells extends Grouping {
  /** The people in each cell. */
  size: Float64Array;
  /** The people in each cell who have its commonest label. */
  top: Float64Array;
}

/** Room for the cells of any one set. Cells that were written to a buffer last until its next use. */
export type CellBuffer = Omit<Cells, 'count'>;

export interface Summary {
  cells: number;
  lowest: FractionText;
  mean: FractionText;
  highest: FractionText;
  /** The share of people who are alone in their cell. */
  alone: number;
}

/** Finds the cells of many sets of one sample. A set is a list of indices into `sample.features`. */
export class Refiner {
  private readonly rows: number;
  private readonly weights: Float64Array;
  private readonly byLabel: Members;
  private readonly splitter: Splitter;
  private readonly lastLabel: Int32Array;
  private readonly withLastLabel: Float64Array;

  /** `checkpoint` is called before each split, and may throw to stop the work. */
  constructor(
    private readonly sample: Sample,
    private readonly checkpoint: () => void = () => {},
  ) {
    const { label, weights } = sample;
    this.rows = label.codes.length;
    this.weights = weights ?? new Float64Array(this.rows).fill(1);
    this.byLabel = membersOf(label.codes, label.categories.length);
    this.splitter = new Splitter(this.rows);
    this.lastLabel = new Int32Array(this.rows);
    this.withLastLabel = new Float64Array(this.rows);
  }

  allocate(): CellBuffer {
    const { rows } = this;
    return { cellOf: new Uint32Array(rows), size: new Float64Array(rows), top: new Float64Array(rows) };
  }

  cellsOf(set: Iterable<number>, into = this.allocate()): Cells {
    let grouping: Grouping = { count: Math.min(1, this.rows), cellOf: into.cellOf.fill(0) };
    for (const feature of set) {
      if (grouping.count === this.rows) break;
      grouping = this.split(grouping, feature, into);
    }
    return this.tally(grouping, into);
  }

  /** The cells of the parent's set with one more feature. `into` may be the parent's own buffer. */
  refine(parent: Grouping, feature: number, into = this.allocate()): Cells {
    return this.tally(this.split(parent, feature, into), into);
  }

  /** Taking one label at a time, a cell needs one running count, however many labels there are. */
  tally({ count, cellOf }: Grouping, into = this.allocate()): Cells {
    const size = into.size.subarray(0, count).fill(0);
    const top = into.top.subarray(0, count).fill(0);
    const cells = { count, cellOf, size, top };
    const { start } = this.byLabel;
    this.lastLabel.fill(-1, 0, count);
    for (let label = 0; label + 1 < start.length; label++)
      this.tallyLabel(cells, label, start[label], start[label + 1]);
    return cells;
  }

  /** A loop alone in its function is compiled once. With code after it that has yet to run, it is thrown away. */
  private tallyLabel({ cellOf, size, top }: Cells, label: number, from: number, to: number): void {
    const { weights, lastLabel, withLastLabel } = this;
    const { rows } = this.byLabel;
    for (let i = from; i < to; i++) {
      const cell = cellOf[rows[i]];
      const weight = weights[rows[i]];
      const people = lastLabel[cell] === label ? withLastLabel[cell] + weight : weight;
      lastLabel[cell] = label;
      withLastLabel[cell] = people;
      size[cell] += weight;
      if (people > top[cell]) top[cell] = people;
    }
  }

  private split(parent: Grouping, feature: number, into: CellBuffer): Grouping {
    this.checkpoint();
    return this.splitter.split(parent, this.sample.features[feature], into.cellOf);
  }
}

export function cellsOf(sample: Sample, set: number[]): Cells {
  return new Refiner(sample).cellsOf(set);
}

export function phiText({ top, size }: Cells, cell: number): FractionText {
  return fractionText(top[cell], size[cell]);
}

/** The first cell with the lowest Φ and the first with the highest: one and the same when Φ is level. */
export function extremes({ count, top, size }: Cells): { lowest: number; highest: number } {
  let lowest = 0;
  let highest = 0;
  for (let cell = 1; cell < count; cell++) {
    if (compareFractions(top[cell], size[cell], top[lowest], size[lowest]) < 0) lowest = cell;
    else if (compareFractions(top[cell], size[cell], top[highest], size[highest]) > 0) highest = cell;
  }
  return { lowest, highest };
}

export function hasDistinguishableRow({ count, top, size }: Cells): boolean {
  for (let cell = 0; cell < count; cell++) if (top[cell] === size[cell]) return true;
  return false;
}

/** Acc(S), the mean of Φ over people, is `correct / people`. */
export function accuracy({ count, top, size }: Cells): { correct: number; people: number } {
  let correct = 0;
  let people = 0;
  for (let cell = 0; cell < count; cell++) {
    correct += top[cell];
    people += size[cell];
  }
  return { correct, people };
}

/** The sample must have at least one row. */
export function summarize(cells: Cells): Summary {
  const { lowest, highest } = extremes(cells);
  const { correct, people } = accuracy(cells);
  return {
    cells: cells.count,
    lowest: phiText(cells, lowest),
    mean: fractionText(correct, people),
    highest: phiText(cells, highest),
    alone: cells.size.reduce((alone, size) => (size === 1 ? alone + 1 : alone), 0) / people,
  };
}
