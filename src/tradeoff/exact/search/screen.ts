import type { Sample } from '../../../table/values/variable';
import type { Checkpoint } from '../budget';
import type { CellBuffer, Refiner } from '../cells';
import { firstRows, type Partition } from '../partition';
import type { Branch } from './frontier';
import { closePairs, MASK_BITS, Separator } from './separator';

/** Judges branches in which only γ = 1 is left, without examining any of their sets. */
export class PerfectScreen {
  private separator?: Separator;
  private buffer?: CellBuffer;

  constructor(
    private readonly sample: Sample,
    private readonly refiner: Refiner,
    private readonly checkpoint: Checkpoint,
  ) {}

  /** Undefined if the branch holds no witness with γ = 1. Otherwise, any extensions worth taking first. */
  leads(branch: Branch): number[] | undefined {
    const { sample, checkpoint } = this;
    if (sample.label.categories.length === 2 && branch.extensions.every(this.isTwoValued))
      return this.parityFits(branch) ? [] : undefined;
    if (sample.features.length > MASK_BITS) return [];
    this.separator ??= new Separator(closePairs(sample, checkpoint), checkpoint);
    return this.separator.separate(branch);
  }

  private parityFits({ set, extensions }: Branch): boolean {
    this.buffer ??= this.refiner.allocate();
    const manyValued = set.filter((feature) => !this.isTwoValued(feature));
    const cells = this.refiner.cellsOf(manyValued, this.buffer);
    return someParityFits(this.sample, cells, set.filter(this.isTwoValued), extensions, this.checkpoint);
  }

  private readonly isTwoValued = (feature: number): boolean =>
    this.sample.features[feature].categories.length === 2;
}

// The doubling rule at its sharpest. In a witness with γ = 1, the neighbour of a cell has another label.
// With two labels, flipping a two-valued feature therefore flips the label: wherever the witness's other
// features agree, the label is the parity of its two-valued features, or the opposite.

/**
 * Whether, inside every cell, the label follows the parity of all the taken features and some of the
 * extensions. All of these must be two-valued. Each row, set against the first of its cell, is one linear
 * equation modulo 2; Gaussian elimination looks for a contradiction.
 */
function someParityFits(
  { features, label }: Sample,
  cells: Partition,
  taken: number[],
  extensions: Uint32Array,
  checkpoint: Checkpoint,
): boolean {
  const columns = [...Array.from(extensions, (feature) => features[feature].codes), label.codes];
  const rightSide = extensions.length;
  const first = firstRows(cells);
  const equation = new Int32Array(Math.ceil(columns.length / 32));
  const startingAt = new Array<Int32Array | undefined>(columns.length);
  for (let row = 0; row < cells.cellOf.length; row++) {
    if (row % 64 === 0) checkpoint(64 * columns.length);
    const other = first[cells.cellOf[row]];
    equation.fill(0);
    for (let i = 0; i < columns.length; i++) equation[i >> 5] |= (columns[i][row] ^ columns[i][other]) << i;
    for (const feature of taken) {
      const { codes } = features[feature];
      equation[rightSide >> 5] ^= (codes[row] ^ codes[other]) << rightSide;
    }
    const lead = eliminate(equation, startingAt);
    if (lead === rightSide) return false;
    if (lead !== undefined) startingAt[lead] = equation.slice();
  }
  return true;
}

/** Returns the first column that the known equations cannot clear. */
function eliminate(equation: Int32Array, startingAt: (Int32Array | undefined)[]): number | undefined {
  for (let word = 0; word < equation.length; word++) {
    while (equation[word] !== 0) {
      const lead = 32 * word + 31 - Math.clz32(equation[word] & -equation[word]);
      const known = startingAt[lead];
      if (!known) return lead;
      for (let i = word; i < equation.length; i++) equation[i] ^= known[i];
    }
  }
  return undefined;
}
