import { parse } from 'csv-parse/sync';
import { cellAt, type CodedColumn, type CodedTable } from '../../coded-table';
import type { Source } from '../source';
import type { Layout } from './layout';
import { CR, LF } from './records';

/** Gives cells the outer spaces that reading took off. `lines` are those on which the rows start. */
export function untrimmed(
  { header, columns }: CodedTable,
  source: Source,
  { delimiter, headerLine }: Layout,
  lines: Uint32Array,
): CodedTable {
  const bytes = Buffer.concat(Array.from(source.chunks(), (chunk) => Buffer.from(chunk)));
  const starts = lineStarts(bytes);
  const options = { delimiter, bom: true, relax_quotes: true, skip_records_with_error: true, to: 1 };
  const mayBePadded = new RegExp(`(^|["${delimiter}])\\s|\\s(["${delimiter}]|$)`);
  /** The record's fields with their spaces, or none where it has no such spaces. */
  const fieldsFrom = (line: number, nextLine: number): string[] => {
    const text = bytes.toString('utf8', starts[line - 1], starts[nextLine - 1]);
    if (!mayBePadded.test(text.replace(/\r?\n$/, ''))) return [];
    if (text.includes('"')) return parse(text, options)[0] ?? [];
    return text.replace(/^\uFEFF|[\r\n].*/gs, '').split(delimiter);
  };
  // Spaces outside a cell's quotes are no part of it, and then the two readings differ.
  const isPadded = (field: string | undefined, cell: string): boolean =>
    field !== cell && field?.trim() === cell;

  const padded: Respelt[] = [];
  for (let row = 0; row < lines.length; row++) {
    fieldsFrom(lines[row], lines[row + 1]).forEach((field, at) => {
      if (at < columns.length && isPadded(field, cellAt(columns[at], row)))
        (padded[at] ??= new Respelt(columns[at])).set(row, field);
    });
  }
  const names = fieldsFrom(headerLine, lines[0]);
  return {
    header: header.map((name, at) => (isPadded(names[at], name) ? names[at] : name)),
    columns: columns.map((column, at) => padded[at] ?? column),
  };
}

function lineStarts(bytes: Buffer): number[] {
  const starts = [0];
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) starts.push(at + 1);
  return starts;
}

/** A copy of a column in which cells can be changed. */
class Respelt implements CodedColumn {
  readonly spellings: string[];
  readonly codes: Uint32Array;
  private readonly added = new Map<string, number>();

  constructor({ spellings, codes }: CodedColumn) {
    this.spellings = [...spellings];
    this.codes = new Uint32Array(codes);
  }

  set(row: number, text: string): void {
    if (!this.added.has(text)) this.added.set(text, this.spellings.push(text) - 1);
    this.codes[row] = this.added.get(text)!;
  }
}
