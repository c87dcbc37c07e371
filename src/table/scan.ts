import type { Monitor } from '../common/progress';
import { SLACK, viewOf } from './dictionary';
import { Lane } from './lane';
import type { Layout } from './layout';
import { endlessQuote, LIMITS, rejectLongValues, tooLarge } from './limits';
import { raggedRow, unclosedQuote } from './read-errors';
import { countLineBreaks, parseRecords, QUOTE, usedWidth, wholeLines } from './records';
import { RowBuilder, type Rows } from './row-builder';
import type { Source } from './source';

const LINE_BREAK = Buffer.from('\n');

export interface ScanOptions {
  monitor?: Monitor;
  /** Without the lane, csv-parse reads everything. */
  useLane?: boolean;
  /** Takes each ragged row, so that reading goes on past it. */
  onRagged?(line: number, fields: number): void;
}

/** Reads the given fields of every row, a chunk at a time. */
export function scanRows(source: Source, layout: Layout, fields: number[], options: ScanOptions = {}): Rows {
  const scanner = new Scanner(layout, fields, options);
  let carried: Buffer = Buffer.alloc(0);
  let seen = 0;
  for (const chunk of source.chunks()) {
    options.monitor?.({ stage: 'Reading the file', fraction: Math.min(1, seen / source.size) });
    const padded = Buffer.concat([carried, chunk.subarray(Math.max(0, layout.body.offset - seen)), SLACK]);
    const bytes = padded.subarray(0, -SLACK.length);
    seen += chunk.length;
    carried = bytes.subarray(scanner.scan(bytes.subarray(0, wholeLines(bytes)), viewOf(padded), false));
    if (carried.length > LIMITS.recordBytes) {
      throw tooLarge('This row, perhaps through an unclosed quote, is longer than 16 MB', {
        line: scanner.line,
      });
    }
  }
  const last = Buffer.concat([carried, LINE_BREAK, SLACK]);
  scanner.scan(last.subarray(0, -SLACK.length), viewOf(last), true);
  return scanner.rows.finish();
}

class Scanner {
  readonly rows: RowBuilder;
  line: number;
  private readonly lane?: Lane;

  constructor(
    private readonly layout: Layout,
    fields: number[],
    private readonly options: ScanOptions,
  ) {
    this.rows = new RowBuilder(fields);
    this.line = layout.body.line;
    if (options.useLane ?? true) this.lane = new Lane(layout.delimiter, layout.names.length, this.rows);
  }

  /** Reads whole lines, and returns how many bytes it used: a record with an open quote waits for more. */
  scan(bytes: Buffer, view: DataView, isLast: boolean): number {
    let at = 0;
    // Starting csv-parse costs as much as several records, so it gets more each time the lane fails soon.
    let batch = 1;
    while (at < bytes.length) {
      const lineBefore = this.line;
      at = this.runLane(bytes, view, at);
      if (at === bytes.length) break;
      batch = this.line - lineBefore < 8 ? Math.min(2 * batch, 1024) : 1;
      const rest = bytes.subarray(at);
      const { records, fault } = parseRecords(rest, this.layout.delimiter, batch);
      for (const { fields, start, end } of records) {
        this.add(fields);
        this.line += countLineBreaks(rest, start, end);
      }
      at += records.at(-1)?.end ?? 0;
      // Past the limit of a value no closing quote can help, and each wait parses the record again.
      const mayClose = fault?.kind === 'open-quote' && !isLast;
      if (mayClose && bytes.length - 1 - bytes.lastIndexOf(QUOTE) <= LIMITS.cellBytes) break;
      if (mayClose) throw endlessQuote({ line: this.line, field: fault.field });
      if (fault) throw unclosedQuote({ line: this.line, field: fault.field });
    }
    return at;
  }

  private runLane(bytes: Buffer, view: DataView, start: number): number {
    let at = start;
    while (this.lane && at < bytes.length) {
      const next = this.lane.read(bytes, view, at, this.line);
      if (next < 0) break;
      at = next;
      this.line++;
    }
    return at;
  }

  private add(fields: string[]): void {
    const { line } = this;
    const width = this.layout.names.length;
    const used = usedWidth(fields);
    if (used === 0) return;
    if (fields.length < width || used > width) {
      const found = used > width ? used : fields.length;
      if (this.options.onRagged) return this.options.onRagged(line, found);
      throw raggedRow(line, found, width);
    }
    rejectLongValues(fields, line);
    this.rows.addRecord(fields, line);
  }
}
