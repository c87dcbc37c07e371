import { allocateCodes, type Sample, type Variable } from '../../../table/values/variable';

/** Some rows of a sample, with its first `width` features. Whole cells keep their Φ. */
export function subsample({ features, label, counts }: Sample, rows: Uint32Array, width: number): Sample {
  const shorten = ({ name, categories, codes }: Variable): Variable => ({
    name,
    categories,
    codes: gather(codes, rows, allocateCodes(rows.length, categories.length)),
  });
  return {
    features: features.slice(0, width).map(shorten),
    label: shorten(label),
    counts: counts && gather(counts, rows, new Float64Array(rows.length)),
  };
}

/** Unlike `pick` it copies nothing in, so a few rows of a long column cost little. */
export function gather<T extends Record<number, number>>(
  from: ArrayLike<number>,
  rows: Uint32Array,
  into: T,
): T {
  const picked: Record<number, number> = into;
  for (let i = 0; i < rows.length; i++) picked[i] = from[rows[i]];
  return into;
}
