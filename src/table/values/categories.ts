import { cached } from '../../common/cache';
import { quotedColumn, quotedValue, quotedValues, say, settingHint } from '../../common/message';
import type { Notice } from '../../common/notice';
import { rejectManyValues } from '../limits';
import type { Reading, Value } from '../reading';
import type { Categorical } from '../stored-columns';
import {
  canonicalNumber,
  type DecimalMark,
  type NumberReading,
  paddedTwins,
  readNumberColumn,
  typedNumber,
  usualWidth,
  WHOLE,
} from './numbers';
import { allocateCodes, type Attribute } from './variable';

/** A column with its spellings sorted into categories. An empty or missing value is the category "". */
export interface Categories {
  name: string;
  field: number;
  column: Categorical;
  /** Each category as it is shown. */
  values: string[];
  /** The category of each spelling. */
  categoryOf: Uint32Array;
  /** In a column of numbers, each category's number: NaN for a blank or a placeholder such as "NA". */
  numbers?: Float64Array;
  /** Whether those are known to be scores, and no codes, however few they are. */
  areScores?: boolean;
  /** The categories that are written in more than one letter case. */
  mixedCase: number[];
  /** What makes two texts one category here. It also serves for a value that the user typed. */
  keyOf(text: string): string;
  notices: Notice[];
}

/** What reading a column needs to know of its frame. */
type Origin = { names: string[]; delimiter?: string };

export function categorize(frame: Origin, field: number, column: Categorical, settings: Reading): Categories {
  const rules = [settings.missing, settings.caseSensitive, settings.decimal];
  return cached(column, 'categories', rules, () => sortSpellings(frame, field, column, settings));
}

