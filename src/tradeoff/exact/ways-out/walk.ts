import type { Checkpoint } from '../budget';
import type { Sample } from '../../../table/values/variable';
import type { FeatureSet } from '../answers';
import { Refiner, type CellBuffer, type Cells } from '../cells';
import { sizeLimits } from '../size-limits';
import { Greedy } from './greedy';
import { inFileOrder } from './sets';
import { SuffixRefiner } from './tails';

/** The sets that add one or more of some remaining features to a base set. */
export interface Subtree {
  /** The size of its smallest sets. */
  smallest: number;
  base: Cells;
  /** The cells of its largest set. They cost a split. */
  finest: () => Cells;
}

export interface SetVisitor {
  /** A set may be offered more than once. `known` holds the cells of some proper subsets. No cells outlast the call. */
  offer(set: FeatureSet, cells: Cells, known?: readonly Cells[]): void;
  /** May say no only if no set of the branch would change the answer. */
  wants(branch: Subtree): boolean;
}

const GROWTH = 4;

/**
 * Offers every non-empty set that the visitor may want. Going depth first keeps one set's cells per level in
 * memory, and deepening in passes means that a search cut short has seen all the small sets.
 */
export function walkSets(sample: Sample, checkpoint: Checkpoint, visitor: SetVisitor): void {
  const order = new Greedy(sample, checkpoint, (set, cells) => visitor.offer(set, cells)).seed();
  const refiner = new Refiner(sample, checkpoint);
  const suffixes = new SuffixRefiner(sample, order, checkpoint);
  const buffers: CellBuffer[] = [];
  let covered = 0;

  /** Says whether a wanted branch lies past the limit. */
  const descend = (set: number[], path: Cells[], start: number, limit: number): boolean => {
    const [base] = path;
    const smallest = set.length + 1;
    let hasMore = false;
    for (let at = start; at < order.length; at++) {
      // Each later branch is a part of this one.
      if (!visitor.wants({ smallest, base, finest: () => suffixes.addedTo(base, at) })) break;
      if (smallest > limit) return true;
      const child = [...set, order[at]];
      const cells = refiner.refine(base, order[at], (buffers[set.length] ??= refiner.allocate()));
      if (smallest > covered) visitor.offer(inFileOrder(child), cells, path);
      if (smallest === limit && hasMore) continue;
      if (descend(child, [cells, ...path], at + 1, limit)) hasMore = true;
    }
    return hasMore;
  };

  for (const limit of sizeLimits(order.length, GROWTH, 1)) {
    if (!descend([], [refiner.cellsOf([])], 0, limit)) return;
    covered = limit;
  }
}
