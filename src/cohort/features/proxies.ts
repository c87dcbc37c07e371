import { countUpTo, sum } from '../../common/arithmetic';
import { remembered } from '../../common/cache';
import { CROWD } from '../../common/crowd';
import {
  type Attribute,
  type Codes,
  peopleByCategory,
  rowsByCategory,
  type Variable,
} from '../../table/values/variable';
import { headcountByCategory } from '../people/by-person';
import type { Counting } from '../people/persons';
import { wantsBins } from './bins';
import { type Guesses, guessGroups, type Holders } from './guesses';
import { type Strength, strengthOf, type Noise } from './strength';
import { wordsOf } from './words';

const FEWER_MISTAKES = 0.25;
/** In standard errors of the number of mistakes. */
const BY_CHANCE = 3;
const GIVEN_AWAY_SHARE = 1 / 20;
/** In logs of odds: what picking a group's best guesses may gain by luck, and what must be left over that. */
const LUCK = 2;
const CONVINCING = 7;
/** Neighbouring values are taken together in ten ranges, then in four times as many, until a range holds so few people. */
const FEWEST_RANGES = 10;
const FEWEST_IN_RANGE = 4;
/** Text with fewer people than this to a value may be a code whose beginning tells, as a full postcode's does. */
const FEWEST_TO_A_WORD = 10;
/** The words of a column with more values are judged too, in a sample of its rows. */
const FEW_TEXTS = 20;
const MOST_ROWS_READ = 30_000;

/** A column from which a protected attribute can be told. Every figure is of people who were held out. */
export interface Proxy {
  column: string;
  /** Of guessing each person's attribute from the others who share their value; `baseline` is with no column. */
  accuracy: number;
  baseline: number;
  /** The share of people whose value all but names their attribute. */
  exposed: number;
  /** Whether that is a twentieth of them, or most of one group. */
  givesAway: boolean;
  /** A group that it picks out, where it says too little of everyone else to count as a proxy without that. */
  marks?: string;
}

/** The columns that give the attribute away, or cut the mistakes in guessing it, or one group against the rest, by a quarter. */
export function findProxies(
  attribute: Variable,
  columns: Attribute[],
  counting: Counting,
  sizes = sizesOf(attribute, counting),
): Proxy[] {
  if (sizes.filter(Boolean).length < 2) return [];
  const proxies = columns.flatMap((column) => {
    const reading = readingOf(column, counting);
    const { holders, partitions } = cellsOf(reading, attribute, counting);
    const found = partitions.map((starts) => judge(guessGroups(holders, starts, sizes), sizes));
    const words = guessByWords(reading, attribute, counting);
    const [surest] = [...found, words && judge(words.guesses, words.sizes)]
      .filter((each) => each?.givesAway)
      .sort((a, b) => b!.exposed - a!.exposed);
    return proxyOf(column, attribute, surest ?? found[0]) ?? [];
  });
  return proxies.sort((a, b) => b.accuracy - a.accuracy);
}

/** A protected column, with "" for those who did not report. */
export interface Revealable extends Variable {
  /** Its `sizesOf`. */
  sizes: Float64Array;
  /** Where its values are reports under randomized response. */
  noise?: Noise;
}

export interface Revealed extends Strength {
  /** How good a guess from the column is, if it counts as a proxy. */
  proxy(): Proxy | undefined;
}

/** How well one column reveals each attribute, by whichever of its values, its ranges and its words does so best. */
export function revealedBy(column: Attribute, attributes: Revealable[], counting: Counting): Revealed[] {
  const reading = readingOf(column, counting);
  const hasOwnTexts =
    !column.numbers && column.categories.length > FEW_TEXTS && rowsWithRareValues(column) >= FEW_TEXTS;
  return attributes.map((attribute) => {
    const { sizes } = attribute;
    const { holders, partitions } = cellsOf(reading, attribute, counting);
    const found: Revealed[] = partitions.map((starts) => ({
      ...strengthOf(holders, starts, sizes, attribute.noise),
      proxy: () => proxyOf(column, attribute, judge(guessGroups(holders, starts, sizes), sizes)),
    }));
    const words = hasOwnTexts ? guessByWords(reading, attribute, counting) : undefined;
    const finding = words && judge(words.guesses, words.sizes);
    if (words && finding)
      found.push({ ...mistakesSaved(words), proxy: () => proxyOf(column, attribute, finding) });
    return found.reduce((best, each) => (each.strength > best.strength ? each : best));
  });
}

