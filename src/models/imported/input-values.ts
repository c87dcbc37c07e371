import { type Categories, foldCase } from '../../table/values/categories';
import { isPlaceholder, quantityKey } from '../../table/values/numbers';
import type { InputValue, LibraryInput } from './library-model';
import { underscored } from './matching';

/** A cell as it is written, "" where it counts as empty, and its number if its column holds numbers. */
export interface Cell {
  text: string;
  number?: number;
}

export interface Taken {
  value: InputValue;
  /** The model never saw it; it is no number; it is none of the whole numbers that the input takes; or it is empty and may not be. */
  fault?: 'unseen' | 'no-number' | 'not-whole' | 'empty';
}

/** What pandas reads as missing. A question mark or "unknown" is a category to it. */
const NOT_AVAILABLE = /^(|n\/?a|#n\/a|<na>|nan|null|none)$/i;
const SIGNS = /[^\p{L}\p{N}]/gu;
const WORDS_FOR_NUMBERS = new Map([
  ['true', 1],
  ['false', 0],
  ['inf', Infinity],
  ['-inf', -Infinity],
]);

export const isMissing = ({ text }: Cell): boolean => NOT_AVAILABLE.test(text);

export const cellOfCategory = ({ values, numbers }: Categories, category: number): Cell => ({
  text: values[category],
  number: numbers?.[category],
});

/** By its spelling, since a library tells apart what differs only in letter case. */
export function cellOfSpelling(column: Categories, spelling: number): Cell {
  const { text, number } = cellOfCategory(column, column.categoryOf[spelling]);
  return { text: text && column.column.spellings[spelling], number };
}

/** A cell's position among some values: as it is written, else as a number, else in any letter case. */
export function finderOf(values: string[]): (cell: Cell) => number | undefined {
  const byKey = (key: (value: string) => unknown): Map<unknown, number> =>
    new Map(values.map((value, at) => [key(value.trim()), at] as const).reverse());
  const [written, folded] = [byKey((value) => value), byKey((value) => foldCase(value))];
  const numbers = byKey((value) => quantityKey(value));
  return ({ text, number }) =>
    written.get(text) ??
    numbers.get(Number.isFinite(number) && Math.abs(number!) < 2 ** 53 ? quantityKey(String(number)) : '') ??
    numbers.get(quantityKey(text) ?? '') ??
    folded.get(foldCase(text));
}

/** How an input takes a cell, as it would from pandas. */
export function takerOf(input: LibraryInput): (cell: Cell) => Taken {
  const { take, takes, categories, refusesMissing } = input;
  if (take) return take;
  const absent: Taken = { value: takes === 'text' ? '' : NaN, fault: refusesMissing ? 'empty' : undefined };
  if (!categories)
    return takes === 'text'
      ? (cell) => (isMissing(cell) ? absent : { value: cell.text })
      : numberTaker(input, absent);
  const find = finderOf(categories);
  return (cell) => {
    const at = cell.text === '' ? undefined : find(cell);
    if (at !== undefined) return { value: takes === 'text' ? categories[at] : at };
    return isMissing(cell) ? absent : { value: takes === 'text' ? cell.text : NaN, fault: 'unseen' };
  };
}

function numberTaker({ codes, isWhole, isCoded }: LibraryInput, absent: Taken): (cell: Cell) => Taken {
  const known = codes && new Set(codes);
  return (cell) => {
    const { text } = cell;
    const value = Number.isFinite(cell.number)
      ? cell.number!
      : (WORDS_FOR_NUMBERS.get(text.toLowerCase()) ?? Number(quantityKey(text)));
    if (Number.isNaN(value))
      return isMissing(cell) || isPlaceholder(text) ? absent : { value, fault: 'no-number' };
    if ((isWhole ?? isCoded) && !Number.isInteger(value)) return { value, fault: 'not-whole' };
    return { value, fault: known?.has(value) === false ? 'unseen' : undefined };
  };
}

/**
 * Which of a column's dummies is 1 for a cell, if any. A library may have put an underscore for a sign, or for the space
 * after a comma. A sign that it kept tells values apart: -2 is not 2, nor A+ A-.
 */
export function dummyFinderOf(values: string[]): (cell: Cell) => number | undefined {
  const find = finderOf(values);
  const forMissing = values.indexOf('nan');
  const blurred = [...values.keys()].filter((at) => values[at].includes('_'));
  const [whole, padded] = [0, 1].map((start) =>
    blurred
      .filter((at) => start === 0 || values[at].startsWith('_'))
      .reduce((byKey, at) => {
        const key = underscored(values[at].slice(start));
        return byKey.set(key, [...(byKey.get(key) ?? []), at]);
      }, new Map<string, number[]>()),
  );
  const fits = (value: string, text: string): boolean => {
    const signs = text.match(SIGNS) ?? [];
    return (value.match(SIGNS) ?? []).every((sign, at) => sign === '_' || sign === signs[at]);
  };
  const findBlurred = (text: string): number | undefined =>
    whole.get(underscored(text))?.find((at) => fits(values[at], text)) ??
    padded.get(underscored(text))?.find((at) => fits(values[at].slice(1), text));
  return (cell) =>
    (cell.text === '' ? undefined : (find(cell) ?? findBlurred(cell.text))) ??
    (isMissing(cell) && forMissing >= 0 ? forMissing : undefined);
}
