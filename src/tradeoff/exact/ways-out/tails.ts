import type { Checkpoint } from '../budget';
import type { Sample, Variable } from '../../../table/values/variable';
import { Refiner, type CellBuffer, type Cells } from '../cells';
import { type Partition, split, splitSteps } from '../partition';

/** Adds any suffix of a list of features to a set in one split, by joining each suffix into one variable. */
export class SuffixRefiner {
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