const rowsWithRareValues = (column: Variable): number =>
  sum(peopleByCategory(column).filter((rows) => rows < FEWEST_TO_A_WORD));

/** A person has many words, and the surest speaks for them. So the measure is of mistakes, which agrees where guesses are sure. */
function mistakesSaved({ guesses, sizes }: WordGuesses): Strength {
  const total = sum(sizes);
  const saved = guesses.groups.map(({ gain }, group) => {
    const mistakes = Math.min(sizes[group], total - sizes[group]);
    return { group, strength: mistakes < CROWD ? 0 : (gain - sizes[group] + mistakes) / mistakes };
  });
  return saved.reduce((best, each) => (each.strength > best.strength ? each : best));
}

function proxyOf(column: Variable, attribute: Variable, finding?: Finding): Proxy | undefined {
  if (!finding) return undefined;
  const { marked, ...figures } = finding;
  return { column: column.name, ...figures, ...(marked >= 0 && { marks: attribute.categories[marked] }) };
}

/** What is worked out of a column once, whichever attribute it is set against. */
interface Reading {
  column: Attribute;
  /** Its categories: first those that are in no range, of which there are `apart`, and then the rest in order. */
  order: Uint32Array;
  apart: number;
  sorted(): ReturnType<typeof rowsByCategory>;
  /** Those of a sample of its rows. */
  words(): ReturnType<typeof wordsOf> & { sample: Uint32Array };
}

function readingOf(column: Attribute, { persons }: Counting): Reading {
  const { codes } = column;
  return {
    column,
    ...orderOf(column),
    sorted: remembered(() => rowsByCategory(column)),
    words: remembered(() => {
      const sample = sampleOf(codes.length, persons?.codes);
      return { sample, ...wordsOf({ ...column, codes: sample.map((row) => codes[row]) }) };
    }),
  };
}

function sampleOf(rows: number, persons?: Uint32Array): Uint32Array {
  const sample: number[] = [];
  for (let row = 0; row < rows; row++) {
    // Multiplying by the golden ratio spreads the sample evenly, and follows no pattern in the rows.
    const spread = (persons ? persons[row] : row) * 0.6180339887;
    if ((spread - Math.floor(spread)) * rows < MOST_ROWS_READ) sample.push(row);
  }
  return Uint32Array.from(sample);
}

function orderOf(column: Attribute): Pick<Reading, 'order' | 'apart'> {
  const { categories, numbers, codes } = column;
  const hasRanges = wantsBins(column) || (!numbers && categories.length * FEWEST_TO_A_WORD > codes.length);
  const values = new Uint32Array(categories.length).map((_, value) => value);
  if (!hasRanges) return { order: values, apart: values.length };
  // A blank or a placeholder is in no range.
  const [apart, inOrder]: number[][] = [[], []];
  for (const value of values)
    ((numbers ? Number.isNaN(numbers[value]) : !categories[value]) ? apart : inOrder).push(value);
  values.set(apart);
  values.set(
    numbers ? byNumber(inOrder, numbers) : inOrder.sort((a, b) => (categories[a] < categories[b] ? -1 : 1)),
    apart.length,
  );
  return { order: values, apart: apart.length };
}

/** Numbers sort many times faster than their positions would. */
function byNumber(values: number[], numbers: Float64Array): Uint32Array {
  const ascending = numbers.toSorted().subarray(0, values.length);
  const [order, taken] = [new Uint32Array(values.length), new Uint32Array(values.length)];
  for (let at = values.length - 1; at >= 0; at--) {
    const last = countUpTo(ascending, numbers[values[at]]) - 1;
    order[last - taken[last]++] = values[at];
  }
  return order;
}

