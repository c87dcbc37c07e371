import type { Field } from '@uwdata/flechette';
import type { SchemaTree } from 'hyparquet';

/** A value as it is stored, whatever it means. */
export type Physical = boolean | number | bigint | Uint8Array;

/** Text stands for its own bytes, which would take several times the memory. */
export type Value = Physical | string | null;

/** All of a leaf's entries. Those of row i begin at `starts[i]`. */
export interface Entries {
  values: Value[];
  definition: Uint8Array;
  repetition: Uint8Array;
  starts: Uint32Array;
  /** The definition level of a value that is there. */
  defined: number;
}

/** A list or a struct stays in the pieces that it is stored in, so a copy need not understand it. */
export interface NestedValue {
  leaves: Entries[];
  row: number;
}

/** What a copy in Parquet needs of a column: its type, and the stored value of each code. */
export interface StoredValues {
  tree: SchemaTree;
  notes: Notes;
  values: (Value | NestedValue)[];
}

/**
 * What other programs have noted of a column beside its type, such as its time zone. A copy's notes are made anew from
 * those of the columns that it keeps, so they can say nothing of any other.
 */
export interface Notes {
  arrow?: Field;
  pandas?: PandasColumn;
  isIndex?: boolean;
  /** The levels of the table's index that have no name, and of which pandas only notes the start and step. */
  ranges?: PandasRange[];
  geo?: { version: unknown; column: unknown };
}

export interface PandasColumn {
  name: unknown;
  field_name?: string;
  [more: string]: unknown;
}

export interface PandasRange {
  name: unknown;
  start: number;
  stop: number;
  step: number;
}
