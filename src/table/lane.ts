import { grouped } from '../common/words';
import { startLane } from './lane-instance';
import type { Layout } from './layout';
import { LIMITS, tooLarge } from './limits';
import { allocateCodes, type Codes } from './variable';

/** A column as it is written. Row i holds `spellings[codes[i]]`; one text may stand under several codes. */
export interface Column {
  spellings: string[];
  codes: Codes;
  /** Whether no text does. */
  isDistinct: boolean;
}

export interface Rows {
  /** The line on which each row starts. */
  lines: Uint32Array;
  /** In the order of the fields asked for. */
  columns: Column[];
}

/** How far reading has got. */
export interface Cursor {
  at: number;
  line: number;
}

/** Few enough that a block stays in the processor's cache. */
const BLOCK_CODES = 2 ** 16;

/**
 * Turns records into codes. It reads plain ones straight from their bytes, making no strings, and is handed all
 * others by csv-parse. Its loops are WebAssembly, which is fast from the first row: see wasm/lane.ts.
 */
export class Lane {
  private readonly wasm = startLane();
  private readonly delimiter: number;
  private readonly blockRows: number;
  private readonly block: Uint32Array;
  /** Room for any one value, even if each of its characters is replaced. */
  private readonly scratch: Buffer;
  private readonly codes: Codes[];
  private lines = new Uint32Array(0);
  private count = 0;

  constructor(
    { delimiter, names }: Layout,
    private readonly fields: number[],
  ) {
    const { wasm } = this;
    this.delimiter = delimiter.charCodeAt(0);
    this.blockRows = Math.ceil(BLOCK_CODES / (1 + fields.length));
    const address = wasm.open(names.length, fields.length, this.blockRows);
    this.block = new Uint32Array(wasm.memory.buffer, address, (1 + fields.length) * this.blockRows);
    fields.forEach((field, column) => wasm.openColumn(column, field));
    this.scratch = this.allocate(4 * LIMITS.cellBytes);
    this.codes = fields.map(() => allocateCodes(0, 0));
  }

  /** Memory that `readPlain` can read. */
  allocate(length: number): Buffer {
    const address = this.wasm.allocate(length) >>> 0;
    return Buffer.from(this.wasm.memory.buffer, address, length);
  }

  /** Moves the cursor to the end of the bytes, which is a line break, or to a record that is not plain. */
  readPlain({ byteOffset, length }: Buffer, cursor: Cursor): void {
    const { wasm, delimiter } = this;
    do {
      const [start, end] = [byteOffset + cursor.at, byteOffset + length];
      cursor.at = (wasm.readPlain(start, end, cursor.line, delimiter, LIMITS.cellBytes) >>> 0) - byteOffset;
      cursor.line = wasm.lineReached();
    } while (this.storeIfFull());
  }

  addRecord(record: string[], line: number): void {
    const { wasm, scratch } = this;
    this.fields.forEach((field, column) => {
      // A NUL parts the values on their way back. Either character makes the file count as garbled.
      wasm.addValue(column, scratch.byteOffset, scratch.write(record[field].replaceAll('\0', '\uFFFD')));
    });
    wasm.endRow(line);
    this.storeIfFull();
  }

  finish(): Rows {
    this.storeBlock();
    return {
      lines: this.lines.subarray(0, this.count),
      columns: this.codes.map((codes, column) => ({
        ...this.spellingsOf(column),
        codes: codes.subarray(0, this.count),
      })),
    };
  }

  private storeIfFull(): boolean {
    const isFull = this.wasm.rowsInBlock() === this.blockRows;
    if (isFull) this.storeBlock();
    return isFull;
  }

  /** Moves the block to the narrowest arrays that fit. They grow in large steps, since unused room takes no memory. */
  private storeBlock(): void {
    const { wasm, block, blockRows, codes, count } = this;
    const rows = wasm.rowsInBlock();
    if (count + rows > LIMITS.rows) throw tooLarge(`The file has more than ${grouped(LIMITS.rows)} rows`);
    if (count + rows > this.lines.length)
      this.lines = copy(this.lines, count, new Uint32Array(Math.min(4 * (count + rows), LIMITS.rows)));
    this.lines.set(block.subarray(0, rows), count);
    for (let column = 0, from = blockRows; column < codes.length; column++, from += blockRows) {
      const distinct = wasm.distinctValues(column);
      if (codes[column].length < this.lines.length || distinct > 256 ** codes[column].BYTES_PER_ELEMENT)
        codes[column] = copy(codes[column], count, allocateCodes(this.lines.length, distinct));
      codes[column].set(block.subarray(from, from + rows), count);
    }
    this.count += rows;
    wasm.emptyBlock();
  }

  /** Values that differ only in outer spaces give the same spelling. */
  private spellingsOf(column: number): Omit<Column, 'codes'> {
    const { wasm, scratch } = this;
    const texts: string[] = [];
    for (let length; (length = wasm.drainValues(column, scratch.byteOffset, scratch.length)) > 0;)
      texts.push(scratch.toString('utf8', 0, length - 1));
    const values = ([] as string[]).concat(...texts.map((text) => text.split('\0')));
    const isDistinct = !texts.some((text) => /(^|\0)\s|\s(\0|$)/.test(text));
    return { spellings: isDistinct ? values : values.map((value) => value.trim()), isDistinct };
  }
}

function copy<Into extends Codes>(codes: Codes, count: number, into: Into): Into {
  into.set(codes.subarray(0, count));
  return into;
}
