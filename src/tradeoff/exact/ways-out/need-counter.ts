import type { Sample } from '../../../table/values/variable';
import type { Checkpoint } from '../budget';
import { type CellBuffer, type Cells, extremes, Refiner } from '../cells';
import { compareFractions } from '../count-fractions';
import { firstRows } from '../partition';
import type { FeatureSet } from '../results';

/** Counts the people who need a set: those for whom every proper subset gives a strictly lower Φ. */
export class NeedCounter {
  private readonly refiner: Refiner;
  private readonly buffer: CellBuffer;

  constructor(sample: Sample, checkpoint: Checkpoint) {
    this.refiner = new Refiner(sample, checkpoint);
    this.buffer = this.refiner.allocate();
  }

  /** Exact if it is `atLeast` or more, and otherwise only known to be less. `known` subsets are tried first. */
  count(set: FeatureSet, cells: Cells, atLeast = 1, known: readonly Cells[] = []): number {
    const { top, size } = cells;
    const rows = firstRows(cells);
    const needing = new Uint8Array(cells.count).fill(1);

    const peopleLeftAfter = (subset: Cells): number => {
      let people = 0;
      for (let cell = 0; cell < cells.count; cell++) {
        if (!needing[cell]) continue;
        const wider = subset.cellOf[rows[cell]];
        if (compareFractions(top[cell], size[cell], subset.top[wider], subset.size[wider]) <= 0)
          needing[cell] = 0;
        else people += size[cell];
      }
      return people;
    };

    let people = 0;
    for (const subset of known) if (peopleLeftAfter(subset) < atLeast) return 0;
    for (let kept = set.length - 1; kept >= 0; kept--) {
      for (const subset of subsetsOfSize(set, kept)) {
        people = peopleLeftAfter(this.refiner.cellsOf(subset, this.buffer));
        if (people < atLeast) return 0;
      }
      if (areAllAtHighest(cells, needing)) break;
    }
    return people;
  }
}

/**
 * A subset matches the highest Φ only in a cell whose parts all have that Φ for one label, and then so does
 * every set in between. So for people at the highest Φ, the subsets that lack one feature settle the matter.
 */
function areAllAtHighest(cells: Cells, chosen: Uint8Array): boolean {
  const { top, size } = cells;
  const { highest } = extremes(cells);
  return chosen.every(
    (isChosen, cell) =>
      !isChosen || compareFractions(top[cell], size[cell], top[highest], size[highest]) === 0,
  );
}

function* subsetsOfSize(set: FeatureSet, size: number): Generator<FeatureSet> {
  if (size === 0) yield [];
  else {
    for (let last = size - 1; last < set.length; last++) {
      for (const rest of subsetsOfSize(set.slice(0, last), size - 1)) yield [...rest, set[last]];
    }
  }
}
