import { stringify } from 'csv-stringify/sync';
import code from '../../../../wasm/build/writer.json';
import { sum } from '../../../common/arithmetic';
import { compiledModule, createMemory } from '../../../common/wasm';
import type { CodedColumn, CodedTable } from '../../coded-table';
import { escapeFormula } from './formulas';

const BATCH_ROWS = 4096;

interface CsvStyle {
  delimiter: string;
  /** Whether cells that look like formulas stay as they are. */
  verbatim?: boolean;
}

interface CsvPiece {
  content: string | Uint8Array;
  /** How many more cells were given an apostrophe. */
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
const BLOCK_CELLS = 2 ** 13;
/** As in wasm/writer.ts: the bytes of a span, and the most that are read or written past a cell's end. */
const [SPAN, SLACK] = [8, 32];

/** What wasm/writer.ts exports. An address past 2 GB comes back negative. */
interface Writer {
  lookUp(codes: number, rows: number, bytes: number, spans: number, into: number, step: number): void;
  copyCells(spans: number, count: number, into: number): number;
}

/** What `csvText` makes of the same records, many times sooner. A piece is overwritten by the next. */
export function* csvBytes({ header, columns }: CodedTable, style: CsvStyle): Generator<CsvPiece> {
  const [heading] = csvText([header], style);
  const cells = columns.map((column) => cellsOf(column, style));
  yield { ...heading, formulas: heading.formulas + sum(cells.map(({ formulas }) => formulas)), fraction: 0 };

  const [rows, width] = [columns[0].codes.length, columns.length];
  const longestRow = sum(cells.map(({ lengths }) => lengths.reduce((a, b) => Math.max(a, b), 1)));
  const blockRows = Math.ceil(Math.min(BLOCK_CELLS / width, PIECE_BYTES / longestRow));
  let size = 0;
  const take = (length: number): number => (size += length + SLACK) - length - SLACK;
  const block = take(SPAN * blockRows * width);
  const blockCodes = take(Uint32Array.BYTES_PER_ELEMENT * blockRows);
  const piece = take(PIECE_BYTES + blockRows * longestRow);
  const places = cells.map(({ lengths }) => ({
    spans: take(SPAN * lengths.length),
    text: take(sum(lengths)),
  }));
  const memory = createMemory(size);
  const wasm = new WebAssembly.Instance(compiledModule(code), { env: { memory } })
    .exports as unknown as Writer;
  const bytes = Buffer.from(memory.buffer);
  cells.forEach((each, at) => layOut(each, at + 1 < width ? style.delimiter : '\n', bytes, places[at]));

  for (let from = 0, end = piece; from < rows; from += blockRows) {
    const count = Math.min(blockRows, rows - from);
    columns.forEach(({ codes: { buffer, byteOffset, BYTES_PER_ELEMENT: each } }, at) => {
      bytes.set(new Uint8Array(buffer, byteOffset + each * from, each * count), blockCodes);
      wasm.lookUp(blockCodes, count, each, places[at].spans, block + SPAN * at, width);
    });
    end = wasm.copyCells(block, count * width, end) >>> 0;
    if (end - piece < PIECE_BYTES && from + count < rows) continue;
    yield { content: bytes.subarray(piece, end), formulas: 0, fraction: (from + count) / rows };
    end = piece;
  }
}

/** A column's different cells, as they are written. */
interface Cells {
  texts: string[];
  /** In bytes, with the separator or line break that follows. */
  lengths: Float64Array;
  /** How many rows hold one that was given an apostrophe. */
  formulas: number;
}

function cellsOf({ spellings, codes, emptyText }: CodedColumn, { delimiter, verbatim }: CsvStyle): Cells {
  const mayNeedQuotes = new RegExp(`["\\r\\n${delimiter}]`);
  const [isFormula, lengths] = [new Uint8Array(spellings.length), new Float64Array(spellings.length)];
  const texts = spellings.map((spelling, at) => {
    let text = verbatim ? spelling : escapeFormula(spelling);
    isFormula[at] = Number(text !== spelling);
    if (at === emptyText) text = '""';
    else if (mayNeedQuotes.test(text)) text = csvLines([[text]], delimiter).slice(0, -1);
    lengths[at] = Buffer.byteLength(text) + 1;
    return text;
  });
  let formulas = 0;
  if (isFormula.includes(1)) for (let row = 0; row < codes.length; row++) formulas += isFormula[codes[row]];
  return { texts, lengths, formulas };
}

function layOut(
  { texts, lengths }: Cells,
  after: string,
  bytes: Buffer,
  place: { spans: number; text: number },
): void {
  const view = new DataView(bytes.buffer);
  for (let cell = 0, at = place.text; cell < texts.length; at += lengths[cell++]) {
    view.setUint32(place.spans + SPAN * cell, at, true);
    view.setUint32(place.spans + SPAN * cell + 4, lengths[cell], true);
    bytes.write(texts[cell], at, lengths[cell]);
    bytes[at + lengths[cell] - 1] = after.charCodeAt(0);
  }
}
