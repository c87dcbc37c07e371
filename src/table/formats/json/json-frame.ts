import { badRow, skip, type SkippedRows, skippedNotices } from '../faults';
import { type Frame, HEADER } from '../../frame';
import { placeOfRow } from '../../places';
import type { Reading } from '../../reading';
import { frameOfRows, isRow, type Row } from '../records-frame';
import { type Bytes, isGarbled, notText, type Source } from '../source';
import { utf8Source } from '../encodings';
import { jsonItems, jsonLines } from './split';
import { parseJson } from './text';

/** JSON Lines, or an array of records. */
export async function openFrame(bytes: Bytes, { encoding, skipBadRows }: Reading): Promise<Frame> {
  const source = await utf8Source(bytes, encoding);
  const split = startsWithBracket(source) ? jsonItems : jsonLines;
  let lines: number[] = [];
  let skipped: SkippedRows = { rows: 0 };
  function* read(restore?: (text: string, parsed: Row) => Row): Generator<Row> {
    const [found, passed]: [number[], SkippedRows] = [[], { rows: 0 }];
    for (const { text, line } of split(source)) {
      if (text.trim() === '') continue;
      if (isGarbled(text)) throw notText({ line });
      const record = parseJson(text);
      if (isRow(record)) {
        found.push(line);
        yield restore?.(text, record) ?? record;
      } else if (skipBadRows) skip(passed, line);
      else {
        const message =
          record === undefined
            ? 'This is not a whole JSON record: it is mistyped or cut off.'
            : 'This is not an object.';
        throw badRow('bad-json', message, 'Give one {"column": value} on each line, or one array of them.', {
          line,
        });
      }
    }
    [lines, skipped] = [found, passed];
  }
  // Records that share a line are told apart by their number.
  const placeOf: Frame['placeOf'] = (row, field) =>
    row === HEADER || lines[0] === lines[1] ? placeOfRow(row, field) : { line: lines[row], field };
  return frameOfRows(read, placeOf, () => skippedNotices(skipped));
}

function startsWithBracket(source: Source): boolean {
  for (const chunk of source.chunks()) {
    const [first] = chunk.toString().trimStart();
    if (first) return first === '[';
  }
  return false;
}
