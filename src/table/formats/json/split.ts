import { createScanner } from 'jsonc-parser';
import { UserError } from '../../../common/errors';
import { LIMITS, tooLarge } from '../../limits';
import type { Source } from '../source';

/** The text of one record, and the line on which it starts. */
export interface Piece {
  text: string;
  line: number;
}

/** The unfinished record is scanned again with each text, so the next is as long as that, up to the limit of a record. */
function* texts(source: Source, unfinished: () => number): Generator<string> {
  const decoder = new TextDecoder();
  let text = '';
  for (const chunk of source.chunks()) {
    text += decoder.decode(chunk, { stream: true });
    if (text.length < Math.min(unfinished(), LIMITS.recordBytes - unfinished())) continue;
    yield text;
    text = '';
  }
  yield text + decoder.decode();
}

function checkLength(text: string, line: number): void {
  if (text.length > LIMITS.recordBytes) throw tooLarge('This record is longer than 16 MB', { line });
}

export function* jsonLines(source: Source): Generator<Piece> {
  let [rest, line] = ['', 1];
  for (const more of texts(source, () => rest.length)) {
    const lines = (rest + more).split('\n');
    rest = lines.pop()!;
    for (const text of lines) yield { text, line: line++ };
    checkLength(rest, line);
  }
  yield { text: rest, line };
}

/** To the scanner, a line break would end a string and a slash would begin a comment. */
// eslint-disable-next-line no-control-regex -- they are white space here
const masked = (text: string): string => text.replace(/[\0-\x1F]/g, ' ').replaceAll('/', '_');

/**
 * The items of the one array that a file holds, a chunk at a time: the whole may be longer than a string can be. They
 * are only scanned, since a parser would stop at a NaN, or at a bad record that may be skipped.
 */
export function* jsonItems(source: Source): Generator<Piece> {
  let [rest, line, isOpen, isClosed] = ['', 1, false, false];
  const pieceOf = (text: string): Piece => ({ text, line: line + breaksIn(text, text.search(/\S/)) });
  for (const more of texts(source, () => rest.length)) {
    const text = rest + more;
    const scanner = createScanner(masked(text), true);
    let [start, depth] = [0, 0];
    for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
      const at = scanner.getTokenOffset();
      const token = text[at];
      if (isClosed)
        throw notOneArray('More follows the end of the array of records.', pieceOf(text.slice(start)).line);
      if (!isOpen || (depth === 0 && (token === ',' || token === ']'))) {
        const item = text.slice(start, at);
        if (isOpen) yield pieceOf(item);
        [line, start, isOpen, isClosed] = [line + breaksIn(item), at + 1, true, token === ']'];
      } else if (token === '{' || token === '[') depth++;
      else if (depth > 0 && (token === '}' || token === ']')) depth--;
    }
    rest = text.slice(start);
    checkLength(rest, pieceOf(rest).line);
  }
  if (!isClosed)
    throw notOneArray(
      'The array of records is never closed, so the file may be cut off.',
      line + breaksIn(rest),
    );
}

function breaksIn(text: string, end = text.length): number {
  let breaks = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) breaks++;
  return breaks;
}

function notOneArray(message: string, line: number): UserError {
  return new UserError(
    'bad-json',
    message,
    'Export it again, as one array of records or as one record on each line.',
    { line },
  );
}
