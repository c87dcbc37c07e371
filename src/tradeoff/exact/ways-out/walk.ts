import type { Sample, Variable } from '../../../table/values/variable';
import type { Checkpoint } from '../budget';
import { accuracy, type CellBuffer, type Cells, extremes, Refiner } from '../cells';
import { type Fraction, fraction } from '../fraction';
import { firstRows, type Partition, split, splitSteps } from '../partition';
import type { FeatureSet } from '../results';
import { sizeLimits } from '../sets';

export const MOST_SETS_LISTED = 10;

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

type Offer = (set: FeatureSet, cells: Cells) => void;

/** Offers the sets that are cheap to find and likely to be good, some of them far too large for a walk to reach. */
class Greedy {
  private readonly refiner: Refiner;

  constructor(
    private readonly sample: Sample,
    private readonly checkpoint: Checkpoint,
    private readonly offer: Offer,
  ) {
    this.refiner = new Refiner(sample, checkpoint);
  }

  /** Returns all the features, those that do best alone first. */
  seed(): number[] {
    const all = [...this.sample.features.keys()];
    const ranked = this.rankAdditions([], all);
    const mostCorrect = accuracy(this.refiner.cellsOf(ranked)).correct;
    this.shrink([...ranked].reverse(), mostCorrect);
    this.shrink(this.grow(ranked, mostCorrect).reverse(), mostCorrect);
    return ranked;
  }

  /** Of two equally accurate additions, the one with more cells leaves less for later ones to separate. */
  private rankAdditions(set: number[], additions: number[]): number[] {
    const parent = this.refiner.cellsOf(set);
    const buffer = this.refiner.allocate();
    return additions
      .map((feature) => {
        const cells = this.refiner.refine(parent, feature, buffer);
        this.offer(inFileOrder([...set, feature]), cells);
        return { feature, correct: accuracy(cells).correct, count: cells.count };
      })
      .sort((a, b) => b.correct - a.correct || b.count - a.count)
      .map(({ feature }) => feature);
  }

  private grow(ranked: number[], mostCorrect: number): number[] {
    const set = ranked.slice(0, 1);
    let rest = ranked.slice(1);
    while (accuracy(this.refiner.cellsOf(set)).correct < mostCorrect) {
      const [best, ...others] = this.rankAdditions(set, rest);
      set.push(best);
      rest = others;
    }
    return set;
  }

  /** Drops each feature in turn if no accuracy is lost. Such a drop never widens the range of Φ. */
  private shrink(features: number[], mostCorrect: number): void {
    const suffixes = new SuffixRefiner(this.sample, features, this.checkpoint);
    const buffer = this.refiner.allocate();
    const kept: number[] = [];
    let cells = this.refiner.cellsOf(kept, buffer);
    features.forEach((feature, at) => {
      if (accuracy(suffixes.addedTo(cells, at + 1)).correct === mostCorrect) return;
      kept.push(feature);
      cells = this.refiner.refine(cells, feature, buffer);
    });
    if (kept.length > 0) this.offer(inFileOrder(kept), cells);
  }
}

/** Adds any suffix of a list of features to a set in one split, by joining each suffix into one variable. */
class SuffixRefiner {
  private readonly refiner: Refiner;
  private readonly buffer: CellBuffer;

  constructor(sample: Sample, list: readonly number[], checkpoint: Checkpoint) {
    const rows = sample.label.codes.length;
    let joined: Partition = { count: 1, cellOf: new Uint32Array(rows) };
    const suffixes = [asVariable(joined)];
    for (const feature of [...list].reverse()) {
      checkpoint(splitSteps(rows));
      const finer = split(joined, sample.features[feature], new Uint32Array(rows));
      // The long suffixes of a wide table all have the same cells, so they share one copy.
      suffixes.unshift(finer.count === joined.count ? suffixes[0] : asVariable(finer));
      joined = finer;
    }
    this.refiner = new Refiner({ ...sample, features: suffixes }, checkpoint);
    this.buffer = this.refiner.allocate();
  }

  /** The cells of the set with the list from `start` on. They last until the next call. */
  addedTo(set: Partition, start: number): Cells {
    return this.refiner.refine(set, start, this.buffer);
  }
}

function asVariable({ count, cellOf }: Partition): Variable {
  return { name: '', categories: new Array<string>(count), codes: cellOf };
}

function phiOf({ top, size }: Cells, cell: number): Fraction {
  return fraction(top[cell], size[cell]);
}

export function lowestPhi(cells: Cells): Fraction {
  return phiOf(cells, extremes(cells).lowest);
}

/** It never falls as features are added. */
export function highestPhi(cells: Cells): Fraction {
  return phiOf(cells, extremes(cells).highest);
}

/**
 * No set between the two has a higher lowest Φ. Its mean Φ within a cell of the base is at most the finest
 * set's, and some row is at or below that mean.
 */
export function ceilingOnLowest(base: Cells, finest: Cells): Fraction {
  const top = new Float64Array(base.count);
  const rows = firstRows(finest);
  for (let cell = 0; cell < finest.count; cell++) top[base.cellOf[rows[cell]]] += finest.top[cell];
  return lowestPhi({ ...base, top });
}

function inFileOrder(features: readonly number[]): FeatureSet {
  return [...features].sort((a, b) => a - b);
}
