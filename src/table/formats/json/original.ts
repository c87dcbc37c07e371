import { createScanner } from 'jsonc-parser';
import type { Monitor } from '../../../common/progress';
import type { CodedColumn } from '../../coded-table';
import { exactText, type TypedCell } from '../cells';
import { fileChanged } from '../faults';
import { jsonText, RawJson } from './text';

type Row = Record<string, unknown>;

/** A record of valid JSON, with its numbers, lists and objects as they were written. */
export function recordAsWritten(text: string, parsed: Row): Row {
  const record: Row = Object.assign(Object.create(null), parsed);
  const scanner = createScanner(text, true);
  let [depth, key, start] = [0, '', 0];
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const at = scanner.getTokenOffset();
    const token = text[at];
    if (depth === 1 && start === 0 && token === '"') key = scanner.getTokenValue();
    else if (depth === 1 && token === ':') start = at + 1;
    else if (depth === 1 && start > 0 && (token === ',' || token === '}')) {
      const value = text.slice(start, at).trim();
      record[key] = /^[-\d[{]/.test(value) ? new RawJson(value) : parsed[key];
      start = 0;
    }
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
  }
  return record;
}

/** The columns under these keys. In one that is nested, every value is JSON. */
export function columnsOfRecords(
  records: Iterable<Row>,
  rows: number,
  keys: { key: string; isNested: boolean }[],
  monitor?: Monitor,
): CodedColumn[] {
  const columns = keys.map(() => ({
    // Null comes first, and then the empty text.
    known: new Map<string | null, number>([
      [null, 0],
      ['', 1],
    ]),
    codes: new Uint32Array(rows),
    hasText: false,
  }));
  let row = 0;
  for (const record of records) {
    if (row % 4096 === 0) monitor?.({ stage: 'Reading the file', fraction: row / rows });
    keys.forEach(({ key, isNested }, at) => {
      const value = Object.hasOwn(record, key) ? record[key] : null;
      if (value === null || value === undefined || Number.isNaN(value)) return;
      const { known, codes } = columns[at];
      const text = isNested || value instanceof RawJson ? jsonText(value) : exactText(value as TypedCell);
      if (!known.has(text)) known.set(text, known.size);
      codes[row] = known.get(text)!;
      columns[at].hasText ||= typeof value === 'string';
    });
    row++;
  }
  if (row !== rows) throw fileChanged();
  return columns.map(({ known, codes, hasText }, at) => ({
    spellings: Array.from(known.keys(), (text) => text ?? ''),
    codes,
    emptyText: 1,
    holds: keys[at].isNested ? 'json' : hasText ? 'text' : 'numbers',
  }));
}
