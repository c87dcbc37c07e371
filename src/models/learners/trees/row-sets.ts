import { countUpTo } from '../../../common/arithmetic';
import type { Attribute } from '../../../table/values/variable';
import type { KeyOf } from '../learner';
import type { Test } from './model';
import type { Loops } from './workspace';

/** A set of a block's rows has a bit for each, so that one instruction sends 128 of them down a fork. */
export const BLOCK_ROWS = 4096;
export const SET_BYTES = BLOCK_ROWS / 8;

/** Gives the address of so many sets, one after another. */
export type Reserve = (sets: number) => number;

/** One column of the table to score, and the rows that each of the trees' tests of it sends left. */
export interface TestedColumn {
  /** The addresses of the sets whose union goes left. */
  setsOf(test: Test): number[];
  /** Puts these rows, at most a block, in its sets, which must be empty. */
  load(rows: Uint32Array, memory: Int32Array, loops: Loops): void;
}

function sortInto(memory: Int32Array, setOf: Uint32Array, { codes }: Attribute, rows: Uint32Array): void {
  for (let at = 0; at < rows.length; at++) memory[(setOf[codes[rows[at]]] >>> 2) + (at >> 5)] |= 1 << at;
}

/** Set i holds the rows below cut i. Then come those that are below none, and the blanks. */
export function numberColumn(feature: Attribute, tests: Test[], reserve: Reserve): TestedColumn {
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
export function categoryColumn(
  feature: Attribute,
  tests: Test[],
  reserve: Reserve,
  keyOf: KeyOf,
): TestedColumn {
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
