import { stringify } from 'csv-stringify/sync';
import type { CodedColumn, CodedTable } from '../../coded-table';
import type { Codes } from '../../values/variable';
import { escapeFormula } from './formulas';

const BATCH_ROWS = 4096;

interface CsvStyle {
  delimiter: string;
  /** Whether cells that look like formulas stay as they are. */
  verbatim?: boolean;
}

interface CsvPiece {
  content: string | Uint8Array;
  /** How many of its cells were given an apostrophe. */
  formulas: number;
  /** How much of the table is done, where that is known. */
  fraction?: number;
}

const csvLines = (records: string[][], delimiter: string): string =>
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

const PIECE_BYTES = 2 ** 20;
/** Few enough that a block stays in the processor's cache. */
const BLOCK_CELLS = 2 ** 14;
/** Cells are copied in steps of this many bytes, so there is slack after the last. */
const STEP = 8;

/** What `csvText` makes of the same records, many times sooner. A piece is overwritten by the next. */
export function* csvBytes({ header, columns }: CodedTable, style: CsvStyle): Generator<CsvPiece> {
  const [heading] = csvText([header], style);
  yield { ...heading, fraction: 0 };
  const [rows, width] = [columns[0].codes.length, columns.length];
  const cells = new Cells(columns, style);
  const blockRows = Math.ceil(Math.min(BLOCK_CELLS / width, PIECE_BYTES / cells.longestRow));
  const block = new Uint32Array(blockRows * width);
  const piece = Buffer.allocUnsafeSlow(PIECE_BYTES + blockRows * cells.longestRow + STEP);
  const view = new DataView(piece.buffer);
  let [length, formulas] = [0, 0];
  for (let from = 0; from < rows; from += blockRows) {
    const to = Math.min(from + blockRows, rows);
    columns.forEach(({ codes }, at) =>
      interleave(codes.subarray(from, to), cells.firstOf[at], block, at, width),
    );
    const inBlock = block.subarray(0, (to - from) * width);
    length = cells.copy(inBlock, view, length);
    formulas += cells.formulasAmong(inBlock);
    if (length < PIECE_BYTES && to < rows) continue;
    yield { content: piece.subarray(0, length), formulas, fraction: to / rows };
    length = formulas = 0;
  }
}

function interleave(codes: Codes, first: number, block: Uint32Array, start: number, width: number): void {
  for (let row = 0, at = start; row < codes.length; row++, at += width) block[at] = first + codes[row];
}

/** Every column's different cells, numbered in one run, as bytes with the separator or line break that follows. */
class Cells {
  readonly firstOf: number[] = [];
  readonly longestRow: number = 0;
  private readonly starts: Uint32Array;
  private readonly bytes: DataView;
  private readonly formulas = new Set<number>();

  constructor(columns: CodedColumn[], { delimiter, verbatim }: CsvStyle) {
    const mayNeedQuotes = new RegExp(`["\\r\\n${delimiter}]`);
    let count = 0;
    const written = columns.map(({ spellings, emptyText }) => {
      this.firstOf.push(count);
      return spellings.map((spelling, code) => {
        const text = verbatim ? spelling : escapeFormula(spelling);
        if (text !== spelling) this.formulas.add(count);
        count++;
        if (code === emptyText) return '""';
        return mayNeedQuotes.test(text) ? csvLines([[text]], delimiter).slice(0, -1) : text;
      });
    });
    const starts = (this.starts = new Uint32Array(count + 1));
    for (const [column, texts] of written.entries()) {
      let longest = 0;
      texts.forEach((text, code) => {
        const [cell, length] = [this.firstOf[column] + code, Buffer.byteLength(text) + 1];
        starts[cell + 1] = starts[cell] + length;
        longest = Math.max(longest, length);
      });
      this.longestRow += longest;
    }
    const bytes = Buffer.alloc(starts[count] + STEP);
    for (const [column, texts] of written.entries()) {
      const end = (column + 1 < written.length ? delimiter : '\n').charCodeAt(0);
      let at = starts[this.firstOf[column]];
      for (const text of texts) {
        at += bytes.write(text, at);
        bytes[at++] = end;
      }
    }
    this.bytes = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Returns where the last cell ends. Each overwrites what the one before it copied too much. */
  copy(cells: Uint32Array, into: DataView, start: number): number {
    const { starts, bytes } = this;
    let to = start;
    for (let at = 0; at < cells.length; at++) {
      const from = starts[cells[at]];
      const length = starts[cells[at] + 1] - from;
      for (let done = 0; done < length; done += STEP) {
        into.setInt32(to + done, bytes.getInt32(from + done, true), true);
        into.setInt32(to + done + 4, bytes.getInt32(from + done + 4, true), true);
      }
      to += length;
    }
    return to;
  }

  formulasAmong(cells: Uint32Array): number {
    const { formulas } = this;
    let count = 0;
    if (formulas.size > 0) for (let at = 0; at < cells.length; at++) if (formulas.has(cells[at])) count++;
    return count;
  }
}
