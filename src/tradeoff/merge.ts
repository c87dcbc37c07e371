import { allocateCodes, type Sample, type Variable } from '../table/variable';
import { commonDivisor } from './fraction';
import { firstRows, Splitter, type Grouping } from './grouping';

/** A smaller sample with the same Φ under every set. */
export interface Merged {
  sample: Sample;
  /** For each row, the first of the original rows that it stands for. */
  origin: Uint32Array;
  /** The real people in one unit of weight. */
  divisor: number;
  /** The cells of all the features together. Rows that differ only in label share one. */
  finest: Grouping;
}

/** Merges equal rows into counts, and divides the counts by their common divisor. */
export function mergeEqualRows(sample: Sample, checkpoint: () => void): Merged {
  const rows = sample.label.codes.length;
  const splitter = new Splitter(rows);
  let finest: Grouping = { count: 1, cellOf: new Uint32Array(rows) };
  for (const feature of sample.features) {
    if (finest.count === rows) break;
    checkpoint();
    finest = splitter.split(finest, feature, finest.cellOf);
  }
  const equal = splitter.split(finest, sample.label, new Uint32Array(rows));
  const origin = firstRows(equal);

  const counts = new Float64Array(equal.count);
  for (let row = 0; row < rows; row++) counts[equal.cellOf[row]] += sample.weights?.[row] ?? 1;
  const divisor = commonDivisor(counts);

  const shorten = (variable: Variable) => {
    checkpoint();
    return equal.count === rows ? variable : pickRows(variable, origin);
  };
  return {
    sample: {
      features: sample.features.map(shorten),
      label: shorten(sample.label),
      weights: counts.map((count) => count / divisor),
    },
    origin,
    divisor,
    finest: { count: finest.count, cellOf: origin.map((row) => finest.cellOf[row]) },
  };
}

function pickRows({ name, categories, codes }: Variable, rows: Uint32Array): Variable {
  const picked = allocateCodes(rows.length, categories.length);
  for (let i = 0; i < rows.length; i++) picked[i] = codes[rows[i]];
  return { name, categories, codes: picked };
}
