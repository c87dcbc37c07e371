import type { Checksum } from '../../roles/checksum';
import type { Codes } from '../../table/values/variable';

export type Library = 'LightGBM' | 'XGBoost' | 'ONNX' | 'Fair Audit';

/** A model that another library saved, or a questionnaire. It knows nothing of tables: numbers in, numbers out. */
export interface LibraryModel {
  library: Library;
  inputs: LibraryInput[];
  output: LibraryOutput;
  /**
   * Lists of categories that the file does not tie to their inputs. They are in the inputs' order, and no input then
   * has `categories`. Each input that `isCoded` takes one of them, and others may, as LightGBM's ordered ones do.
   */
  untiedCategories?: string[][];
  /** `columns` are parallel to `inputs`. Whatever can be worked out once for each different value is done here. */
  scorerOf(columns: InputColumn[]): Promise<Scorer>;
}

export interface LibraryInput {
  /** Absent where the file has none, or only those that its library made up, such as Column_0. */
  name?: string;
  takes: 'number' | 'text';
  /** The values that it was trained on. An input that takes a number takes a value's position in them. */
  categories?: string[];
  /** Whether its numbers name categories, and are no amounts. */
  isCoded?: boolean;
  /** Where it takes categories as numbers of their own: those that it was trained on, if the file says. */
  codes?: number[];
  /** Whether the file shows that it had more values in training than a dummy has. */
  hasManyValues?: boolean;
  /** Some of the thresholds at which trees split it, if nothing changes it on its way to them, and any ends of its range. */
  cuts?: Set<number>;
  /** Whether it takes only whole numbers. */
  isWhole?: boolean;
  /** Whether it has no way to take a missing value. */
  refusesMissing?: boolean;
  /** Whether it fails on a value that is not among its `categories` or `codes`. */
  refusesUnseen?: boolean;
  /** Where the file says itself how a cell is read. */
  take?(cell: { text: string; number?: number }): { value: number; fault?: 'unseen' };
  /** False only where the file shows that no score depends on it. */
  isRead: boolean;
}

/** Of two classes there is one score, the chance of the second. Of more there is one for each. */
export interface Chances {
  kind: 'chances';
  classes: number;
  names?: string[];
  /** The column whose values they are, where the file says. */
  label?: string;
  /** Of the table that it was made from, in its order. */
  checksum?: Checksum;
  /** Where the file has one of its own. */
  cutOff?: number;
  /** Whether it also gives a class, by a rule that its chances do not show. */
  hasOwnRule?: boolean;
  /** Whether its file settles its decisions, so that no other cut-off may be given. */
  isSettled?: boolean;
}

export type LibraryOutput =
  | Chances
  /** Regression, and any other score that is no chance. */
  | { kind: 'amount' };

/** A missing value is NaN, or the empty text. */
export type InputValue = number | string;

/** Row i holds `values[codes[i]]`, or `values[i]` where there are no codes. */
export interface InputColumn {
  values: Float64Array | string[];
  codes?: Codes;
}

/**
 * The library's own scores for these rows, row after row. `fills` give, by an input's position, the value that every
 * row has in its place. A call is not interrupted, so callers ask for `BLOCK_ROWS` at a time.
 */
export type Scorer = (rows: Uint32Array, fills?: ReadonlyMap<number, InputValue>) => Promise<Float64Array>;

export const BLOCK_ROWS = 16_384;

/** For two classes that tie, where the model gives the first: the number before a half, in single precision. */
export const UNDER_HALF = 0.5 - 2 ** -25;

export const scoresPerRow = (output: LibraryOutput): number =>
  output.kind === 'chances' && output.classes > 2 ? output.classes : 1;