/** The people in each group, and 0 for the blank. */
export const sizesOf = (attribute: Variable, counting: Counting): Float64Array =>
  headcountByCategory(attribute, counting).map((people, group) => (attribute.categories[group] ? people : 0));

interface WordGuesses {
  guesses: Guesses;
  /** Of the groups in the sample. */
  sizes: Float64Array;
}

/** Text that few people share whole may hold a word that tells: a postcode in an address, or "she" in a note. */
function guessByWords(
  reading: Reading,
  attribute: Variable,
  { counts, persons }: Counting,
): WordGuesses | undefined {
  const { categories, numbers } = reading.column;
  if (numbers || categories.length <= FEW_TEXTS) return undefined;
  const { sample, words, rows } = reading.words();
  const at = (some: Uint32Array): [Variable, Counting] => [
    { ...attribute, codes: some.map((row) => attribute.codes[row]) },
    {
      counts: counts && Float64Array.from(some, (row) => counts[row]),
      persons: persons && { ...persons, codes: some.map((row) => persons.codes[row]) },
    },
  ];
  const sizes = sizesOf(...at(sample));
  const entries = rows.map((row) => sample[row]);
  const [groups, counting] = at(entries);
  // The words of one row are held out together, as the rows of one person are.
  const whose = counting.persons ?? { column: '', codes: rows, count: sample.length };
  const order = Uint32Array.from(words.categories.keys());
  const { holders, starts } = holdersOf(
    { column: words, order, sorted: () => rowsByCategory(words) },
    groups,
    { ...counting, persons: whose },
  );
  return { guesses: guessGroups(holders, starts, sizes), sizes };
}

type Finding = Omit<Proxy, 'column' | 'marks'> & { marked: number };

function judge({ right, groups }: Guesses, sizes: Float64Array): Finding | undefined {
  const total = sum(sizes);
  const largest = sizes.reduce((most, size) => Math.max(most, size));
  const telling = groups.filter(({ evidence }) => evidence > LUCK);
  const isConvincing = sum(telling.map(({ evidence }) => evidence - LUCK)) >= CONVINCING;
  const exposed = isConvincing ? sum(telling.map((group) => group.exposed)) / total : 0;
  const figures = { accuracy: right / total, baseline: largest / total, exposed };
  if (exposed >= GIVEN_AWAY_SHARE) return { ...figures, givesAway: true, marked: -1 };
  const found = groups.findIndex(
    (group, at) => 2 * group.exposed > sizes[at] && group.evidence >= LUCK + CONVINCING,
  );
  if (found >= 0) return { ...figures, givesAway: true, marked: found };
  const mistakes = total - largest;
  const luck = BY_CHANCE * Math.sqrt(mistakes * figures.baseline);
  if (right - largest >= Math.max(CROWD, FEWER_MISTAKES * mistakes, luck)) {
    // A small table cannot prove more than that no guess was wrong.
    const isPerfect = right === total;
    return { ...figures, exposed: isPerfect ? 1 : exposed, givesAway: isPerfect, marked: -1 };
  }
  const marked = groups.findIndex(
    ({ gain }, at) => sizes[at] < largest && gain >= Math.max(2 * CROWD, FEWER_MISTAKES * sizes[at]),
  );
  return marked < 0 ? undefined : { ...figures, givesAway: false, marked };
}

/**
 * The ways of putting people into cells by a column, the usual one first. A number may be a code, which tells by its
 * value, or an amount, which tells by its range, so both are tried.
 */
function cellsOf(
  reading: Reading,
  attribute: Variable,
  counting: Counting,
): { holders: Holders; partitions: Uint32Array[] } {
  const { column, order, apart } = reading;
  const { holders, starts, total } = holdersOf(reading, attribute, counting);
  const ranges: Uint32Array[] = [];
  for (
    let count = FEWEST_RANGES;
    count < order.length - apart && count * FEWEST_IN_RANGE <= total;
    count *= 4
  )
    ranges.push(merged(starts, apart, holders.people, total / count));
  return { holders, partitions: wantsBins(column) ? [...ranges, starts] : [starts, ...ranges] };
}

