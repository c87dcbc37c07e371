// What a column's values show, whatever they and the column are called.
import { sum } from '../common/arithmetic';
import { cached } from '../common/cache';
import { asWritten, type Numeric } from '../table/stored-columns';
import { categoryAt, findCategory } from '../table/values/categories';
import { numberIn } from '../table/values/numbers';
import type { Column } from './column';
import { distinctWords, filled, strayValues } from './outcome-values';

/** A column with more different values than this holds amounts, names or places, and no classes or codes. */
export const FEW = 12;
/** In a smaller table, columns fall into any pattern by chance. */
export const ENOUGH_ROWS = 20;
/** Past this many spellings, a column's values are not sorted just to guess its role. */
const MOST_SORTED = 1000;
const TEXTS_TRIED = 100;

export interface Shape {
  /** How many different values it has, blanks apart. Of very many, each spelling counts. */
  distinct: number;
  /** Those values, unless there are very many. */
  values: string[];
  holds: 'whole' | 'numbers' | 'text';
}

export function shapeOf(column: Column): Shape {
  const stored = column.stored();
  const isMany =
    !column.facts.recode &&
    (stored.kind === 'numeric' ? hasManyNumbers(column, stored) : stored.spellings.length > MOST_SORTED);
  if (!isMany) {
    const categories = column.outcomes();
    return cached(categories, 'shape', '', () => {
      const values = categories.values.includes('') ? filled(categories) : categories.values;
      return {
        distinct: (categories.numbers ? values : distinctWords(values)).length,
        values,
        holds: kindOf(categories.numbers),
      };
    });
  }
  if (stored.kind === 'numeric')
    return { distinct: stored.values.length, values: [], holds: stored.isWhole ? 'whole' : 'numbers' };
  const tried = Float64Array.from(stored.spellings.slice(0, TEXTS_TRIED), numberIn);
  return {
    distinct: stored.spellings.length,
    values: [],
    holds: kindOf(tried.includes(Infinity) ? undefined : tried),
  };
}

/** A model's input may be held as numbers even where it is a code, such as one for sex or for a country. */
function hasManyNumbers(column: Column, stored: Numeric): boolean {
  const most = column.suggests('category') ? MOST_SORTED : FEW;
  return cached(stored, 'has many numbers', most, () => {
    const seen = new Set<number>();
    return stored.values.some((value) => seen.add(value).size > most);
  });
}

const kindOf = (numbers?: Float64Array): Shape['holds'] =>
  !numbers ? 'text' : numbers.some((number) => number % 1) ? 'numbers' : 'whole';

/** Whether it has two values, but for strays such as a total in the last row. */
export function hasTwoSides(column: Column): boolean {
  const { distinct } = shapeOf(column);
  return (
    distinct === 2 ||
    (distinct > 2 && distinct <= FEW && distinct - strayValues(column.outcomes()).length === 2)
  );
}

export function holdsAmounts(column: Column): boolean {
  const { distinct, holds } = shapeOf(column);
  return holds !== 'text' && distinct > (holds === 'whole' ? FEW : 2);
}

/** Each row's value as a number, and how many such numbers there may be. */
export function codesOf(column: Column): { codes: ArrayLike<number>; size: number; blank: number } {
  const { codes, spellings } = asWritten(column.stored());
  if (spellings.length > MOST_SORTED && !column.facts.recode)
    return { codes, size: spellings.length, blank: spellings.indexOf('') };
  const categories = column.values();
  const { categoryOf, values } = categories;
  const isRenumbered =
    values.length < spellings.length || categoryOf.some((category, code) => category !== code);
  const own = isRenumbered
    ? cached(categories, 'codes', '', () => codes.map((code) => categoryOf[code]))
    : codes;
  return {
    codes: own,
    size: values.length, // Beside one value, a blank is the other.
    blank: values.length === 2 ? -1 : values.indexOf(''),
  };
}

/** Whether it counts the rows off one by one. */
export function countsUp(column: Column, rows: number): boolean {
  const stored = column.stored();
  if (stored.kind === 'numeric' || stored.spellings.length !== rows) return false;
  const first = Number(stored.spellings[stored.codes[0]]);
  return stored.codes.every((code, row) => Number(stored.spellings[code]) === first + row);
}

export interface Agreement {
  /** The rows that repeat an earlier row's value of the source, and those of them that differ from it in the target. */
  repeats: number;
  differ: number;
  /** Whether so many agree, on other values than the commonest, that it is no chance. */
  isTelling: boolean;
}

