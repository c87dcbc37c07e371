import type { BinnedColumn } from './binning';
import type { Node } from './grower';

/** A leaf is the number that it adds to the score. `column` is a position in the model's `columns`. */
export type Tree = number | (Test & { column: number; left: Tree; right: Tree });

/** Who goes left. `blanks` also takes any other text in a column of numbers. */
export type Test = { below: number; blanks: 'left' | 'right' } | { among: string[] };

export interface TreeModel {
  columns: string[];
  /** The scores before any tree: the log-odds of class 1, or with more than two classes, one for each. */
  base: number[];
  /** Tree i adds to score i modulo the number of scores. */
  trees: Tree[];
}

/** The same tree, in the table's own values. */
export function treeOf({ value, fork }: Node, columns: BinnedColumn[]): Tree {
  if (!fork) return value;
  const { column, cut, blanksLeft } = fork.split;
  const binned = columns[column];
  const test: Test =
    binned.kind === 'number'
      ? { below: binned.edges[(cut as number) - 1], blanks: blanksLeft ? 'left' : 'right' }
      : { among: (cut as number[]).map((bin) => binned.levels[bin - 1]) };
  return { column, ...test, left: treeOf(fork.left, columns), right: treeOf(fork.right, columns) };
}
