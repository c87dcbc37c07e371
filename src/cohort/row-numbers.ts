import { categoryAt } from '../data/categories';
import type { Columns } from '../data/columns';
import { isPlaceholder, typedNumber } from '../data/numbers';
import type { People } from './people';

/** A cell's number, with any percent sign taken off. It is NaN where there is none, and Infinity for other text. */
export function numberIn(text: string): number {
  if (isPlaceholder(text)) return NaN;
  return Number(typedNumber(text.replace(/\s*%$/, '')) ?? Infinity);
}

/** Each person's `numberIn` a column. The array may be the column's own, and must not be changed. */
export function rowNumbers(columns: Columns, field: number, { rows }: Pick<People, 'rows'>): Float64Array {
  const held = columns.numbers(field);
  if (held?.length === rows.length) return held;
  const numbers = new Float64Array(rows.length);
  if (held) {
    for (let at = 0; at < rows.length; at++) numbers[at] = held[rows[at]];
    return numbers;
  }
  const column = columns.categories(field);
  const byCategory = column.numbers ?? Float64Array.from(column.values, numberIn);
  for (let at = 0; at < rows.length; at++) numbers[at] = byCategory[categoryAt(column, rows[at])];
  return numbers;
}
