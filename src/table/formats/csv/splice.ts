import { LIMITS } from '../../limits';
import { asWritten, type Categorical } from '../../stored-columns';
import { allocateCodes } from '../../values/variable';
import { memorySource } from '../source';
import type { Rows } from './encoder';
import type { Layout } from './layout';
import { countLineBreaks, CR, LF } from './records';
import { scanRows } from './scan';

/** A power of 8, so that ever smaller steps end at one byte. */
const BLOCK_BYTES = 8 ** 5;

/** A text before and after an edit that left its layout as it was. */
export interface Edit {
  before: Buffer;
  after: Buffer;
  layout: Layout;
}

/**
 * The rows after an edit, from reading only the records that it touched. If those records do not
 * stand alone, as after a new opening quote, there are none or it is refused: the whole file must then be read.
 */
export function spliceRows({ before, after, layout }: Edit, fields: number[], old: Rows): Rows | undefined {
  const prefix = commonLength(before, after, 'start');
  if (prefix < layout.body.offset) return undefined;
  const changedEnd = before.length - commonLength(before.subarray(prefix), after.subarray(prefix), 'end');

  // A row that starts exactly at either end of the change may have been joined to its neighbour.
  const starts = rowStarts(before, old.lines, changedEnd);
  const preceding = starts.findLastIndex((start) => start < prefix);
  const [from, to] = [Math.max(0, preceding), starts.findLastIndex((start) => start <= changedEnd) + 1];
  const { offset, line } = preceding < 0 ? layout.body : { offset: starts[from], line: old.lines[from] };
  const oldEnd = starts[to] ?? before.length;
  const region = after.subarray(offset, oldEnd + after.length - before.length);

  const fresh = scanRows(memorySource(region), { ...layout, body: { offset: 0, line } }, fields);
  const count = old.lines.length - (to - from) + fresh.lines.length;
  if (count > LIMITS.rows) return undefined;
  const shift = countLineBreaks(region, 0, region.length) - countLineBreaks(before, offset, oldEnd);
  const lines = new Uint32Array(count);
  lines.set(old.lines.subarray(0, from));
  lines.set(fresh.lines, from);
  const later = lines.subarray(from + fresh.lines.length);
  later.set(old.lines.subarray(to));
  if (shift !== 0) for (let at = 0; at < later.length; at++) later[at] += shift;
  return {
    lines,
    columns: old.columns.map((column, at) =>
      spliceColumn(asWritten(column), from, to, asWritten(fresh.columns[at])),
    ),
  };
}

/** A column that the edit left alone stays the same object, and so keeps its categories. */
function spliceColumn(old: Categorical, from: number, to: number, fresh: Categorical): Categorical {
  const isSame =
    fresh.codes.length === to - from &&
    fresh.codes.every((code, at) => fresh.spellings[code] === old.spellings[old.codes[from + at]]);
  if (isSame) return old;

  const count = old.codes.length - (to - from) + fresh.codes.length;
  const codes = allocateCodes(count, old.spellings.length + fresh.spellings.length);
  const codeByText = new Map<string, number>();
  let filled = 0;
  const append = ({ spellings }: Categorical, some: Categorical['codes']): void => {
    const renumbered = new Int32Array(spellings.length).fill(-1);
    for (let at = 0; at < some.length; at++) {
      const code = some[at];
      if (renumbered[code] < 0) {
        if (!codeByText.has(spellings[code])) codeByText.set(spellings[code], codeByText.size);
        renumbered[code] = codeByText.get(spellings[code])!;
      }
      codes[filled++] = renumbered[code];
    }
  };
  append(old, old.codes.subarray(0, from));
  append(fresh, fresh.codes);
  append(old, old.codes.subarray(to));
  return { kind: 'categorical', spellings: [...codeByText.keys()], codes, isDistinct: true };
}

/** Where the rows start, as far as the first that starts past `end`. */
function rowStarts(bytes: Buffer, lines: Uint32Array, end: number): Uint32Array {
  const hasCr = bytes.includes(CR);
  const starts = new Uint32Array(lines.length);
  for (let row = 0, offset = 0, line = 1; row < lines.length; row++) {
    for (; line < lines[row]; line++) {
      if (!hasCr) offset = bytes.indexOf(LF, offset);
      else while (bytes[offset] !== LF && (bytes[offset] !== CR || bytes[offset + 1] === LF)) offset++;
      offset++;
    }
    starts[row] = offset;
    if (offset > end) return starts.subarray(0, row + 1);
  }
  return starts;
}

/** How many bytes the two share at one side. */
function commonLength(a: Buffer, b: Buffer, side: 'start' | 'end'): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  for (let step = BLOCK_BYTES; step >= 1; step /= 8) {
    const next = (bytes: Buffer): Buffer =>
      bytes.subarray(side === 'start' ? length : bytes.length - length - step).subarray(0, step);
    while (length + step <= most && next(a).equals(next(b))) length += step;
  }
  return length;
}
