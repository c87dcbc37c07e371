import { grouped } from '../common/words';
import { Dictionary, SLACK, viewOf } from './dictionary';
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

export const BLOCK_ROWS = 1024;

/** Collects rows a block at a time, and stores each full block in the narrowest arrays that fit. */
export class RowBuilder {
  readonly dictionaries: Dictionary[];
  /** The open block: the code of the c-th wanted field in its row r is at `c * BLOCK_ROWS + r`. */
  readonly block: Uint32Array;
  filled = 0;
  private readonly blockLines = new Uint32Array(BLOCK_ROWS);
  private readonly lines: Uint32Array[] = [];
  private readonly codes: Codes[][];
  private count = 0;

  constructor(readonly fields: number[]) {
    this.dictionaries = fields.map(() => new Dictionary());
    this.codes = fields.map(() => []);
    this.block = new Uint32Array(fields.length * BLOCK_ROWS);
  }

  addRecord(record: string[], line: number): void {
    this.fields.forEach((field, column) => {
      const bytes = Buffer.concat([Buffer.from(record[field]), SLACK]);
      const code = this.dictionaries[column].code(viewOf(bytes), 0, bytes.length - SLACK.length);
      this.block[column * BLOCK_ROWS + this.filled] = code;
    });
    this.endRow(line);
  }

  /** Call once the row's codes are in `block`. */
  endRow(line: number): void {
    if (++this.count > LIMITS.rows) throw tooLarge(`The file has more than ${grouped(LIMITS.rows)} rows`);
    this.blockLines[this.filled++] = line;
    if (this.filled === BLOCK_ROWS) this.closeBlock();
  }

  finish(): Rows {
    this.closeBlock();
    return {
      lines: join(this.lines, new Uint32Array(this.count)),
      columns: this.dictionaries.map((dictionary, column) => ({
        ...dictionary.texts(),
        codes: join(this.codes[column], allocateCodes(this.count, dictionary.size)),
      })),
    };
  }

  private closeBlock(): void {
    this.lines.push(this.blockLines.slice(0, this.filled));
    this.dictionaries.forEach(({ size }, column) => {
      const codes = allocateCodes(this.filled, size);
      codes.set(this.block.subarray(column * BLOCK_ROWS, column * BLOCK_ROWS + this.filled));
      this.codes[column].push(codes);
    });
    this.filled = 0;
  }
}

function join<Whole extends Codes>(blocks: Codes[], whole: Whole): Whole {
  blocks.splice(0).forEach((block, index) => whole.set(block, index * BLOCK_ROWS));
  return whole;
}
