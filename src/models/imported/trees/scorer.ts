import { logistic } from '../../../common/arithmetic';
import { chancesOf } from '../../learners/learner';
import { type TreeColumn, type TreeModel, treeSums } from '../../learners/trees/sums';
import type { LibraryModel, LibraryOutput } from '../library-model';

/** What a library makes of the trees' sums. `link` may write over them. */
export interface Objective {
  output: LibraryOutput;
  link(sums: Float64Array): Float64Array;
}

/** How the forks of one column read an input. */
export type InputReading = { input: number } & Pick<TreeColumn<number>, 'numberOf' | 'keyOf'>;

const each =
  (link: (sum: number) => number) =>
  (sums: Float64Array): Float64Array => {
    for (let at = 0; at < sums.length; at++) sums[at] = link(sums[at]);
    return sums;
  };

export const amount = (link: (sum: number) => number = (sum) => sum): Objective => ({
  output: { kind: 'amount' },
  link: each(link),
});

export const chance = (link: (sum: number) => number): Objective => ({
  output: { kind: 'chances', classes: 2 },
  link: each(link),
});

export const oneAgainstAll = (classes: number, link: (sum: number) => number): Objective => ({
  output: { kind: 'chances', classes },
  link: (sums) => each(link)(classes === 2 ? sums.filter((_, at) => at % 2) : sums),
});

export const softmax = (classes: number): Objective => ({
  output: { kind: 'chances', classes },
  link: (sums) =>
    classes === 2
      ? Float64Array.from({ length: sums.length / 2 }, (_, row) =>
          logistic(sums[2 * row + 1] - sums[2 * row]),
        )
      : chancesOf(sums, classes),
});

export function forestScorer(
  forest: TreeModel<number>,
  { link }: Objective,
  readingOf: (column: number) => InputReading,
): LibraryModel['scorerOf'] {
  return async (columns) => {
    const sumsOf = treeSums([forest], (column) => {
      const reading = readingOf(column);
      const { values, codes } = columns[reading.input];
      return { ...reading, values: values as Float64Array, codes, keyOfLevel: (code) => code };
    });
    return async (rows, fills) => {
      const [sums] = sumsOf(rows, (column) => fills?.get(readingOf(column).input) as number | undefined);
      const scores = link(sums);
      return forest.isSinglePrecision ? each(Math.fround)(scores) : scores;
    };
  };
}