/** It stops once more than `most` rows differ. */
export function agreementWithin(source: Column, target: Column, most = 0): Agreement {
  const [from, to] = [codesOf(source), codesOf(target)];
  const [seen, agreeing] = [new Int32Array(from.size).fill(-1), new Uint32Array(to.size)];
  let [repeats, differ] = [0, 0];
  for (let row = 0; row < from.codes.length && differ <= most; row++) {
    const key = from.codes[row];
    const value = to.codes[row];
    if (key === from.blank || value === to.blank) continue;
    if (seen[key] < 0) seen[key] = value;
    else {
      repeats++;
      if (seen[key] === value) agreeing[value]++;
      else differ++;
    }
  }
  const commonest = agreeing.reduce((largest, rows) => Math.max(largest, rows), 0);
  return { repeats, differ, isTelling: repeats - differ - commonest >= ENOUGH_ROWS / 2 };
}

/** Whether each value of `source` always goes with one value of `column`, too often for chance. */
export function recodes(column: Column, source: Column): boolean {
  const [own, other] = [shapeOf(column), shapeOf(source)];
  if (own.distinct === 0 || own.distinct > other.distinct || other.values.length === 0) return false;
  const { differ, isTelling } = agreementWithin(source, column);
  return (
    differ === 0 &&
    isTelling &&
    (other.distinct <= FEW || other.holds === 'text' || isInRanges(column, source))
  );
}

/** An exact age tells people apart, and so settles all else about them. A recoding of it changes at a few ages only. */
function isInRanges(column: Column, source: Column): boolean {
  const [from, { codes }, { numbers }] = [codesOf(source), codesOf(column), source.values()];
  const valueAt = new Map<number, number>();
  for (let row = 0; row < codes.length; row++) valueAt.set(numbers![from.codes[row]], codes[row]);
  valueAt.delete(NaN);
  const inOrder = [...valueAt].sort(([a], [b]) => a - b).map(([, value]) => value);
  const changes = inOrder.filter((value, at) => at > 0 && value !== inOrder[at - 1]).length;
  return shapeOf(column).distinct <= FEW
    ? changes <= shapeOf(column).distinct
    : column.values().numbers !== undefined &&
        isMonotone(inOrder.map((code) => column.values().numbers![code]));
}

const isMonotone = (numbers: number[]): boolean =>
  [1, -1].some((sign) => numbers.every((number, at) => at === 0 || sign * (number - numbers[at - 1]) >= 0));

export const areSame = (a: Column, b: Column): boolean => recodes(a, b) && recodes(b, a);

/** That two of the first rows, drawn at random, have the same value. */
export function chanceOfMatch(column: Column, first: number): number {
  const codes = column.numbers() ?? codesOf(column).codes;
  const rows = new Map<number, number>();
  for (let row = 0; row < first; row++) rows.set(codes[row], (rows.get(codes[row]) ?? 0) + 1);
  // Among many values, nearly all of that chance would be of drawing one row twice.
  const itself = Number(rows.size > Math.min(FEW, first / 2));
  return sum([...rows.values()].map((count) => (count * (count - itself)) / (first * (first - itself))));
}

/** Whether no two of the first rows agree in all these columns. Rows are told apart by 52 bits of a hash. */
export function areRowsDifferent(columns: Column[], rows: number): boolean {
  const [high, low] = [new Uint32Array(rows), new Uint32Array(rows)];
  const mixed = (hash: number, code: number, factor: number): number => {
    const product = Math.imul(hash + code + 1, factor);
    return product ^ (product >>> 15);
  };
  for (const { codes } of columns.map(codesOf)) {
    for (let row = 0; row < rows; row++) {
      high[row] = mixed(high[row], codes[row], 0x85ebca6b);
      low[row] = mixed(low[row], codes[row], 0xc2b2ae35);
    }
  }
  const keys = Float64Array.from(high, (hash, row) => (hash >>> 12) * 2 ** 32 + low[row]).sort();
  return keys.every((key, at) => key !== keys[at + 1]);
}

/** Cohen's κ, for two columns in the same words: 0 is the agreement that chance gives, and 1 is all. */
export function agreementOf(a: Column, b: Column): number {
  const [first, second] = [a.outcomes(), b.outcomes()];
  const inFirst = second.values.map((value) => findCategory(first, value));
  const [own, other] = [new Float64Array(first.values.length), new Float64Array(first.values.length)];
  let [rows, same] = [0, 0];
  for (let row = 0; row < first.column.codes.length; row++) {
    const [one, two] = [categoryAt(first, row), inFirst[categoryAt(second, row)]];
    if (two < 0 || first.values[one] === '' || first.values[two] === '') continue;
    own[one]++;
    other[two]++;
    rows++;
    if (one === two) same++;
  }
  const byChance = sum(own.map((count, at) => count * other[at])) / rows ** 2;
  return (same / rows - byChance) / (1 - byChance);
}
