import type { Codes } from './values/variable';

export type StoredColumn = Categorical | Numeric;

/** A column as it is written. Row i holds `spellings[codes[i]]`; one text may stand under several codes. */
export interface Categorical {
  kind: 'categorical';
  spellings: string[];
  codes: Codes;
  /** Whether no text does. */
  isDistinct: boolean;
  /** Of a text file: the spellings with their outer spaces, where any had some. */
  untrimmed?: string[];
}

/** A column of many different numbers, such as scores. An empty cell is NaN. */
export interface Numeric {
  kind: 'numeric';
  values: Float64Array;
  /** Whether each is written as a plain integer below 2^53, so that equal numbers are equal texts. */
  isWhole: boolean;
  /** For copies, and for where each number is a category. It gives the same object each time. */
  asWritten(): Categorical;
}

/** `text` is called at most once, and then let go with all that it holds. */
export function numericColumn(
  values: Float64Array,
  text: Categorical | (() => Categorical),
  isWhole = false,
): Numeric {
  return {
    kind: 'numeric',
    values,
    isWhole,
    asWritten: () => (typeof text === 'function' ? (text = text()) : text),
  };
}

export function asWritten(column: StoredColumn): Categorical {
  return column.kind === 'numeric' ? column.asWritten() : column;
}
