import { HASH_PRIME, HASH_SEED } from './dictionary';
import { LIMITS } from './limits';
import { CR, LF, QUOTE } from './records';
import { BLOCK_ROWS, type RowBuilder } from './row-builder';

/** The first bytes of the characters that count as white space. */
const MAY_BE_BLANK = new Uint8Array(256).fill(1, 0, 33);
for (const lead of [0xc2, 0xe1, 0xe2, 0xe3, 0xef]) MAY_BE_BLANK[lead] = 1;

/**
 * The fast lane reads plain records: the right number of fields on one line, each with no quote or
 * wholly inside one pair. It hashes bytes straight to codes, and leaves all else to csv-parse.
 */
export class Lane {
  private readonly stops = new Uint8Array(256);
  private readonly delimiter: number;
  /** The start, end and hash of each field of the record in hand. */
  private readonly spans: Int32Array;

  constructor(
    delimiter: string,
    private readonly width: number,
    private readonly rows: RowBuilder,
  ) {
    this.delimiter = delimiter.charCodeAt(0);
    for (const stop of [this.delimiter, QUOTE, CR, LF]) this.stops[stop] = 1;
    this.spans = new Int32Array(3 * width);
  }

  /**
   * Reads the record or the empty line at `start`, and returns where the next begins; or reads nothing
   * and returns −1. The bytes must end in a line break, so that no loop needs to watch for their end.
   */
  read(bytes: Buffer, start: number, line: number): number {
    let end = start;
    if (bytes[start] !== LF && bytes[start] !== CR) {
      end = this.split(bytes, start);
      if (end < 0 || end - start > LIMITS.cellBytes) return -1;
      this.encode(bytes, line);
    }
    return bytes[end] === CR && end + 1 < bytes.length && bytes[end + 1] === LF ? end + 2 : end + 1;
  }

  /** Fills `spans` and returns the offset of the line break, or −1 if the record is not plain. */
  private split(bytes: Buffer, start: number): number {
    const { stops, delimiter, spans } = this;
    let at = start;
    let mayBeBlank = 1;
    for (let span = 0; ; span += 3) {
      let hash = HASH_SEED;
      let from = at;
      let byte = bytes[at];
      if (byte === QUOTE) {
        from++;
        while ((byte = bytes[++at]) !== QUOTE) {
          if (byte === LF || byte === CR) return -1;
          hash = Math.imul(hash ^ byte, HASH_PRIME);
        }
        spans[span + 1] = at;
        byte = bytes[++at];
      } else {
        for (; stops[byte] === 0; byte = bytes[++at]) hash = Math.imul(hash ^ byte, HASH_PRIME);
        spans[span + 1] = at;
      }
      spans[span] = from;
      spans[span + 2] = hash;
      if (mayBeBlank === 1 && spans[span + 1] > from) mayBeBlank = MAY_BE_BLANK[bytes[from]];
      if (span === 3 * this.width - 3) {
        while (byte === delimiter) byte = bytes[++at];
        return (byte === LF || byte === CR) && mayBeBlank === 0 ? at : -1;
      }
      if (byte !== delimiter) return -1;
      at++;
    }
  }

  private encode(bytes: Buffer, line: number): void {
    const { spans, rows } = this;
    const { fields, dictionaries, block, filled } = rows;
    for (let column = 0; column < fields.length; column++) {
      const span = 3 * fields[column];
      block[column * BLOCK_ROWS + filled] = dictionaries[column].code(
        bytes,
        spans[span],
        spans[span + 1],
        spans[span + 2],
      );
    }
    rows.endRow(line);
  }
}
