import type { Sample } from '../../table/values/variable';
import type { Checkpoint } from './budget';
import { compareFractions, fractionText } from './count-fractions';
import { membersOf, type Partition, split, splitByAll, splitSteps, workspaceFor } from './partition';
import type { FractionText } from './results';

/** The cells of a feature set. The predictive power Φ in a cell is `top / size`. */
export interface Cells extends Partition {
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
  private readonly counts: Float64Array;
  private byLabel?: Uint32Array;

  /** `checkpoint` is called before each split, and may throw to stop the work. */
  constructor(
    private readonly sample: Sample,
    private readonly checkpoint: Checkpoint = () => {},
  ) {
    const { label, counts } = sample;
    this.rows = label.codes.length;
    this.counts = counts ?? new Float64Array(this.rows).fill(1);
  }

  allocate(): CellBuffer {
    const { rows } = this;
    return { cellOf: new Uint32Array(rows), size: new Float64Array(rows), top: new Float64Array(rows) };
  }

  cellsOf(set: Iterable<number>, into = this.allocate()): Cells {
    const variables = Array.from(set, (feature) => this.sample.features[feature]);
    return this.tally(splitByAll(variables, into.cellOf, this.checkpoint), into);
  }

  /** The cells of the parent's set with one more feature. `into` may be the parent's own buffer. */
  refine(parent: Partition, feature: number, into = this.allocate()): Cells {
    this.checkpoint(splitSteps(this.rows));
    return this.tally(split(parent, this.sample.features[feature], into.cellOf), into);
  }

  tally(partition: Partition, into = this.allocate()): Cells {
    const { count } = partition;
    const { label } = this.sample;
    const kinds = label.categories.length;
    const isSmall = count * kinds <= this.rows;
    // Sorting uses the workspace too, so it comes first.
    if (!isSmall) this.byLabel ??= membersOf(label.codes, kinds).rows;
    const { loops, integers, floats } = workspaceFor(this.rows);
    const [cellOf, labels, byLabel, lastLabel] = integers;
    const [counts, size, top, spare] = floats;
    cellOf.set(partition.cellOf);
    labels.set(label.codes);
    counts.set(this.counts);
    const shared = [
      this.rows,
      cellOf.byteOffset,
      labels.byteOffset,
      counts.byteOffset,
      count,
      size.byteOffset,
      top.byteOffset,
    ];
    if (isSmall) loops.tallyByIndex(...shared, kinds, spare.byteOffset);
    else {
      byLabel.set(this.byLabel!);
      loops.tallyByLabel(...shared, byLabel.byteOffset, lastLabel.byteOffset, spare.byteOffset);
    }
    into.size.set(size.subarray(0, count));
    into.top.set(top.subarray(0, count));
    return {
      count,
      cellOf: partition.cellOf,
      size: into.size.subarray(0, count),
      top: into.top.subarray(0, count),
    };
  }
}

export function cellsOf(sample: Sample, set: number[]): Cells {
  return new Refiner(sample).cellsOf(set);
}

export function phiText({ top, size }: Pick<Cells, 'top' | 'size'>, cell: number): FractionText {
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
export function accuracy({ top, size }: Cells): { correct: number; people: number } {
  return { correct: sum(top), people: sum(size) };
}

/** A loop alone in its function is compiled once. With code after it that has yet to run, it is thrown away. */
function sum(counts: Float64Array): number {
  let total = 0;
  for (let at = 0; at < counts.length; at++) total += counts[at];
  return total;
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

/** Keeps the cells of every prefix of the last set asked for, so that its sibling costs one refinement. */
export class CellPath {
  private readonly features: number[] = [];
  private readonly prefixes: Cells[];
  private readonly buffers: CellBuffer[] = [];

  constructor(private readonly refiner: Refiner) {
    this.prefixes = [refiner.cellsOf([])];
  }

  /** The cells last until a set is asked for that is neither a prefix nor an extension of this one. */
  cellsOf(set: readonly number[]): Cells {
    const { features, prefixes, buffers, refiner } = this;
    for (let depth = 0; depth < set.length; depth++) {
      if (features[depth] === set[depth]) continue;
      features.length = depth;
      buffers[depth] ??= refiner.allocate();
      prefixes[depth + 1] = refiner.refine(prefixes[depth], set[depth], buffers[depth]);
      features.push(set[depth]);
    }
    return prefixes[set.length];
  }
}
