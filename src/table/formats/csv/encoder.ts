import { sum } from '../../../common/arithmetic';
import { grouped } from '../../../common/words';
import { LIMITS, tooLarge } from '../../limits';
import type { StoredColumn } from '../../stored-columns';
import { allocateCodes, type Codes } from '../../values/variable';
import {
  categoricalOf,
  drained,
  type Encoded,
  type EncoderInstance,
  endEncoder,
  parsedColumn,
  type Parsing,
  scoreColumnOf,
  startEncoder,
} from './encoder-instance';
import type { Layout } from './layout';

export interface Rows {
  /** The line on which each row starts. */
  lines: Uint32Array;
  /** In the order of the fields asked for. */
  columns: StoredColumn[];
  /** Whether every row was a plain record, whose cells are kept with their outer spaces. */
  isPlain?: boolean;
}

/** Some rows on their way from one encoder to another. */
export interface Batch {
  lines: Uint32Array;
  /** With the first encoder's codes, and the values that it has met since its last batch. */
  columns: { cells: Cells; fresh: Uint8Array[] }[];
  isPlain: boolean;
}

type Cells = Codes | Float64Array;

/** How far reading has got. */
export interface Cursor {
  at: number;
  line: number;
}

/** A part of the encoder's memory, of which `length` bytes are in use. */
interface Area {
  address: number;
  room: number;
  length: number;
}

/** Few enough that a block stays in the processor's cache. */
const BLOCK_CODES = 2 ** 16;

/**
 * Turns records into codes. It reads plain ones straight from their bytes, making no strings, and is handed all
 * others by csv-parse. Its loops are WebAssembly, which is fast from the first row: see wasm/encoder.ts.
 */
export class RecordEncoder {
  private readonly wasm: EncoderInstance;
  private readonly delimiter: number;
  private readonly blockRows: number;
  private readonly block: number;
  /** Where the encoder reads a chunk from, and where it reads the values of a record that it is handed. */
  private readonly chunk: Area = { address: 0, room: 0, length: 0 };
  private readonly record: Area = { address: 0, room: 0, length: 0 };
  private readonly cells: Cells[];
  /** Where a parsed column's numbers for the block are. Otherwise 0. */
  private readonly parsed: number[];
  private readonly translations: number[][] = [];
  private lines = new Uint32Array(0);
  private count = 0;
  private isSample = false;
  private isPlain = true;

  constructor(
    { delimiter, names }: Layout,
    private readonly fields: number[],
    fileBytes: number,
    private readonly scores: number[] = [],
    private readonly parsing?: Parsing,
  ) {
    const wasm = (this.wasm = startEncoder(fileBytes));
    this.delimiter = delimiter.charCodeAt(0);
    this.blockRows = Math.ceil(BLOCK_CODES / (1 + fields.length));
    this.block = wasm.open(names.length, fields.length, this.blockRows);
    fields.forEach((field, column) => wasm.openColumn(column, field, scores.includes(field)));
    this.parsed = fields.map((field, column) =>
      parsing?.fields.includes(field) ? wasm.parseColumn(column) >>> 0 : 0,
    );
    this.cells = fields.map((_, column) => this.allocate(column, 0));
  }

  /** The memory that it has reserved so far. */
  get bytes(): number {
    return this.wasm.memory.buffer.byteLength;
  }

  /** Makes it keep no rows, and only enough values to judge the memory that all would take. Returns the way to ask that. */
  sampleOnly(): () => number {
    this.isSample = true;
    this.wasm.sampleOnly();
    return () => sum(this.fields.map((_, column) => this.wasm.bytesOfAll(column)));
  }

  /** Takes the bytes for `readPlain`. They must end in a line break. */
  load(bytes: Buffer): void {
    this.resize(this.chunk, bytes.length).set(bytes);
  }

  /** Moves the cursor to `end`, which follows a line break, or to a record that is not plain. */
  readPlain(cursor: Cursor, end: number): void {
    const { wasm, delimiter } = this;
    const { address } = this.chunk;
    do {
      const stop = wasm.readPlain(
        address + cursor.at,
        address + end,
        cursor.line,
        delimiter,
        LIMITS.cellBytes,
      );
      cursor.at = (stop >>> 0) - address;
      cursor.line = wasm.lineReached();
    } while (this.storeIfFull());
  }

  addRecord(record: string[], line: number): void {
    // A NUL parts the values on their way back. Either character makes the file count as garbled.
    const values = this.fields.map((field) => record[field].replaceAll('\0', '\uFFFD'));
    const text = values.join('');
    this.resize(this.record, Buffer.byteLength(text)).write(text);
    let { address } = this.record;
    values.forEach((value, column) => {
      const length = Buffer.byteLength(value);
      this.wasm.addValue(column, address, length);
      address += length;
    });
    this.wasm.endRow(line);
    this.isPlain = false;
    this.storeIfFull();
  }

  /** Hands over the rows so far, and keeps their values' codes for those to come. */
  takeBatch(): Batch {
    this.storeBlock();
    const { count, isPlain } = this;
    this.count = 0;
    const columns = this.cells.map((cells, column) => ({
      cells: cells.slice(0, count),
      fresh: Array.from(drained(this.encoded, column), (bytes) => new Uint8Array(bytes)),
    }));
    return { lines: this.lines.slice(0, count), columns, isPlain };
  }

