import type { StoredValues } from './formats/parquet/stored';
import type { Categorical } from './stored-columns';
import { allocateCodes } from './values/variable';

/** An empty spelling is a null, but for `emptyText`. */
export interface CodedColumn extends Pick<Categorical, 'spellings' | 'codes'> {
  /** The code of the empty text, where the format tells it from null. */
  emptyText?: number;
  /** What the cells are, where the format says. */
  holds?: 'text' | 'numbers' | 'json';
  /** Where it came from Parquet. */
  stored?: StoredValues;
}

/** A column with all that reading passes over, such as outer spaces. */
export interface OriginalColumn extends CodedColumn {
  /** As the frame knows it. */
  name: string;
  /** As the file spells it. */
  written: string;
}

/** A table to write, by columns, so that each different text is prepared once however many rows hold it. */
export interface CodedTable {
  header: string[];
  columns: CodedColumn[];
  /** Whether its rows are those of its original, in their order. */
  keepsRows?: boolean;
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

/** These rows of the columns, in this order: the same array, where those are all the rows as they stand. */
export function atRows(columns: CodedColumn[], rows: Uint32Array): CodedColumn[] {
  if (isEveryRow(rows, columns[0].codes.length)) return columns;
  return columns.map((column) => {
    const { spellings, codes } = column;
    const picked = allocateCodes(rows.length, spellings.length);
    for (let at = 0; at < rows.length; at++) picked[at] = codes[rows[at]];
    return { ...column, codes: picked };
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
