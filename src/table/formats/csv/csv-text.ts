import { stringify } from 'csv-stringify/sync';
import { isNumber } from '../../values/numbers';

const BATCH_ROWS = 4096;

/** Whether a spreadsheet would run the cell. Negative numbers and a lone + or - are only values. */
function isFormula(cell: string): boolean {
  return /^[=@+\-\t\r]./s.test(cell) && !isNumber(cell);
}

/** A leading apostrophe makes text of a cell that would run as a formula. */
export const escapeFormula = (cell: string): string => (isFormula(cell) ? `'${cell}` : cell);

export interface CsvStyle {
  delimiter: string;
  /** Whether cells that look like formulas stay as they are. */
  verbatim?: boolean;
}

export interface CsvPiece {
  content: string | Uint8Array;
  /** How many of its cells were given an apostrophe. */
  formulas: number;
  /** How much of the table is done, where that is known. */
  fraction?: number;
}

export const csvLines = (records: string[][], delimiter: string): string =>
  stringify(records, { delimiter, quoted_match: /\r/ });

/** Records as CSV, a piece at a time. */
export function* csvText(
  records: Iterable<string[]>,
  { delimiter, verbatim }: CsvStyle,
): Generator<CsvPiece> {
  let batch: string[][] = [];
  let formulas = 0;
  const escaped = (cell: string): string => {
    const text = verbatim ? cell : escapeFormula(cell);
    if (text !== cell) formulas++;
    return text;
  };
  for (const record of records) {
    if (batch.push(record.map(escaped)) < BATCH_ROWS) continue;
    yield { content: csvLines(batch, delimiter), formulas };
    [batch, formulas] = [[], 0];
  }
  yield { content: csvLines(batch, delimiter), formulas };
}
