import type { Categorical } from './stored-columns';
import { allocateCodes } from './values/variable';

export type CodedColumn = Pick<Categorical, 'spellings' | 'codes'>;

/** A table to write, by columns, so that each different text is prepared once however many rows hold it. */
export interface CodedTable {
  header: string[];
  columns: CodedColumn[];
}

/** The header comes first among records. */
export type TableToWrite = CodedTable | Iterable<string[]>;

export const cellAt = ({ spellings, codes }: CodedColumn, row: number): string => spellings[codes[row]];

/** A column of so many rows, from the value of each. */
export function codedColumn<Value>(
  rows: number,
  valueAt: (row: number) => Value,
  spell: (value: Value) => string = String,
): CodedColumn {
  const known = new Map<Value, number>();
  const codes = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) {
    const value = valueAt(row);
    let code = known.get(value);
    if (code === undefined) known.set(value, (code = known.size));
    codes[row] = code;
  }
  return { spellings: Array.from(known.keys(), (value) => spell(value)), codes };
}

/** These rows of the columns, in this order. */
export function atRows(columns: CodedColumn[], rows: Uint32Array): CodedColumn[] {
  if (isEveryRow(rows, columns[0].codes.length)) return columns;
  return columns.map(({ spellings, codes }) => {
    const picked = allocateCodes(rows.length, spellings.length);
    for (let at = 0; at < rows.length; at++) picked[at] = codes[rows[at]];
    return { spellings, codes: picked };
  });
}

function isEveryRow(rows: Uint32Array, count: number): boolean {
  for (let at = 0; at < rows.length; at++) if (rows[at] !== at) return false;
  return rows.length === count;
}

export function byColumns(table: TableToWrite): CodedTable {
  if ('columns' in table) return table;
  const [header, ...rows] = table;
  return { header, columns: header.map((_, field) => codedColumn(rows.length, (row) => rows[row][field])) };
}
