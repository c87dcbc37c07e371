import { endlessQuote, LIMITS, rejectLongValues, tooLarge } from '../../limits';
import { usedWidth } from '../header-lines';
import type { Cursor, RecordEncoder } from './encoder';
import type { Layout } from './layout';
import {
  countLineBreaks,
  nextLine,
  parseRecords,
  QUOTE,
  raggedRow,
  unclosedQuote,
  wholeLines,
} from './records';

const LINE_BREAK = Buffer.from('\n');

export interface RecordOptions {
  /** Without the encoder, csv-parse reads everything. */
  readsPlain?: boolean;
  /** Takes each ragged row, so that reading goes on past it. */
  onRagged?(line: number, fields: number): void;
  /** Takes each line with a quote that is not closed, likewise. */
  onUnclosed?(line: number): void;
  /** Gives back the spaces that csv-parse took off a record's cells. */
  respell?(cells: string[], record: Buffer): string[];
}

/** Cuts chunks into records, and hands them to the encoder. */
export class Scanner {
  private readonly cursor: Cursor;
  /** Used again for each chunk, since fresh memory is slow. */
  private room: Buffer = Buffer.alloc(0);
  /** The start of a record that the last chunk cut short. */
  private carried = this.room;
  /** Each try parses that record again, so the next waits until there is twice as much. */
  private awaited = 0;

  constructor(
    private readonly layout: Layout,
    private readonly encoder: RecordEncoder,
    private readonly options: RecordOptions,
  ) {
    this.cursor = { at: 0, line: layout.body.line };
  }

  take(chunk: Buffer): void {
    const bytes = (this.carried = this.afterCarried(chunk));
    if (bytes.length <= this.awaited) return;
    this.carried = bytes.subarray(this.scan(bytes.subarray(0, wholeLines(bytes)), false));
    this.awaited = Math.min(2 * this.carried.length, LIMITS.recordBytes);
    if (this.carried.length > LIMITS.recordBytes) {
      throw tooLarge('This row, perhaps through an unclosed quote, is longer than 16 MB', {
        line: this.cursor.line,
      });
    }
  }

  finish(): void {
    this.scan(this.afterCarried(LINE_BREAK), true);
  }

  /** In place of chunks: lines that must end with a whole record. Returns the line after them. */
  takeWhole(bytes: Buffer): number {
    this.scan(bytes, true);
    return this.cursor.line;
  }

  private afterCarried(bytes: Buffer): Buffer {
    const length = this.carried.length + bytes.length;
    if (length > this.room.length) this.room = Buffer.allocUnsafe(2 * length);
    this.room.set(this.carried);
    this.room.set(bytes, this.carried.length);
    return this.room.subarray(0, length);
  }

  /** Reads whole lines, and returns how many bytes it used: a record with an open quote waits for more. */
  private scan(bytes: Buffer, isLast: boolean): number {
    const { cursor } = this;
    const { readsPlain = true } = this.options;
    this.encoder.load(bytes);
    cursor.at = 0;
    // Starting csv-parse costs as much as several records, so it gets more each time the encoder fails soon.
    let most = 1;
    while (cursor.at < bytes.length) {
      const lineBefore = cursor.line;
      if (readsPlain) this.encoder.readPlain(cursor, bytes.length);
      if (cursor.at === bytes.length) break;
      most = cursor.line - lineBefore < 8 ? Math.min(2 * most, 1024) : 1;
      const rest = bytes.subarray(cursor.at);
      const { records, fault } = parseRecords(rest, this.layout.delimiter, most);
      const first = cursor.at;
      for (const { fields, start, end } of records) {
        // A plain record keeps its spaces. That must not depend on its neighbours, or on where the file was cut.
        if (readsPlain) this.encoder.readPlain(cursor, first + end);
        if (cursor.at === first + end) continue;
        this.add(fields, rest.subarray(start, end));
        cursor.line += countLineBreaks(rest, start, end);
        cursor.at = first + end;
      }
      // Past the limit of a value no closing quote can help, and each wait parses the record again.
      const mayClose = fault?.kind === 'open-quote' && !isLast;
      if (mayClose && bytes.length - 1 - bytes.lastIndexOf(QUOTE) <= LIMITS.cellBytes) break;
      if (!fault) continue;
      if (!this.options.onUnclosed)
        throw (mayClose ? endlessQuote : unclosedQuote)({ line: cursor.line, field: fault.field });
      this.options.onUnclosed(cursor.line++);
      cursor.at = nextLine(bytes, cursor.at);
    }
    return cursor.at;
  }

  private add(fields: string[], record: Buffer): void {
    const { line } = this.cursor;
    const width = this.layout.names.length;
    const used = usedWidth(fields);
    if (used === 0) return;
    if (fields.length < width || used > width) {
      const found = used > width ? used : fields.length;
      if (this.options.onRagged) return this.options.onRagged(line, found);
      throw raggedRow(line, found, width);
    }
    rejectLongValues(fields, line);
    this.encoder.addRecord(this.options.respell?.(fields, record) ?? fields, line);
  }
}