/** ASCII in one letter case, with no apostrophe in front: folding keeps such texts apart. */
const ONE_CASE = [/^(?!')[ -@[-~]*$/, /^(?!')[ -`{-~]*$/];

/** The columns with the most values, whole numbers and ids, need no sorting: each spelling is a category. */
function unsorted(column: Categorical, isWhole: boolean): Omit<Categories, 'name' | 'field' | 'keyOf'> {
  const values = column.spellings;
  const categoryOf = new Uint32Array(values.length);
  const numbers = isWhole ? new Float64Array(values.length) : undefined;
  for (let code = 0; code < values.length; code++) {
    categoryOf[code] = code;
    if (numbers) numbers[code] = Number(values[code]);
  }
  return { column, values, categoryOf, numbers, mixedCase: [], notices: [] };
}

function sortSpellings(frame: Origin, field: number, column: Categorical, settings: Reading): Categories {
  const name = frame.names[field];
  const fold = (text: string): string => foldCase(text, settings.caseSensitive);
  const texts = blankMissing(column.spellings, settings.missing, fold);
  const allAre = (form: RegExp): boolean =>
    column.isDistinct && texts === column.spellings && texts.every((text) => form.test(text));
  const isWhole = allAre(WHOLE);
  const asNumbers = isWhole ? undefined : readNumberColumn(texts, decimalMarks(frame, settings));
  const twins = asNumbers && paddedTwins(texts);
  const reading = twins ? undefined : asNumbers;
  const keyOf = (typed: string): string =>
    (isWhole || reading ? typedNumber(typed.trim()) : undefined) ?? fold(typed.trim());
  if (isWhole || (!asNumbers && ONE_CASE.some(allAre)))
    return { name, field, keyOf, ...unsorted(column, isWhole) };

  rejectManyValues(name, texts.length);
  const categoryByKey = new Map<string, number>();
  const values: string[] = [];
  const numbers: number[] = [];
  const mixedCase = new Set<number>();
  const categoryOf = new Uint32Array(texts.length);
  texts.forEach((text, spelling) => {
    const number = reading?.canonical[spelling];
    const key = number ?? fold(text);
    const shown = number ?? text.normalize();
    let category = categoryByKey.get(key);
    if (category === undefined) {
      categoryByKey.set(key, (category = values.push(shown) - 1));
      if (reading) numbers.push(Number(number));
    } else if (values[category] !== shown) mixedCase.add(category);
    categoryOf[spelling] = category;
  });

  const notices = reading?.ambiguous ? ambiguityNotice(name, reading, frame) : [];
  if (twins) {
    const message = say`In ${quotedColumn(name)}, ${quotedValues(twins.sort())} differ only by leading zeros, so its values are read as codes, not numbers.`;
    notices.push({ code: 'leading-zeros', message });
  }
  if (mixedCase.size > 0) {
    showCommonestSpelling(column, categoryOf, mixedCase, values);
    const byWidth = texts.some((text, at) => mixedCase.has(categoryOf[at]) && usualWidth(text) !== text);
    const merged = [...mixedCase].map((category) => values[category]);
    const message = say`In ${quotedColumn(name)}, spellings of ${quotedValues(merged, 3)} that differ only in letter case${byWidth ? ' or width' : ''} count as one. You can keep them apart${settingHint('caseSensitive')}.`;
    notices.push({ code: 'case-merged', message });
  }
  return {
    name,
    field,
    column,
    values,
    categoryOf,
    numbers: reading && Float64Array.from(numbers),
    mixedCase: [...mixedCase],
    keyOf,
    notices,
  };
}

export function foldCase(text: string, caseSensitive = false): string {
  // The apostrophe that keeps a spreadsheet from running a value is no part of it.
  const bare = /^'[=@+-]/.test(text) ? text.slice(1) : text;
  return (caseSensitive ? bare : usualWidth(bare).toLowerCase()).normalize();
}

function blankMissing(spellings: string[], missing: Value[] = [], fold: (text: string) => string): string[] {
  if (missing.length === 0) return spellings;
  const keyOf = (text: string): string => typedNumber(text) ?? fold(text);
  const keys = new Set(missing.map((value) => keyOf(String(value).trim())));
  return spellings.map((text) => (keys.has(keyOf(text)) ? '' : text));
}

/** Spreadsheets turn to semicolons where the comma is the decimal mark. */
function decimalMarks(frame: Origin, { decimal }: Reading): DecimalMark[] {
  if (decimal) return [decimal];
  return frame.delimiter === ';' ? [',', '.'] : ['.', ','];
}

function ambiguityNotice(name: string, { mark, ambiguous = '' }: NumberReading, frame: Origin): Notice[] {
  // Between commas, 1.234 has only ever meant one thing.
  if ((frame.delimiter ?? ',') === ',' && !ambiguous.includes(',')) return [];
  const other = mark === '.' ? ',' : '.';
  const message = say`In ${quotedColumn(name)}, ${quotedValue(ambiguous)} is read as ${canonicalNumber(ambiguous, mark)!}. If it means ${canonicalNumber(ambiguous, other)!}, make the ${other === ',' ? 'comma' : 'point'} the decimal mark${settingHint('decimal', other)}.`;
  return [{ code: 'ambiguous-number', message }];
}

/** So that a category's name does not depend on the order of the rows. */
function showCommonestSpelling(
  column: Categorical,
  categoryOf: Uint32Array,
  mixed: Set<number>,
  values: string[],
): void {
  const counts = new Uint32Array(column.spellings.length);
  for (const code of column.codes) counts[code]++;
  const uses = new Map<string, number>();
  column.spellings.forEach((spelling, code) => {
    if (mixed.has(categoryOf[code]))
      uses.set(spelling.normalize(), (uses.get(spelling.normalize()) ?? 0) + counts[code]);
  });
  column.spellings.forEach((spelling, code) => {
    const [category, text] = [categoryOf[code], spelling.normalize()];
    if (!mixed.has(category)) return;
    const lead = uses.get(text)! - uses.get(values[category])!;
    if (lead > 0 || (lead === 0 && text < values[category])) values[category] = text;
  });
}

/** The category that a value typed by the user names, or −1. */
export function findCategory({ values, keyOf }: Pick<Categories, 'values' | 'keyOf'>, typed: Value): number {
  const key = keyOf(String(typed));
  return values.findIndex((value) => keyOf(value) === key);
}

export function categoryAt({ categoryOf, column }: Categories, row: number): number {
  return categoryOf[column.codes[row]];
}

/** Numbers by size, then text by its characters, so that no order depends on the rows or the locale. */
export function sorted(values: string[]): string[] {
  const rank = (value: string): number => (Number.isFinite(Number(value)) ? Number(value) : Number.MAX_VALUE);
  return values.toSorted((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

export function attributeOf(source: Categories, { rows }: { rows: Uint32Array }): Attribute {
  const { name, field, column, values, categoryOf, numbers } = source;
  if (rows.length === column.codes.length && values.length === column.spellings.length) {
    return { name, field, categories: values, codes: column.codes, numbers };
  }
  const codes = allocateCodes(rows.length, values.length);
  const renumbered = new Int32Array(values.length).fill(-1);
  const held: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const category = categoryOf[column.codes[rows[at]]];
    if (renumbered[category] < 0) renumbered[category] = held.push(category) - 1;
    codes[at] = renumbered[category];
  }
  return {
    name,
    field,
    categories: held.map((category) => values[category]),
    codes,
    numbers: numbers && Float64Array.from(held, (category) => numbers[category]),
  };
}
