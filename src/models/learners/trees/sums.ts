import { clamp, countUpTo } from '../../../common/arithmetic';
import type { Codes } from '../../../table/values/variable';
import { FIRST_ADDRESS, type Loops, workspaceOf } from './workspace';

/** A leaf is the number that it adds to the score. */
export type Tree<Value = string> = number | Fork<Value>;
export type Fork<Value> = Test<Value> & { column: number; left: Tree<Value>; right: Tree<Value> };

/** Who goes left. `blanks` also takes any other text in a column of numbers. */
export type Test<Value = string> = { below: number; blanks: 'left' | 'right' } | { among: Value[] };

export interface TreeModel<Value = string> {
  /** The scores before any tree. */
  base: number[];
  /** Tree i adds to score i modulo the number of scores. */
  trees: Tree<Value>[];
  /** Whether a sum is rounded to 32 bits after each tree. */
  isSinglePrecision?: boolean;
}

/** Row i holds `values[codes[i]]`, or `values[i]` where there are no codes. */
export interface TreeColumn<Value> {
  values: ArrayLike<Value>;
  codes?: Codes;
  /** What `below` is compared with: NaN for a blank. `at` is the value's position, unless it is a fill. */
  numberOf(value: Value, at?: number): number;
  /** A value is among a test's levels if it has the key of one. */
  keyOf(value: Value): unknown;
  keyOfLevel(level: Value): unknown;
}

/** Each forest's scores, row after row. `fillOf` gives the value, if any, that every row has in a column's place. */
export type TreeSums<Value> = (
  rows: Uint32Array,
  fillOf?: (column: number) => Value | undefined,
) => Float64Array[];

/** A set of a block's rows has a bit for each, so that one instruction sends 64 of them down a fork. */
export const BLOCK_ROWS = 4096;
const FEWEST_BLOCK_ROWS = 128;
/** Forests that test very many values take shorter blocks, to keep their sets within this. */
const BITS_FOR_SETS = 2 ** 26;

export function treeSums<Value>(
  forests: TreeModel<Value>[],
  columnAt: (column: number) => TreeColumn<Value>,
): TreeSums<Value> {
  const { readings, sets, depth } = readingsOf(forests, columnAt);
  const { program, starts } = compile(forests, readings);
  const blockRows = clamp(2 ** Math.floor(Math.log2(BITS_FOR_SETS / sets)), FEWEST_BLOCK_ROWS, BLOCK_ROWS);
  const setBytes = blockRows / 8;
  const sumsAt = FIRST_ADDRESS;
  const setsAt = sumsAt + 8 * blockRows;
  const listsAt = setsAt + sets * setBytes;
  const programAt = listsAt + (depth + 1) * 2 * setBytes;
  const loadBlock = blockLoader([...readings.values()]);
  return (rows, fillOf) => {
    const { buffer, loops } = workspaceOf(programAt + program.byteLength);
    new Int32Array(buffer, programAt).set(program);
    const sums = new Float64Array(buffer, sumsAt, blockRows);
    const memory = { bits: new Int32Array(buffer, setsAt, (sets * setBytes) / 4), setBytes, loops };
    const scores = forests.map(({ base }) => new Float64Array(rows.length * base.length));
    for (let from = 0; from < rows.length; from += blockRows) {
      const block = rows.subarray(from, from + blockRows);
      loadBlock(block, fillOf, memory);
      forests.forEach(({ base, trees, isSinglePrecision }, forest) => {
        loops.layOut(programAt, setsAt, setBytes, sumsAt, Number(isSinglePrecision ?? false));
        base.forEach((start, output) => {
          sums.fill(start);
          for (let tree = output; tree < trees.length; tree += base.length)
            loops.addTree(starts[forest][tree], listsAt, block.length);
          const own = scores[forest].subarray(from * base.length + output);
          for (let row = 0; row < block.length; row++) own[row * base.length] = sums[row];
        });
      });
    }
    return scores;
  };
}

/** How a column's values fall into sets of rows, which are numbered from 0. */
interface Sorting<Value> {
  sets: number;
  /** So many of its first sets also hold the rows of those before them. */
  nested: number;
  setOf(value: Value, at?: number): number;
  /** The sets whose union goes left. */
  leftOf(test: Test<Value>): number[];
}

/** A column is read as numbers or as categories, or both, whichever the tests ask for. */
interface Reading<Value> extends Sorting<Value> {
  column: number;
  codes?: Codes;
  /** The number of its first set among all the readings'. */
  first: number;
  /** The set of each of the column's values. */
  places: Uint32Array;
}

const readingOf = (fork: Fork<unknown>): number => 2 * fork.column + Number('among' in fork);

function readingsOf<Value>(
  forests: TreeModel<Value>[],
  columnAt: (column: number) => TreeColumn<Value>,
): { readings: Map<number, Reading<Value>>; sets: number; depth: number } {
  const tests = new Map<number, Fork<Value>[]>();
  let [sets, depth] = [0, 0];
  const collect = (tree: Tree<Value>, level: number): void => {
    depth = Math.max(depth, level);
    if (typeof tree === 'number') return;
    const known = tests.get(readingOf(tree));
    if (known) known.push(tree);
    else tests.set(readingOf(tree), [tree]);
    collect(tree.left, level + 1);
    collect(tree.right, level + 1);
  };
  for (const { trees } of forests) for (const tree of trees) collect(tree, 0);
  const readings = new Map<number, Reading<Value>>();
  for (const [key, own] of tests) {
    const { column } = own[0];
    const source = columnAt(column);
    const sorting = 'among' in own[0] ? byCategory(source, own) : byNumber(source, own);
    const places = new Uint32Array(source.values.length);
    for (let at = 0; at < places.length; at++) places[at] = sorting.setOf(source.values[at], at);
    readings.set(key, { ...sorting, column, codes: source.codes, first: sets, places });
    sets += sorting.sets;
  }
  return { readings, sets, depth };
}

