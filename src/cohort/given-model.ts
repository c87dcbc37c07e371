import type { Feature } from './features/bins';

/** A model that the user brought, over a cohort's people. Arrays are parallel to the cohort's `rows`. */
export interface GivenModel {
  /** Its file's name. */
  name: string;
  source: 'Fair Audit' | 'LightGBM' | 'XGBoost' | 'ONNX';
  /** One for each column that it takes. */
  inputs: GivenInput[];
  /** What it can decide, in the user's words. */
  classes: string[];
  /** Where the table has a label: each person's position in `classes`, or −1 for none. */
  truth?: Int32Array;
  /**
   * For the people at these positions: the position in `classes` of each decision. A model that draws between two
   * classes gives the chance of the second, so a decision changes by min(1, |a − b|) for any model. `fills` give, by an
   * input's position, the one of its `categories` that everyone has in its place, or "" for a missing value.
   */
  decide(people: Uint32Array, fills?: ReadonlyMap<number, string>): Promise<Float64Array>;
}

/** A column as the model reads it: never merged, renamed or binned for an audit. */
export interface GivenInput extends Feature {
  /** Whether the model takes its values for amounts, and not for categories. */
  isAmount: boolean;
  /** False only where the file shows that no decision depends on it. */
  isRead: boolean;
  /** Whether one category is written in several ways, which the model may tell apart. */
  hasSpellings?: boolean;
  /** Its privacy cost, where the user gave one. */
  cost?: number;
  sensitivity?: 'protected' | 'offered';
  /** Whether the model can be given this one of `categories`, or "", and knows it. */
  takes(value: string): boolean;
}
