import type { FormatName } from '../frame';

const ENDINGS: Record<FormatName, RegExp> = {
  csv: /\.[ct]sv$/i,
  parquet: /\.(parquet|pq)$/i,
  xlsx: /\.xls[xm]$/i,
  json: /\.(jsonl?|ndjson)$/i,
};

export function formatNamed(name: string): FormatName | undefined {
  return (Object.keys(ENDINGS) as FormatName[]).find((key) => ENDINGS[key].test(name.replace(/\.gz$/i, '')));
}

/** For a file dialog. */
export const TABLE_ENDINGS = [
  'csv',
  'tsv',
  'parquet',
  'xlsx',
  'jsonl',
  'ndjson',
  'json',
  'gz',
  'txt',
  'data',
];

/** Whether an editor shows the table as text, and can mark its cells. */
export function isCsvName(path: string): boolean {
  return ENDINGS.csv.test(path);
}

export function isTableName(path: string): boolean {
  return /\.([ct]sv|parquet|pq|xls[xm]|jsonl|ndjson)(\.gz)?$/i.test(path);
}

/** These endings serve for much else too, so such a file is a table only if the user says so. */
export function mayBeTableName(path: string): boolean {
  return (
    isTableName(path) ||
    /((?<!\.fairness(\.old(-\d+)?)?|\.model|\.classifier|\.audit)\.json|\.txt|\.data?)(\.gz)?$/i.test(path)
  );
}

export function withoutEnding(path: string): string {
  return path.replace(/(\.[^./\\]+)?(\.gz)?[/\\]*$/i, '');
}

/** loans.csv keeps its settings in loans.fairness.json. */
export function settingsPathOf(tablePath: string): string {
  return `${withoutEnding(tablePath)}.fairness.json`;
}

export function isSettingsName(path: string): boolean {
  return /\.fairness\.json$/i.test(path);
}
