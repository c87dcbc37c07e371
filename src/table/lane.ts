import { LIMITS } from './limits';
import { CR, LF, QUOTE } from './records';
import { BLOCK_ROWS, type RowBuilder } from './row-builder';

/** The first bytes of the characters that count as white space. */
const MAY_BE_BLANK = new Uint8Array(256).fill(1, 0, 33);
for (const lead of [0xc2, 0xe1, 0xe2, 0xe3, 0xef]) MAY_BE_BLANK[lead] = 1;

const EACH_BYTE = 0x01010101;

/** The offset of the first byte from `start` on that is a quote, the given one, or a control character up to CR. */
function nextStop(view: DataView, start: number, repeatedByte: number): number {
  for (let at = start; ; at += 4) {
    const word = view.getInt32(at, true);
    const given = word ^ repeatedByte;
    const quotes = word ^ (QUOTE * EACH_BYTE);
    // Taking n from a byte under n sets its top bit. A borrow can mark later bytes too, but never an earlier one.
    const marks =
      (((given - EACH_BYTE) & ~given) |
        ((quotes - EACH_BYTE) & ~quotes) |
        ((word - (CR + 1) * EACH_BYTE) & ~word)) &
      0x80808080;
    if (marks !== 0) return at + ((31 - Math.clz32(marks & -marks)) >> 3);
  }
}

/**
 * The fast lane reads plain records: the right number of fields on one line, each with no quote or
 * wholly inside one pair. It turns bytes straight into codes, and leaves all else to csv-parse.
 */
export class Lane {
  private readonly delimiter: number;
  /** The start and end of each field of the record in hand. */
  private readonly spans: Int32Array;

  constructor(
    delimiter: string,
    width: number,
    private readonly rows: RowBuilder,
  ) {
    this.delimiter = delimiter.charCodeAt(0);
    this.spans = new Int32Array(2 * width);
  }

  /**
   * Reads the record or the empty line at `start`, and returns where the next begins; or reads nothing
   * and returns −1. The bytes must end in a line break, so that no loop needs to watch for their end,
   * and the view must have slack past them.
   */
  read(bytes: Buffer, view: DataView, start: number, line: number): number {
    let end = start;
    if (bytes[start] !== LF && bytes[start] !== CR) {
      end = this.split(bytes, view, start);
      if (end < 0 || end - start > LIMITS.cellBytes) return -1;
      this.encode(view, line);
    }
    return bytes[end] === CR && end + 1 < bytes.length && bytes[end + 1] === LF ? end + 2 : end + 1;
  }

  /** Fills `spans` and returns the offset of the line break, or −1 if the record is not plain. */
  private split(bytes: Buffer, view: DataView, start: number): number {
    const { delimiter, spans } = this;
    const delimiters = Math.imul(delimiter, EACH_BYTE);
    let at = start;
    let mayBeBlank = 1;
    for (let span = 0; ; span += 2) {
      const isQuoted = bytes[at] === QUOTE;
      const from = isQuoted ? at + 1 : at;
      at = nextStop(view, from, isQuoted ? 0 : delimiters);
      spans[span] = from;
      spans[span + 1] = at;
      if (mayBeBlank === 1 && at > from) mayBeBlank = MAY_BE_BLANK[bytes[from]];
      if (isQuoted && bytes[at++] !== QUOTE) return -1;
      if (span === spans.length - 2) {
        while (bytes[at] === delimiter) at++;
        return (bytes[at] === LF || bytes[at] === CR) && mayBeBlank === 0 ? at : -1;
      }
      if (bytes[at++] !== delimiter) return -1;
    }
  }

  private encode(view: DataView, line: number): void {
    const { spans, rows } = this;
    const { fields, dictionaries, block, filled } = rows;
    for (let column = 0; column < fields.length; column++) {
      const span = 2 * fields[column];
      block[column * BLOCK_ROWS + filled] = dictionaries[column].code(view, spans[span], spans[span + 1]);
    }
    rows.endRow(line);
  }
}
