import type { Place, UserError } from '../common/errors';
import type { Notice } from '../common/notice';
import type { Monitor } from '../common/progress';
import type { OriginalColumn } from './coded-table';
import type { Categorical, StoredColumn } from './stored-columns';
import type { Categories } from './values/categories';
import type { Origin } from './values/number-columns';

/** The row that holds the names. */
export const HEADER = -1;

export type FormatName = 'csv' | 'parquet' | 'xlsx' | 'json';

/** A table in any format. Loading its columns is the only asynchronous step. */
export interface Frame {
  /** Of a folder, that of its first part; of a join, the table's own. Records in memory count as JSON. */
  readonly format: FormatName;
  readonly names: string[];
  /** Whether the first column only numbers the rows, as pandas and R write it. */
  readonly hasIndex: boolean;
  /** Known once any column is loaded. */
  readonly rows: number;
  /** Where the format has one. It hints at the decimal mark, and copies keep it. */
  readonly delimiter?: string;
  /** In text: the first rows, which may show the decimal mark. */
  firstRows?(): string[][];
  /** In a join: where a column comes from. */
  originOf?(field: number): Origin;
  /** Where a library's model adds its output as the last column. */
  readonly model?: ModelOutput;
  /** In a workbook: the sheet that is read, then the others that hold a table. */
  readonly sheets?: string[];
  /** In a workbook: the names of the columns that its user does not see. */
  readonly hidden?: string[];
  /** In a join: how many of the columns, from the first, are the table's own. Only those are ever written. */
  readonly ownColumns?: number;
  /** The table's own columns that `names` leaves out, such as those of lists or objects. Copies keep them. */
  readonly nested?: NestedColumns;
  /** Where an editor can show the table as text. */
  readonly text?: TableText;
  /** Columns are kept, so asking again gives the same objects. `scores` are fields whose text may never be needed. */
  load(fields: number[], monitor?: Monitor, ...scores: number[]): Promise<StoredColumn[]>;
  /** For a copy: these of the table's own columns, nested or not, as its file holds them and in its order. */
  original(names: string[], monitor?: Monitor): Promise<OriginalColumn[]>;
  placeOf(row: number, field?: number): Place;
  /** What the format had to guess, judged by these columns and so many numeric ones. */
  notices(columns: Categories[], numeric?: number): Notice[];
}

export interface ModelOutput {
  /** Of the model's file. */
  name: string;
  field: number;
  /** The fields that it takes, those on which a score may depend, and those that it takes as amounts. */
  inputs: number[];
  read: number[];
  amounts: number[];
  /** How many it tells apart, or 0 for an amount; and their names, if its file has them. */
  classes: number;
  names?: string[];
  /** The field that its file says it predicts, or −1 where the table lacks that. */
  label?: number;
  /** Of these inputs in the table that it was made from, where its file has one. */
  checksum?: { fields: number[]; value: number };
  /** Its file's own cut-off, or whether it gives a class by a rule that its chances do not show. */
  cutOff?: number;
  hasOwnRule?: boolean;
  /** Whether no other cut-off may be given. */
  isSettled?: boolean;
  /** Once its column is loaded: row after row, one score, or of more than two classes one for each. */
  scores(): Float64Array;
}

export interface NestedColumns {
  readonly names: string[];
  /** The columns at these places in `names`, with each value as JSON. A null is an empty cell. */
  load(places: number[], monitor?: Monitor): Promise<Categorical[]>;
}

/** As editors count: from 0, in UTF-16 code units. */
export interface Position {
  line: number;
  character: number;
}

export interface TextRange {
  start: Position;
  end: Position;
}

export interface TextEdit {
  range: TextRange;
  text: string;
}

export interface RaggedRow {
  line: number;
  /** Negative where it has too many fields. */
  lacks: number;
  fault(): UserError;
}

export interface PaddedCell {
  at: Place;
  value: string;
  trimming(): TextEdit;
}

export interface TableText {
  /** A field without its outer spaces; or the whole record, where the place names no field that it has. */
  rangeOf(place: Place): TextRange;
  cellAt(position: Position): { row: number; field: number } | undefined;
  /** A value as it must be typed into a cell. */
  quote(value: string): string;
  /** Loading stops at the first ragged row. This goes on past each. */
  findRaggedRows(onRagged: (row: RaggedRow) => void, monitor: Monitor): void;
  /** The table that the other rows make. */
  withoutBadRows(): Frame;
  /** The loaded rows' cells with spaces around them, unless most rows are written so. */
  findStraySpaces(): PaddedCell[];
}
