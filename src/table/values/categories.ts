import { foldCase } from '../../collect/spellings';
import { cached } from '../../common/cache';
import { quotedColumn, quotedValues, say, settingHint } from '../../common/message';
import type { Notice } from '../../common/notice';
import { rejectManyValues } from '../limits';
import type { Reading, Value } from '../reading';
import type { Categorical } from '../stored-columns';
import { type Doubt, isMarked, type Judged, judgeNumbers, type Origin } from './number-columns';
import {
  type DecimalMark,
  numberIn,
  paddedTwins,
  splitUnit,
  typedQuantity,
  usualWidth,
  WHOLE,
  ZERO_PADDED,
} from './numbers';
import { allocateCodes, type Attribute } from './variable';

export { foldCase };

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
  /** The decimal mark of those, where any has one. */
  mark?: DecimalMark;
  /** Their currency or percent sign, where they have one. */
  unit?: string;
  doubt?: Doubt;
  /** Reads some of its texts as if the column had no others. */
  judge(texts: string[]): Judged;
  /** Whether its numbers are known to be scores, and no codes, however few they are. */
  areScores?: boolean;
  /** The categories that are written in more than one letter case. */
  mixedCase: number[];
  /** What makes two texts one category here. It also serves for a value that the user typed. */
  keyOf(text: string): string;
  notices: Notice[];
}

/** A frame, or one that is made of others. */
type Table = Origin & { names: string[]; originOf?(field: number): Origin };

export function categorize(frame: Table, field: number, column: Categorical, settings: Reading): Categories {
  const rules = [settings.missing, settings.caseSensitive, settings.decimal];
  return cached(column, 'categories', rules, () => sortSpellings(frame, field, column, settings));
}

/** ASCII in one letter case, with no apostrophe in front: folding keeps such texts apart. */
const ONE_CASE = [/^(?!')[ -@[-~]*$/, /^(?!')[ -`{-~]*$/];

/** The columns with the most values, whole numbers and ids, need no sorting: each spelling is a category. */
function unsorted(
  column: Categorical,
  isWhole: boolean,
): Omit<Categories, 'name' | 'field' | 'keyOf' | 'judge'> {
  const values = column.spellings;
  const categoryOf = new Uint32Array(values.length);
  const numbers = isWhole ? new Float64Array(values.length) : undefined;
  for (let code = 0; code < values.length; code++) {
    categoryOf[code] = code;
    if (numbers) numbers[code] = Number(values[code]);
  }
  return { column, values, categoryOf, numbers, mixedCase: [], notices: [] };
}

function sortSpellings(frame: Table, field: number, column: Categorical, settings: Reading): Categories {
  const name = frame.names[field];
  const fold = (text: string): string => foldCase(text, settings.caseSensitive);
  const texts = blankMissing(column.spellings, settings.missing, settings.caseSensitive);
  const allAre = (form: RegExp): boolean =>
    column.isDistinct && texts === column.spellings && texts.every((text) => form.test(text));
  const isWhole = allAre(WHOLE);
  const judge = (some: string[]): Judged =>
    judgeNumbers(some, frame.originOf?.(field) ?? frame, settings.decimal);
  const { reading: asNumbers, keepsSpellings, doubt } = isWhole ? ({} as Judged) : judge(texts);
  const twins = asNumbers && paddedTwins(texts);
  const reading = twins ? undefined : asNumbers;
  const isNumeric = isWhole || (reading && !keepsSpellings);
  const unit = [...(reading?.units.keys() ?? [])].find(Boolean);
  function keyOf(typed: string): string {
    const quantity = isNumeric ? typedQuantity(typed.trim(), reading?.mark) : undefined;
    return quantity && (!quantity.unit || quantity.unit === unit) ? quantity.number : fold(typed.trim());
  }
  if (isWhole || (!asNumbers && ONE_CASE.some(allAre)))
    return { name, field, keyOf, judge, doubt, ...unsorted(column, isWhole) };

  rejectManyValues(name, texts.length);
  const categoryByKey = new Map<string, number>();
  const values: string[] = [];
  const numbers: number[] = [];
  const mixedCase = new Set<number>();
  const categoryOf = new Uint32Array(texts.length);
  texts.forEach((text, spelling) => {
    const number = reading?.canonical[spelling];
    const exact = keepsSpellings ? undefined : number;
    const key = exact ?? fold(text);
    // A sum, a percentage or a code such as 02134 is shown as it is written.
    const isDressed = (unit && splitUnit(text)[0]) || ZERO_PADDED.test(text);
    const shown = exact === undefined || isDressed ? text.normalize() : exact;
    let category = categoryByKey.get(key);
    if (category === undefined) {
      categoryByKey.set(key, (category = values.push(shown) - 1));
      if (reading) numbers.push(Number(number));
    } else if (values[category] !== shown) {
      if (exact === undefined) mixedCase.add(category);
      else if (shown < values[category]) values[category] = shown;
    }
    categoryOf[spelling] = category;
  });

  const notices: Notice[] = [];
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
    ...(reading && texts.some(isMarked) && { mark: reading.mark }),
    unit,
    doubt,
    judge,
    mixedCase: [...mixedCase],
    keyOf,
    notices,
  };
}

function blankMissing(spellings: string[], missing: Value[] = [], caseSensitive?: boolean): string[] {
  if (missing.length === 0) return spellings;
  const isMissing = matcherOf(missing, caseSensitive);
  return spellings.map((text) => (isMissing(text) ? '' : text));
}

/** Whether a cell of any column is one of these typed values. A plain number stands for itself in any unit. */
export function matcherOf(typed: Value[], caseSensitive?: boolean): (text: string) => boolean {
  const keysOf = (text: string): string[] => {
    const quantity = typedQuantity(text);
    return quantity ? [quantity.number + quantity.unit, quantity.number] : [foldCase(text, caseSensitive)];
  };
  const keys = new Set(typed.map((value) => keysOf(String(value).trim())[0]));
  if (!typed.some((value) => typedQuantity(String(value).trim())))
    return (text) => keys.has(foldCase(text, caseSensitive));
  return (text) => keysOf(text).some((key) => keys.has(key));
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
  const rankOf = (value: string): number => {
    const number = splitUnit(value)[0] ? numberIn(value) : Number(value);
    return Number.isFinite(number) ? number : Number.MAX_VALUE;
  };
  const ranks = new Map(values.map((value) => [value, rankOf(value)]));
  return values.toSorted((a, b) => ranks.get(a)! - ranks.get(b)! || (a < b ? -1 : 1));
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
