import type { Checkpoint } from '../budget';
import type { Sample } from '../../../table/values/variable';
import type { FeatureSet } from '../answers';
import { accuracy, Refiner, type Cells } from '../cells';
import { inFileOrder } from './sets';
import { SuffixRefiner } from './tails';

type Offer = (set: FeatureSet, cells: Cells) => void;

/** Offers the sets that are cheap to find and likely to be good, some of them far too large for a walk to reach. */
export class Greedy {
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
