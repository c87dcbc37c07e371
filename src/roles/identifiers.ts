import type { Column, TableInput } from './column';
import { countsUp, ENOUGH_ROWS, shapeOf } from './shapes';

export function isRowNumber(column: Column, { frame }: TableInput): boolean {
  if (column.field === 0 && frame.hasIndex) return true;
  if (!column.isLoaded || !column.suggests('row-number') || column.facts.bins !== undefined) return false;
  // R calls a column with no name X, and so does anyone who writes an example.
  if (column.name.length === 1) return frame.rows >= ENOUGH_ROWS && countsUp(column, frame.rows);
  const { distinct, holds } = shapeOf(column);
  return distinct === frame.rows && holds !== 'numbers';
}

export const isNamedAsId = (column: Column): boolean =>
  column.suggests('id') || column.suggests('person') || column.suggests('person-id');

/** Whether nearly every row has a value of its own, which names it and measures nothing. */
export function namesRows(column: Column, rows: number): boolean {
  const { distinct, holds } = shapeOf(column);
  if (column.facts.bins !== undefined || distinct * 10 <= rows * 9 || holds === 'numbers') return false;
  const isNamed = isNamedAsId(column);
  return rows >= ENOUGH_ROWS
    ? isNamed || holds === 'text' || countsUp(column, rows)
    : isNamed && distinct === rows && rows > 4;
}

/** More different whole numbers than a `room_no` or a `visit_number` has. */
export const MANY_CODES = 100;

/** Whether its values tell rows or people apart, though one may have several rows, and say nothing else of them. */
export function namesSomeone(column: Column, rows: number): boolean {
  const { distinct, holds } = shapeOf(column);
  const isCoded = column.suggests('id') && holds !== 'numbers' && distinct > MANY_CODES;
  return (
    namesRows(column, rows) || (column.facts.bins === undefined && (isCoded || column.suggests('person-id')))
  );
}
