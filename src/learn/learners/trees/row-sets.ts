import type { Attribute } from '../../../cohort/people';
import { countUpTo } from '../../../common/arithmetic';
import type { KeyOf } from '../learner';
import type { Test } from './model';

/** A set of a block's rows has a bit for each, so that one instruction sends 32 of them down a fork. */
export const BLOCK_WORDS = 128;
export const BLOCK_ROWS = 32 * BLOCK_WORDS;

/** One column of the table to score, and the rows that each of the trees' tests of it sends left. */
export interface TestedColumn {
  /** For each test, the sets whose union goes left. */
  setsOf(test: Test): Int32Array[];
  /** Fills the sets with these rows, which are at most a block. */
  load(rows: Uint32Array): void;
}

const emptySets = (count: number): Int32Array[] => {
  const words = new Int32Array(count * BLOCK_WORDS);
  return Array.from({ length: count }, (_, at) => words.subarray(at * BLOCK_WORDS, (at + 1) * BLOCK_WORDS));
};

/** Puts each row in the set of its category. The sets must come from one call of `emptySets`. */
function sortInto(sets: Int32Array[], setOf: Uint32Array, { codes }: Attribute, rows: Uint32Array): void {
  const words = new Int32Array(sets[0].buffer).fill(0);
  for (let at = 0; at < rows.length; at++) words[setOf[codes[rows[at]]] * BLOCK_WORDS + (at >> 5)] |= 1 << at;
}

export function unite(into: Int32Array, other: Int32Array): void {
  for (let word = 0; word < BLOCK_WORDS; word++) into[word] |= other[word];
}

/** Set i holds the rows below cut i. Then come those that are below none, and the blanks. */
export function numberColumn(feature: Attribute, tests: Test[]): TestedColumn {
  const cuts = Float64Array.from(
    new Set(tests.flatMap((test) => ('below' in test ? [test.below] : []))),
  ).sort();
  const numbers =
    feature.numbers ??
    Float64Array.from(feature.categories, (text) => (text.trim() === '' ? NaN : Number(text)));
  const sets = emptySets(cuts.length + 2);
  const setOf = Uint32Array.from(numbers, (number) =>
    Number.isFinite(number) ? countUpTo(cuts, number) : cuts.length + 1,
  );
  const blanks = setOf.includes(cuts.length + 1) ? sets.slice(-1) : [];
  return {
    setsOf: (test) =>
      'below' in test ? [sets[cuts.indexOf(test.below)], ...(test.blanks === 'left' ? blanks : [])] : [],
    load(rows) {
      sortInto(sets, setOf, feature, rows);
      for (let cut = 1; cut < cuts.length; cut++) unite(sets[cut], sets[cut - 1]);
    },
  };
}

/** A set for each level that a test names, and one for all other categories. */
export function categoryColumn(feature: Attribute, tests: Test[], keyOf: KeyOf): TestedColumn {
  const levelsOf = (test: Test): string[] => ('among' in test ? test.among : []);
  const keys = new Set([...new Set(tests.flatMap(levelsOf))].map(keyOf));
  const places = new Map(Array.from(keys, (key, at) => [key, at]));
  const placeOf = (text: string): number => places.get(keyOf(text)) ?? keys.size;
  const sets = emptySets(keys.size + 1);
  const setOf = Uint32Array.from(feature.categories, placeOf);
  return {
    setsOf: (test) => levelsOf(test).map((level) => sets[placeOf(level)]),
    load: (rows) => sortInto(sets, setOf, feature, rows),
  };
}