  /** The batches of one encoder come in their order, and all with the same number for it. */
  addBatch({ lines, columns, isPlain }: Batch, firstLine: number, encoder: number): void {
    const { wasm, count, chunk, record } = this;
    const translations = (this.translations[encoder] ??= columns.map(() => wasm.startTranslation()));
    for (const [column, { fresh }] of columns.entries())
      for (const values of fresh) {
        this.resize(chunk, values.length).set(values);
        wasm.extendTranslation(translations[column], column, chunk.address, chunk.length);
      }
    this.reserve(count + lines.length);
    shift(lines, firstLine, this.lines.subarray(count));
    for (const [column, { cells }] of columns.entries()) {
      if (this.parsed[column]) {
        this.cells[column].set(cells, count);
        continue;
      }
      const bytes = this.cells[column].BYTES_PER_ELEMENT;
      this.resize(record, bytes * cells.length);
      this.resize(chunk, cells.byteLength).set(new Uint8Array(cells.buffer));
      wasm.translate(
        translations[column],
        chunk.address,
        cells.BYTES_PER_ELEMENT,
        record.address,
        bytes,
        cells.length,
      );
      this.store(column, record.address, cells.length);
    }
    this.count += lines.length;
    this.isPlain &&= isPlain;
    this.rejectManyRows();
  }

  /** Makes room for so many rows, in the narrowest arrays that fit. They grow in large steps, since unused room takes no memory. */
  reserve(rows: number, room = 4 * rows): void {
    const { wasm, cells, count } = this;
    if (rows > this.lines.length)
      this.lines = copy(this.lines, count, new Uint32Array(Math.max(rows, Math.min(room, LIMITS.rows))));
    cells.forEach((held, column) => {
      if (held.length < this.lines.length || wasm.distinctValues(column) > 256 ** held.BYTES_PER_ELEMENT)
        cells[column] = copy(held, count, this.allocate(column, this.lines.length));
    });
  }

  finish(): Rows {
    this.storeBlock();
    const columns = this.fields.map((field, column) => {
      const cells = this.cells[column].subarray(0, this.count);
      if (cells instanceof Float64Array) return parsedColumn(cells, field, this.parsing!);
      return this.scores.includes(field)
        ? scoreColumnOf(this.encoded, column, cells, this.delimiter)
        : categoricalOf(this.encoded, column, cells);
    });
    return { lines: this.lines.subarray(0, this.count), columns, isPlain: this.isPlain };
  }

  /** Call it last, also after a fault. A score's text stays in the memory, which then cannot serve another file. */
  end(): void {
    if (this.scores.length === 0) endEncoder(this.wasm);
  }

  /** Every value came through one of the two areas, so the larger has room for any. */
  private get encoded(): Encoded {
    return { wasm: this.wasm, spare: this.chunk.room > this.record.room ? this.chunk : this.record };
  }

  private allocate(column: number, rows: number): Cells {
    return this.parsed[column]
      ? new Float64Array(rows)
      : allocateCodes(rows, this.wasm.distinctValues(column));
  }

  /** Returns a view of the area, which lasts until the next call to the encoder. */
  private resize(area: Area, length: number): Buffer {
    if (length >= area.room) {
      area.room = 2 * length + 1;
      area.address = this.wasm.allocate(area.room) >>> 0;
    }
    area.length = length;
    return Buffer.from(this.wasm.memory.buffer, area.address, length);
  }

  /** At the very row, so that it comes before a later row's fault however the file is cut. */
  private rejectManyRows(): void {
    if (this.count + this.wasm.rowsInBlock() > LIMITS.rows)
      throw tooLarge(`The file has more than ${grouped(LIMITS.rows)} rows`);
  }

  private storeIfFull(): boolean {
    this.rejectManyRows();
    const isFull = this.wasm.rowsInBlock() === this.blockRows;
    if (isFull) this.storeBlock();
    return isFull;
  }

  private storeBlock(): void {
    const { wasm, count } = this;
    if (this.isSample) return wasm.emptyBlock();
    const rows = wasm.rowsInBlock();
    this.reserve(count + rows);
    this.lines.set(new Uint32Array(wasm.memory.buffer, this.block, rows), count);
    this.cells.forEach(({ BYTES_PER_ELEMENT: bytes }, column) =>
      this.store(column, this.parsed[column] || wasm.narrow(column, bytes) >>> 0, rows),
    );
    this.count += rows;
    wasm.emptyBlock();
  }

  /** Copies a column's next cells out of the encoder's memory. */
  private store(column: number, address: number, rows: number): void {
    const { buffer, BYTES_PER_ELEMENT: bytes } = this.cells[column];
    new Uint8Array(buffer).set(
      new Uint8Array(this.wasm.memory.buffer, address, rows * bytes),
      this.count * bytes,
    );
  }
}

function copy<Into extends Cells>(cells: Cells, count: number, into: Into): Into {
  into.set(cells.subarray(0, count));
  return into;
}

function shift(lines: Uint32Array, by: number, into: Uint32Array): void {
  for (let row = 0; row < lines.length; row++) into[row] = lines[row] + by;
}
