import { LIMITS, tooLarge } from '../../limits';
import { DELIMITERS, type Reading } from '../../reading';
import { type Header, readHeader } from '../header';
import { type Line, usedWidth } from '../header-lines';
import { notText, type Source } from '../source';
import {
  countLineBreaks,
  nextLine,
  type ParsedRecord,
  type ParsedRecords,
  parseRecords,
  spacesToTabs,
  unclosedQuote,
  wholeLines,
} from './records';

const HEAD_BYTES = 2 ** 20;

/** All that must be known before the rows can be read. */
export interface Layout extends Header {
  /** A space stands for any run of them. */
  delimiter: string;
  /** Where the rows start. */
  body: { offset: number; line: number };
}

export function readLayout(source: Source, options: Reading): Layout {
  const head = readHead(source);
  if (head.includes(0)) throw notText({ line: 1 + countLineBreaks(head, 0, head.indexOf(0)) });
  const { delimiter, preamble, records, fault } = sniffDialect(head, options);
  const lineAt = (offset: number): number => 1 + countLineBreaks(head, 0, offset);
  if (records.length === 0 && fault) throw unclosedQuote({ line: lineAt(preamble), field: fault.field });

  const body = head.subarray(preamble);
  function sample(least?: number): (Line & ParsedRecord)[] {
    const found = least ? firstRecords(body, delimiter, 2 * least).records : records;
    let line = lineAt(preamble);
    return found.map((record, at) => {
      line += countLineBreaks(body, found[at - 1]?.start ?? 0, record.start);
      return { ...record, line, isApart: at > 0 && record.start > found[at - 1].end };
    });
  }
  const { header, first, last } = readHeader(sample, options);
  const offset = preamble + (last?.end ?? first.start);
  return { ...header, delimiter, body: { offset, line: lineAt(offset) } };
}

export function firstRows(source: Source, { delimiter, body }: Layout): string[][] {
  const rows = readHead(source).subarray(body.offset);
  const wanted = 6 + countLineBreaks(rows, 0, Math.min(rows.length, SAMPLE_BYTES));
  return firstRecords(rows, delimiter, wanted).records.map(({ fields }) => fields);
}

export function readDelimiter(source: Source, options: Reading): string {
  return sniffDialect(readHead(source), options).delimiter;
}

/** The first whole lines of the file, on which alone its layout depends. */
export function readHead(source: Source): Buffer {
  let head: Buffer = Buffer.alloc(0);
  for (const chunk of source.chunks()) {
    // A first chunk that is enough needs no copy, since no other is asked for.
    const isEnough = head.length === 0 && chunk.length >= HEAD_BYTES && wholeLines(chunk) > 0;
    head = isEnough ? chunk : Buffer.concat([head, chunk]);
    if (head.length < HEAD_BYTES) continue;
    const end = wholeLines(head);
    if (end > 0 || head.includes(0)) return head.subarray(0, end || head.length);
    if (head.length > LIMITS.recordBytes) throw tooLarge('The first line is longer than 16 MB', { line: 1 });
  }
  return head;
}

const SAMPLE_RECORDS = 24;
const SAMPLE_BYTES = 2048;

export interface Dialect extends ParsedRecords {
  delimiter: string;
  /** The bytes before the first record: a byte order mark, Excel's `sep=` line, and all above a given header row. */
  preamble: number;
}

/** Finds the separator from the start of a file, and reads the first records that hold anything. */
function sniffDialect(head: Buffer, { delimiter: declared, headerRow = 1 }: Reading): Dialect {
  const [preambleText, named] = /^\uFEFF*(?:"?sep=([\t -~])"?[,;\t| ]*(?:\r\n|\n|\r))?/i.exec(
    head.toString('utf8', 0, 2 ** 13),
  )!;
  let preamble = Buffer.byteLength(preambleText);
  for (let line = named ? 2 : 1; line < headerRow && preamble < head.length; line++)
    preamble = nextLine(head, preamble);
  const body = head.subarray(preamble);
  const given = declared ?? named;
  const readWith = (delimiter: string) => {
    const reading = firstRecords(body, delimiter);
    return {
      dialect: { ...reading, delimiter, preamble },
      ...regularity(reading),
      strays: strayQuotes(reading),
    };
  };
  if (given) return readWith(given).dialect;
  const [best] = DELIMITERS.filter(
    (delimiter) => delimiter === ',' || (delimiter !== ' ' && body.includes(delimiter)),
  )
    .map(readWith)
    .sort((a, b) => b.agreeing - a.agreeing || a.strays - b.strays || b.width - a.width);
  // Spaces are in all kinds of values, so they separate only where nothing else parts most rows.
  const isFew = ({ agreeing, dialect }: typeof best): boolean => agreeing * 2 <= dialect.records.length;
  const spaced = isFew(best) ? readWith(' ') : best;
  return (isFew(spaced) ? best : spaced).dialect;
}

/** csv-parse is slow to start, so a wide table gives fewer records. Title lines are short, and all count. */
const cheapSample = (body: Buffer): number =>
  Math.min(SAMPLE_RECORDS, 6 + countLineBreaks(body, 0, Math.min(body.length, SAMPLE_BYTES)));

/** Those that hold anything: at least half as many as are wanted, if there are. */
function firstRecords(body: Buffer, delimiter: string, wanted = cheapSample(body)): ParsedRecords {
  if (delimiter === ' ') return firstRecords(spacesToTabs()(body), '\t', wanted);
  for (let most = wanted; ; most *= 4) {
    const { records, fault } = parseRecords(body, delimiter, most);
    const filled = records.filter(({ fields }) => usedWidth(fields) > 0);
    if (filled.length >= wanted / 2 || records.length < most) return { records: filled, fault };
  }
}

/** The commonest width above one, and how many records have it. A trailing separator may be on the rows alone. */
function regularity({ records }: ParsedRecords): { width: number; agreeing: number } {
  let best = { width: 1, agreeing: 0 };
  for (const width of new Set(records.map(({ fields }) => fields.length))) {
    const agreeing = records.filter(
      ({ fields }) => fields.length >= width && usedWidth(fields) <= width,
    ).length;
    if (width > 1 && agreeing > best.agreeing) best = { width, agreeing };
  }
  return best;
}

/** The wrong separator cuts through quoted values, and leaves their quotes in the fields. */
function strayQuotes({ records }: ParsedRecords): number {
  return records.flatMap(({ fields }) => fields).filter((field) => field.includes('"')).length;
}
