import { allocateCodes, type Sample, type Variable } from '../../../table/values/variable';

/** Some rows of a sample, with its first `width` features. Whole cells keep their Φ. */
export function partOf({ features, label, counts }: Sample, rows: Uint32Array, width: number): Sample {
  const shorten = ({ name, categories, codes }: Variable): Variable => ({
    name,
    categories,
    codes: pick(codes, rows, allocateCodes(rows.length, categories.length)),
  });
  return {
    features: features.slice(0, width).map(shorten),
    label: shorten(label),
    counts: counts && pick(counts, rows, new Float64Array(rows.length)),
  };
}

/** Unlike the `pick` in partition.ts it copies nothing in, so a few rows of a long column cost little. */
export function pick<T extends Record<number, number>>(
  from: ArrayLike<number>,
  rows: Uint32Array,
  into: T,
): T {
  const picked: Record<number, number> = into;
  for (let i = 0; i < rows.length; i++) picked[i] = from[rows[i]];
  return into;
}
