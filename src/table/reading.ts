/** On a tie the earlier one wins: commas turn up inside values far more often than the others do. */
export const DELIMITERS = ['\t', ';', '|', ',', ' '] as const;

export const INPUT_FORMATS = ['csv', 'tsv', 'parquet', 'xlsx', 'json', 'jsonl'] as const;

/** A cell's value as a user gives it: JSON lets them write 1 or true without quotes. */
export type Value = string | number | boolean;

/** How a file's text becomes a table, and its cells values. */
export interface Reading {
  inputFormat?: (typeof INPUT_FORMATS)[number];
  sheet?: string;
  encoding?: string;
  delimiter?: (typeof DELIMITERS)[number];
  header?: boolean;
  headerRow?: number;
  skipRows?: number;
  skipBadRows?: boolean;
  decimal?: '.' | ',';
  missing?: Value[];
  caseSensitive?: boolean;
}

/** The settings that decide which cells a file has. The others only say what a cell means. */
export const LAYOUT = [
  'inputFormat',
  'sheet',
  'encoding',
  'delimiter',
  'header',
  'headerRow',
  'skipRows',
  'skipBadRows',
] as const;

/** What a column of dates can be cut into. */
export const PERIODS = ['day', 'week', 'month', 'quarter', 'year'] as const;
export type Period = (typeof PERIODS)[number];

export const DATE_ORDERS = ['month-first', 'day-first'] as const;
