import { type Header, readHeader } from '../header';
import type { Line } from '../header-lines';
import { LIMITS, tooLarge } from '../../limits';
import type { Reading } from '../../reading';
import { notText, type Source } from '../source';
import { firstRecords, sniffDialect } from './dialect';
import { unclosedQuote } from './read-errors';
import { countLineBreaks, type ParsedRecord, wholeLines } from './records';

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

export function readDelimiter(source: Source, options: Reading): string {
  return sniffDialect(readHead(source), options).delimiter;
}

/** The first whole lines of the file, on which alone its layout depends. */
export function readHead(source: Source): Buffer {
  let head: Buffer = Buffer.alloc(0);
  for (const chunk of source.chunks()) {
    // One chunk is usually enough, and needs no copy, since no other is asked for.
    const isEnough = head.length === 0 && chunk.length >= HEAD_BYTES && wholeLines(chunk) > 0;
    head = isEnough ? chunk : Buffer.concat([head, chunk]);
    if (head.length < HEAD_BYTES) continue;
    const end = wholeLines(head);
    if (end > 0 || head.includes(0)) return head.subarray(0, end || head.length);
    if (head.length > LIMITS.recordBytes) throw tooLarge('The first line is longer than 16 MB', { line: 1 });
  }
  return head;
}
