import { CsvError, type Options, parse } from 'csv-parse/sync';
import type { Place, UserError } from '../../../common/errors';
import { plural } from '../../../common/words';
import { badRow } from '../faults';

export const CR = 13;
export const LF = 10;
export const QUOTE = 34;
const TAB = 9;
const SPACE = 32;

export interface ParsedRecord {
  fields: string[];
  /** Byte offsets; the end is past the record's line break. */
  start: number;
  end: number;
}

export interface ParsedRecords {
  records: ParsedRecord[];
  /** Why the next record could not be read. More bytes may yet close an open quote. */
  fault?: { kind: 'open-quote' | 'stray-quote'; field: number };
}

/** The reader of record: up to `most` records from the start of `bytes`, by csv-parse. */
export function parseRecords(bytes: Buffer, delimiter: string, most: number): ParsedRecords {
  const options: Options = {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    trim: true,
  };
  const records: ParsedRecord[] = [];
  const collect = (fields: string[], { bytes: end }: { bytes: number }): null => {
    const start = records.at(-1)?.end ?? 0;
    // Relaxed quoting lets 5'10" be, but would also let an unclosed quote swallow the rows up to the
    // next quote. Such a field keeps its opening quote, so it is read again by the strict rules.
    if (fields.some((field) => field.startsWith('"') && /[\r\n]/.test(field))) {
      parse(bytes.subarray(start, end), { ...options, relax_quotes: false });
    }
    records.push({ fields: fields.map((field) => field.trim()), start, end });
    return null;
  };
  try {
    parse(bytes, { ...options, to: most, on_record: collect });
    return { records };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const kind = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'open-quote' : 'stray-quote';
    return { records, fault: { kind, field: Number(error.index) } };
  }
}

export function countLineBreaks(bytes: Buffer, start: number, end: number): number {
  let breaks = 0;
  for (let at = start; at < end; at++) {
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) breaks++;
  }
  return breaks;
}

/** Where the line after the one at `start` begins. */
export function nextLine(bytes: Buffer, start: number): number {
  let at = start;
  while (at < bytes.length && countLineBreaks(bytes, at, ++at) === 0);
  return at;
}

/** How many of the bytes are sure to be whole lines. A final CR may be half of a CRLF. */
export function wholeLines(bytes: Buffer): number {
  let end = bytes.at(-1) === CR ? bytes.length - 1 : bytes.length;
  while (end > 0 && bytes[end - 1] !== LF && bytes[end - 1] !== CR) end--;
  return end;
}

/**
 * Turns runs of spaces into tabs, a chunk at a time. Each run that follows a value keeps its length and starts with
 * the one tab, so offsets stay true and the rest is padding. A quoted value ends with its line at the latest.
 */
export function spacesToTabs(): (chunk: Buffer) => Buffer {
  let state: 'between' | 'value' | 'quoted' | 'closed' = 'between';
  return (chunk) => {
    const bytes = Buffer.from(chunk);
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === LF || byte === CR) state = 'between';
      else if (state === 'quoted') state = byte === QUOTE ? 'closed' : state;
      else if (byte === SPACE || byte === TAB) {
        bytes[at] = state === 'between' ? SPACE : TAB;
        state = 'between';
      } else state = byte === QUOTE && state !== 'value' ? 'quoted' : 'value';
    }
    return bytes;
  };
}

export function unclosedQuote(place: Place): UserError {
  return badRow(
    'unclosed-quote',
    'A quote opens a value here and is not closed at the end of that value.',
    'Close it, or remove it. Write a quote inside a quoted value twice ("").',
    place,
  );
}

export function raggedRow(line: number, found: number, expected: number): UserError {
  return badRow(
    'ragged-row',
    `This row has ${plural(found, 'field')}, but the header has ${expected}.`,
    found > expected
      ? 'Put quotes around any value that holds the separator, or remove the extra fields.'
      : 'Add the missing fields (they may be empty), or remove the row.',
    { line, field: found > expected ? expected : undefined },
  );
}
