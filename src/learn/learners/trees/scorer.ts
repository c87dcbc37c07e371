import type { Attribute } from '../../../cohort/people';
import { chancesOf, type KeyOf } from '../learner';
import type { Test, Tree, TreeModel } from './model';
import { BLOCK_ROWS, BLOCK_WORDS, categoryColumn, numberColumn, type TestedColumn, unite } from './row-sets';

type Fork = Exclude<Tree, number>;
/** A tree whose tests are sets of rows: those in any of `goLeft` go left. */
type Ready = number | { goLeft: Int32Array[]; left: Ready; right: Ready };

/** Gives the chance of each class, row after row. `features` are parallel to the model's columns. */
export function treeScorer(
  { base, trees }: Omit<TreeModel, 'columns'>,
  features: Attribute[],
  keyOf: KeyOf,
): (rows: Uint32Array) => Float64Array {
  const { columns, ready } = prepare(trees, features, keyOf);
  const outputs = base.length;
  const sums = base.map(() => new Float64Array(BLOCK_ROWS));
  const descent = new Descent();
  return (rows) => {
    const scores = new Float64Array(rows.length * outputs);
    for (let from = 0; from < rows.length; from += BLOCK_ROWS) {
      const block = rows.subarray(from, from + BLOCK_ROWS);
      for (const column of columns) column.load(block);
      sums.forEach((own, output) => own.fill(base[output]));
      ready.forEach((tree, at) => descent.add(tree, block.length, sums[at % outputs]));
      sums.forEach((own, output) => {
        for (let row = 0; row < block.length; row++) scores[(from + row) * outputs + output] = own[row];
      });
    }
    return chancesOf(scores, Math.max(2, outputs));
  };
}

/** A column is read as numbers or as categories, whichever a test asks for. */
function prepare(
  trees: Tree[],
  features: Attribute[],
  keyOf: KeyOf,
): { columns: TestedColumn[]; ready: Ready[] } {
  const readingOf = (fork: Fork): number => 2 * fork.column + Number('among' in fork);
  const tests: Test[][] = [];
  const collect = (tree: Tree): void => {
    if (typeof tree === 'number') return;
    (tests[readingOf(tree)] ??= []).push(tree);
    collect(tree.left);
    collect(tree.right);
  };
  trees.forEach(collect);
  const columns = tests.map((own, reading) =>
    reading % 2
      ? categoryColumn(features[reading >> 1], own, keyOf)
      : numberColumn(features[reading >> 1], own),
  );
  const readied = (tree: Tree): Ready =>
    typeof tree === 'number'
      ? tree
      : {
          goLeft: columns[readingOf(tree)].setsOf(tree),
          left: readied(tree.left),
          right: readied(tree.right),
        };
  return { columns: columns.filter(Boolean), ready: trees.map(readied) };
}

/** Sends a block's rows down a tree together. */
class Descent {
  /** The rows that have reached a node, with a set for each left turn on the way to it. */
  private readonly reached = [new Int32Array(BLOCK_WORDS)];

  /** Adds each row's leaf to its sum. */
  add(tree: Ready, rows: number, sums: Float64Array): void {
    const all = this.reached[0].fill(0).fill(-1, 0, rows >> 5);
    if (rows % 32 > 0) all[rows >> 5] = ~(-1 << rows);
    this.descend(tree, 0, sums);
  }

  private descend(tree: Ready, depth: number, sums: Float64Array): void {
    const here = this.reached[depth];
    const left = (this.reached[depth + 1] ??= new Int32Array(BLOCK_WORDS));
    for (; typeof tree !== 'number'; tree = tree.right) {
      const { goLeft } = tree;
      if (goLeft.length !== 1) left.fill(0);
      if (goLeft.length > 1) for (const set of goLeft) unite(left, set);
      if (take(here, goLeft.length === 1 ? goLeft[0] : left, left)) this.descend(tree.left, depth + 1, sums);
    }
    addTo(sums, here, tree);
  }
}

/** Moves the rows that are in `wanted` out of `from`, and says whether there were any. */
function take(from: Int32Array, wanted: Int32Array, into: Int32Array): boolean {
  let any = 0;
  for (let word = 0; word < BLOCK_WORDS; word++) {
    const taken = from[word] & wanted[word];
    from[word] ^= taken;
    into[word] = taken;
    any |= taken;
  }
  return any !== 0;
}

function addTo(sums: Float64Array, rows: Int32Array, value: number): void {
  for (let word = 0; word < BLOCK_WORDS; word++)
    for (let bits = rows[word]; bits !== 0; bits &= bits - 1)
      sums[32 * word + 31 - Math.clz32(bits & -bits)] += value;
}
