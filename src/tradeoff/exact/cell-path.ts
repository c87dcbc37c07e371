import type { CellBuffer, Cells, Refiner } from './cells';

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
