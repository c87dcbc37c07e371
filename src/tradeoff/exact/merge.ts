import { cached } from '../../common/cache';
import type { Sample, Variable } from '../../table/values/variable';
import type { Checkpoint } from './budget';
import { commonDivisor } from './count-fractions';
import { firstRows, type Partition, pick, restrict, split, splitAtOnce } from './partition';

/** A smaller sample with the same Φ under every set. */
export interface Merged {
  sample: Sample;
  /** For each row, the first of the original rows that it stands for. */
  origin: Uint32Array;
  /** The real people in one unit of weight. */
  divisor: number;
  /** The cells of all the features together. Rows that differ only in label share one. */
  finest: Partition;
  /** Which of those cells each original row is in. */
  finestOfOriginal: Uint32Array;
}

/** Merges equal rows into counts, and divides the counts by their common divisor. Like reading, it is not counted as work. */
export function mergeEqualRows(sample: Sample, checkpoint: Checkpoint): Merged {
  const rows = sample.label.codes.length;
  const finest = splitAtOnce(sample.features, new Uint32Array(rows), () => checkpoint(0));
  const equal = split(finest, sample.label, new Uint32Array(rows));
  const origin = firstRows(equal);

  const people = peopleIn(equal, sample.counts);
  const divisor = commonDivisor(people);

  const shorten = (variable: Variable) => {
    checkpoint(0);
    return equal.count === rows ? variable : restrict(variable, origin);
  };
  return {
    sample: {
      features: sample.features.map(shorten),
      label: shorten(sample.label),
      counts: divisor === 1 ? people : people.map((count) => count / divisor),
    },
    origin,
    divisor,
    finestOfOriginal: finest.cellOf,
    finest: { count: finest.count, cellOf: pick(finest.cellOf, origin, new Uint32Array(equal.count)) },
  };
}

/** One merge for all the searches of a sample. */
export function sharedMerge(sample: Sample, checkpoint: Checkpoint): Merged {
  return cached(sample, 'merged', '', () => mergeEqualRows(sample, checkpoint));
}

function peopleIn({ count, cellOf }: Partition, counts?: Float64Array): Float64Array {
  const people = new Float64Array(count);
  for (let row = 0; row < cellOf.length; row++) people[cellOf[row]] += counts ? counts[row] : 1;
  return people;
}
