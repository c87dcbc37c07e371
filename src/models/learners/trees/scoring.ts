import { countUpTo } from '../../../common/arithmetic';
import type { Attribute } from '../../../table/values/variable';
import { chancesOf, type KeyOf } from '../learner';
import { FIRST_ADDRESS, type Loops, workspaceOf } from './workspace';

/** A leaf is the number that it adds to the score. `column` is a position among the features that it was fitted to. */
export type Tree = number | (Test & { column: number; left: Tree; right: Tree });

/** Who goes left. `blanks` also takes any other text in a column of numbers. */
export type Test = { below: number; blanks: 'left' | 'right' } | { among: string[] };

export interface TreeModel {
  /** The scores before any tree: the log-odds of class 1, or with more than two classes, one for each. */
  base: number[];
  /** Tree i adds to score i modulo the number of scores. */
  trees: Tree[];
}

type Fork = Exclude<Tree, number>;
/** A tree whose tests are sets of rows: those in any of `goLeft` go left. */
type Ready = number | { goLeft: number[]; left: Ready; right: Ready };

/** Gives each forest's chance of each class, row after row. `features` are parallel to those of the fit. */
export function treeScorer(
  forests: TreeModel[],
  features: Attribute[],
  keyOf: KeyOf,
): (rows: Uint32Array) => Float64Array[] {
  let end = FIRST_ADDRESS;
  const reserve: Reserve = (sets) => (end += sets * SET_BYTES) - sets * SET_BYTES;
  const all = forests.flatMap(({ trees }) => trees);
  const { columns, readied } = prepare(all, features, reserve, keyOf);
  const ready = forests.map(({ trees }) => trees.map(readied));
  const reached = reserve(1 + all.reduce((most: number, tree) => Math.max(most, depthOf(tree)), 0));
  return (rows) => {
    const { buffer, loops } = workspaceOf(end + 8 * BLOCK_ROWS);
    const [memory, sums] = [new Int32Array(buffer, 0, end / 4), new Float64Array(buffer, end, BLOCK_ROWS)];
    const scores = forests.map(({ base }) => new Float64Array(rows.length * base.length));
    for (let from = 0; from < rows.length; from += BLOCK_ROWS) {
      const block = rows.subarray(from, from + BLOCK_ROWS);
      memory.fill(0, FIRST_ADDRESS / 4);
      for (const column of columns) column.load(block, memory, loops);
      forests.forEach(({ base }, forest) =>
        base.forEach((start, output) => {
          sums.fill(start);
          // The bits past a short block's last row go down the trees too, and their sums are not read.
          for (let tree = output; tree < ready[forest].length; tree += base.length) {
            memory.fill(-1, reached / 4, (reached + SET_BYTES) / 4);
            descend(ready[forest][tree], reached, end, loops);
          }
          const own = scores[forest].subarray(from * base.length + output);
          for (let row = 0; row < block.length; row++) own[row * base.length] = sums[row];
        }),
      );
    }
    return scores.map((own, forest) => chancesOf(own, Math.max(2, forests[forest].base.length)));
  };
}

const depthOf = (tree: Tree): number =>
  typeof tree === 'number' ? 0 : 1 + Math.max(depthOf(tree.left), depthOf(tree.right));

/** A column is read as numbers or as categories, whichever a test asks for. */
function prepare(
  trees: Tree[],
  features: Attribute[],
  reserve: Reserve,
  keyOf: KeyOf,
): { columns: TestedColumn[]; readied(tree: Tree): Ready } {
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
      ? categoryColumn(features[reading >> 1], own, reserve, keyOf)
      : numberColumn(features[reading >> 1], own, reserve),
  );
  const readied = (tree: Tree): Ready =>
    typeof tree === 'number'
      ? tree
      : {
          goLeft: columns[readingOf(tree)].setsOf(tree),
          left: readied(tree.left),
          right: readied(tree.right),
        };
  return { columns: columns.filter(Boolean), readied };
}

/** Adds to each sum the leaf of its row, for the rows in the set `here`. Each left turn uses the next set. */
function descend(tree: Ready, here: number, sums: number, loops: Loops): void {
  const left = here + SET_BYTES;
  for (; typeof tree !== 'number'; tree = tree.right) {
    const { goLeft } = tree;
    if (goLeft.length === 0) continue;
    let wanted = goLeft[0];
    for (let at = 1; at < goLeft.length; at++, wanted = left)
      loops.unite(left, wanted, goLeft[at], SET_BYTES);
    if (loops.take(here, wanted, left, SET_BYTES)) descend(tree.left, left, sums, loops);
  }
  loops.addTo(sums, here, tree, SET_BYTES);
}

/** A set of a block's rows has a bit for each, so that one instruction sends 128 of them down a fork. */
export const BLOCK_ROWS = 4096;
const SET_BYTES = BLOCK_ROWS / 8;

/** Gives the address of so many sets, one after another. */
type Reserve = (sets: number) => number;

/** One column of the table to score, and the rows that each of the trees' tests of it sends left. */
interface TestedColumn {
  /** The addresses of the sets whose union goes left. */
  setsOf(test: Test): number[];
  /** Puts these rows, at most a block, in its sets, which must be empty. */
  load(rows: Uint32Array, memory: Int32Array, loops: Loops): void;
}

function sortInto(memory: Int32Array, setOf: Uint32Array, { codes }: Attribute, rows: Uint32Array): void {
  for (let at = 0; at < rows.length; at++) memory[(setOf[codes[rows[at]]] >>> 2) + (at >> 5)] |= 1 << at;
}

/** Set i holds the rows below cut i. Then come those that are below none, and the blanks. */
function numberColumn(feature: Attribute, tests: Test[], reserve: Reserve): TestedColumn {
  const cuts = Float64Array.from(
    new Set(tests.flatMap((test) => ('below' in test ? [test.below] : []))),
  ).sort();
  const numbers =
    feature.numbers ??
    Float64Array.from(feature.categories, (text) => (text.trim() === '' ? NaN : Number(text)));
  const first = reserve(cuts.length + 2);
  const set = (at: number): number => first + at * SET_BYTES;
  const blanks = set(cuts.length + 1);
  const setOf = Uint32Array.from(numbers, (number) =>
    Number.isFinite(number) ? set(countUpTo(cuts, number)) : blanks,
  );
  const hasBlanks = setOf.includes(blanks);
  return {
    setsOf: (test) =>
      'below' in test
        ? [set(countUpTo(cuts, test.below) - 1), ...(hasBlanks && test.blanks === 'left' ? [blanks] : [])]
        : [],
    load(rows, memory, loops) {
      sortInto(memory, setOf, feature, rows);
      for (let cut = 1; cut < cuts.length; cut++) loops.unite(set(cut), set(cut), set(cut - 1), SET_BYTES);
    },
  };
}

/** A set for each level that a test names, and one for all other categories. */
function categoryColumn(feature: Attribute, tests: Test[], reserve: Reserve, keyOf: KeyOf): TestedColumn {
  const levelsOf = (test: Test): string[] => ('among' in test ? test.among : []);
  const keys = new Set([...new Set(tests.flatMap(levelsOf))].map(keyOf));
  const places = new Map(Array.from(keys, (key, at) => [key, at]));
  const first = reserve(keys.size + 1);
  const set = (text: string): number => first + (places.get(keyOf(text)) ?? keys.size) * SET_BYTES;
  const setOf = Uint32Array.from(feature.categories, set);
  return {
    setsOf: (test) => levelsOf(test).map(set),
    load: (rows, memory) => sortInto(memory, setOf, feature, rows),
  };
}
