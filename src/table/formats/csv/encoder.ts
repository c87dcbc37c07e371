import { sum } from '../../../common/arithmetic';
import { grouped } from '../../../common/words';
import { LIMITS, tooLarge } from '../../limits';
import type { Categorical, StoredColumn } from '../../stored-columns';
import { allocateCodes, type Codes } from '../../values/variable';
import {
  categoricalOf,
  type EncoderInstance,
  parsedColumn,
  scoreColumnOf,
  startEncoder,
} from './encoder-instance';
import type { Layout } from './layout';

export interface Rows {
  /** The line on which each row starts. */
  lines: Uint32Array;
  /** In the order of the fields asked for. */
  columns: StoredColumn[];
}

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
  private readonly codes: Codes[];
  private readonly parsed: ({ address: number; blocks: Float64Array[] } | undefined)[];
  private lines = new Uint32Array(0);
  private count = 0;
  private isSample = false;

  constructor(
    { delimiter, names }: Layout,
    private readonly fields: number[],
    fileBytes: number,
    private readonly scores: number[] = [],
    /** With this way to get their text back, the scores are parsed as they are read and no text is kept. */
    private readonly reread?: (field: number, rows: number) => Categorical,
  ) {
    const wasm = (this.wasm = startEncoder(fileBytes));
    this.delimiter = delimiter.charCodeAt(0);
    this.blockRows = Math.ceil(BLOCK_CODES / (1 + fields.length));
    this.block = wasm.open(names.length, fields.length, this.blockRows);
    fields.forEach((field, column) => wasm.openColumn(column, field, scores.includes(field)));
    this.parsed = fields.map((field, column) =>
      reread && scores.includes(field) ? { address: wasm.parseColumn(column) >>> 0, blocks: [] } : undefined,
    );
    this.codes = fields.map(() => allocateCodes(0, 0));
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

  /** Moves the cursor to the end of the bytes, or to a record that is not plain. */
  readPlain(cursor: Cursor): void {
    const { wasm, delimiter } = this;
    const { address, length } = this.chunk;
    do {
      const stop = wasm.readPlain(
        address + cursor.at,
        address + length,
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
    this.storeIfFull();
  }

  finish(): Rows {
    this.storeBlock();
    // Every value came through one of the two areas, so the larger has room for any.
    const encoded = { wasm: this.wasm, spare: this.chunk.room > this.record.room ? this.chunk : this.record };
    const columns = this.fields.map((field, column) => {
      if (this.parsed[column])
        return parsedColumn(this.parsed[column].blocks, this.count, field, this.reread!);
      const codes = this.codes[column].subarray(0, this.count);
      return this.scores.includes(field)
        ? scoreColumnOf(encoded, column, codes, this.delimiter)
        : categoricalOf(encoded, column, codes);
    });
    return { lines: this.lines.subarray(0, this.count), columns };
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

  private storeIfFull(): boolean {
    const isFull = this.wasm.rowsInBlock() === this.blockRows;
    if (isFull) this.storeBlock();
    return isFull;
  }

  /** Moves the block to the narrowest arrays that fit. They grow in large steps, since unused room takes no memory. */
  private storeBlock(): void {
    const { wasm, codes, count } = this;
    if (this.isSample) return wasm.emptyBlock();
    const rows = wasm.rowsInBlock();
    if (count + rows > LIMITS.rows) throw tooLarge(`The file has more than ${grouped(LIMITS.rows)} rows`);
    if (count + rows > this.lines.length)
      this.lines = copy(this.lines, count, new Uint32Array(Math.min(4 * (count + rows), LIMITS.rows)));
    this.lines.set(new Uint32Array(wasm.memory.buffer, this.block, rows), count);
    for (let column = 0; column < codes.length; column++) {
      const parsed = this.parsed[column];
      parsed?.blocks.push(new Float64Array(wasm.memory.buffer, parsed.address, rows).slice());
      if (parsed) continue;
      const distinct = wasm.distinctValues(column);
      if (codes[column].length < this.lines.length || distinct > 256 ** codes[column].BYTES_PER_ELEMENT)
        codes[column] = copy(codes[column], count, allocateCodes(this.lines.length, distinct));
      const { buffer, BYTES_PER_ELEMENT: bytes } = codes[column];
      const narrowed = new Uint8Array(wasm.memory.buffer, wasm.narrow(column, bytes) >>> 0, rows * bytes);
      new Uint8Array(buffer).set(narrowed, count * bytes);
    }
    this.count += rows;
    wasm.emptyBlock();
  }
}

function copy<Into extends Codes>(codes: Codes, count: number, into: Into): Into {
  into.set(codes.subarray(0, count));
  return into;
}