/** Set i holds the rows below cut i. Then come those that are below none, and the blanks. */
function byNumber<Value>({ numberOf }: TreeColumn<Value>, tests: Test<Value>[]): Sorting<Value> {
  const cuts = Float64Array.from(tests, (test) => ('below' in test ? test.below : NaN))
    .sort()
    .filter((cut, at, all) => cut !== all[at - 1]);
  const blanks = cuts.length + 1;
  return {
    sets: cuts.length + 2,
    nested: cuts.length,
    setOf(value, at) {
      const number = numberOf(value, at);
      return Number.isNaN(number) ? blanks : countUpTo(cuts, number);
    },
    leftOf: (test) =>
      'below' in test ? [countUpTo(cuts, test.below) - 1, ...(test.blanks === 'left' ? [blanks] : [])] : [],
  };
}

/** A set for each level that a test names, and one for all other categories. */
function byCategory<Value>({ keyOf, keyOfLevel }: TreeColumn<Value>, tests: Test<Value>[]): Sorting<Value> {
  const levelsOf = (test: Test<Value>): Value[] => ('among' in test ? test.among : []);
  const places = new Map<unknown, number>();
  for (const test of tests)
    for (const key of levelsOf(test).map(keyOfLevel)) if (!places.has(key)) places.set(key, places.size);
  return {
    sets: places.size + 1,
    nested: 0,
    setOf: (value) => places.get(keyOf(value)) ?? places.size,
    leftOf: (test) => levelsOf(test).map((level) => places.get(keyOfLevel(level))!),
  };
}

const LEAF = -1;

/** Writes the trees as wasm/tree-sums.ts reads them, and says where each starts. */
function compile<Value>(
  forests: TreeModel<Value>[],
  readings: Map<number, Reading<Value>>,
): { program: Int32Array; starts: number[][] } {
  const words: number[] = [];
  const leaf = new Float64Array(1);
  const halves = new Int32Array(leaf.buffer);
  const write = (tree: Tree<Value>): number => {
    const start = words.length;
    if (typeof tree === 'number') {
      leaf[0] = tree;
      words.push(LEAF, halves[0], halves[1]);
      return start;
    }
    const { leftOf, first } = readings.get(readingOf(tree))!;
    const sets = leftOf(tree);
    words.push(sets.length, 0);
    for (const set of sets) words.push(first + set);
    write(tree.left);
    words[start + 1] = write(tree.right);
    return start;
  };
  const starts = forests.map(({ trees }) => trees.map(write));
  return { program: Int32Array.from(words), starts };
}

interface SetMemory {
  bits: Int32Array;
  setBytes: number;
  loops: Loops;
}

const BYTES_FOR_KEPT_BLOCKS = 2 ** 25;
const MOST_KEPT_BLOCKS = 32;

/**
 * Puts a block's rows in every reading's sets. Whoever gives fills tries many on the same rows, and with many columns
 * the sorting is most of the work. So the latest such blocks are kept as they are without any fill.
 */
function blockLoader<Value>(
  readings: Reading<Value>[],
): (rows: Uint32Array, fillOf: Parameters<TreeSums<Value>>[1], memory: SetMemory) => void {
  const kept: { rows: Uint32Array; bits: Int32Array }[] = [];
  return (rows, fillOf, memory) => {
    const { bits, setBytes } = memory;
    const filled = readings.filter(({ column }) => fillOf?.(column) !== undefined);
    const known = kept.find((block) => isSame(block.rows, rows));
    if (known) bits.set(known.bits);
    else {
      bits.fill(0);
      for (const reading of readings) load(reading, rows, undefined, memory);
      if (filled.length > 0) kept.push({ rows: rows.slice(), bits: bits.slice() });
      if (kept.length > Math.min(MOST_KEPT_BLOCKS, BYTES_FOR_KEPT_BLOCKS / bits.byteLength)) kept.shift();
    }
    for (const reading of filled) {
      bits.fill(0, (reading.first * setBytes) / 4, ((reading.first + reading.sets) * setBytes) / 4);
      load(reading, rows, fillOf!(reading.column), memory);
    }
  };
}

function isSame(a: Uint32Array, b: Uint32Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** Puts a block's rows in a reading's sets, which must be empty. */
function load<Value>(
  { codes, first, places, nested, setOf }: Reading<Value>,
  rows: Uint32Array,
  fill: Value | undefined,
  { bits, setBytes, loops }: SetMemory,
): void {
  const width = setBytes / 4;
  if (fill === undefined) {
    for (let at = 0; at < rows.length; at++)
      bits[(first + places[codes ? codes[rows[at]] : rows[at]]) * width + (at >> 5)] |= 1 << at;
  } else {
    const start = (first + setOf(fill)) * width;
    bits.fill(-1, start, start + width);
  }
  loops.nest(bits.byteOffset + first * setBytes, nested, setBytes);
}