/** Cells of about `size` people each, from neighbouring ones. The first `apart` stay as they are. */
function merged(starts: Uint32Array, apart: number, people: Float64Array, size: number): Uint32Array {
  const kept = Array.from(starts.subarray(0, apart + 1));
  for (let cell = apart + 1, held = 0; cell < starts.length; cell++) {
    for (let at = starts[cell - 1]; at < starts[cell]; at++) held += people[at];
    if (held < size && cell < starts.length - 1) continue;
    kept.push(starts[cell]);
    held = 0;
  }
  return Uint32Array.from(kept);
}

/** The people of some values, where each value's begin, and how many they all are. */
interface Held {
  holders: Holders;
  starts: Uint32Array;
  total: number;
}

function holdersOf(
  { column, order, sorted }: Pick<Reading, 'order' | 'sorted'> & { column: Variable },
  attribute: Variable,
  counting: Counting,
): Held {
  // Few values are counted in one pass, with no rows to sort.
  return !counting.persons && order.length * attribute.categories.length <= column.codes.length
    ? heldInTable(crossTable(column, attribute, counting.counts), order, attribute)
    : heldInRows(sorted(), order, attribute, counting);
}

function heldInTable(table: Float64Array, order: Uint32Array, { categories }: Variable): Held {
  const [width, blank] = [categories.length, categories.indexOf('')];
  const [groups, people] = [new Uint32Array(table.length), new Float64Array(table.length)];
  const starts = new Uint32Array(order.length + 1);
  let [length, total] = [0, 0];
  for (let place = 0; place < order.length; place++) {
    for (let group = 0; group < width; group++) {
      const count = table[order[place] * width + group];
      if (group === blank || count === 0) continue;
      groups[length] = group;
      total += people[length++] = count;
    }
    starts[place + 1] = length;
  }
  return { holders: { groups, people }, starts, total };
}

function heldInRows(
  { starts: firsts, rows }: ReturnType<typeof rowsByCategory>,
  order: Uint32Array,
  { categories, codes }: Variable,
  { counts, persons }: Counting,
): Held {
  const blank = categories.indexOf('');
  const [groups, people] = [new Uint32Array(rows.length), new Float64Array(rows.length)];
  const whose = new Uint32Array(persons ? rows.length : 0);
  const starts = new Uint32Array(order.length + 1);
  let [length, total] = [0, 0];
  for (let place = 0; place < order.length; place++) {
    for (let at = firsts[order[place]]; at < firsts[order[place] + 1]; at++) {
      const row = rows[at];
      const count = counts ? counts[row] : 1;
      if (codes[row] === blank || count === 0) continue;
      if (persons) whose[length] = persons.codes[row];
      groups[length] = codes[row];
      total += people[length++] = count;
    }
    starts[place + 1] = length;
  }
  const holders = { groups, people, persons: persons && { codes: whose, count: persons.count } };
  return { holders, starts, total };
}

function crossTable(
  { categories, codes }: Variable,
  attribute: Variable,
  counts?: Float64Array,
): Float64Array {
  const [width, groups] = [attribute.categories.length, attribute.codes];
  if (!counts) return Float64Array.from(countPairs(codes, groups, width, categories.length * width));
  const table = new Float64Array(categories.length * width);
  for (let row = 0; row < codes.length; row++) table[codes[row] * width + groups[row]] += counts[row];
  return table;
}

/** Four rows at a time, so that the processor need not wait for one count before it reads the next row. */
function countPairs(values: Codes, groups: Codes, width: number, cells: number): Int32Array {
  const table = new Int32Array(cells);
  let row = 0;
  for (; row < values.length % 4; row++) table[values[row] * width + groups[row]]++;
  for (; row < values.length; row += 4) {
    const first = values[row] * width + groups[row];
    const second = values[row + 1] * width + groups[row + 1];
    const third = values[row + 2] * width + groups[row + 2];
    const fourth = values[row + 3] * width + groups[row + 3];
    table[first]++;
    table[second]++;
    table[third]++;
    table[fourth]++;
  }
  return table;
}
