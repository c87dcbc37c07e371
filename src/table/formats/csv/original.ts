import type { Monitor } from '../../../common/progress';
import { atRows, type CodedColumn, type OriginalColumn } from '../../coded-table';
import type { Frame } from '../../frame';
import { numberCopies } from '../../names';
import { asWritten, type Categorical } from '../../stored-columns';
import { markOfFile, markOfSeparator } from '../../values/number-columns';
import type { DecimalMark } from '../../values/numbers';
import { fileChanged } from '../faults';
import { isGarbled, type Source } from '../source';
import type { Rows } from './encoder';
import { type Layout, readHead } from './layout';
import { CR, LF, nextLine } from './records';
import { scanRows } from './scan';

interface Scanned {
  source: Source;
  layout: Layout;
  /** The line on which each row starts. */
  lines: Uint32Array;
}

/** Cells and names with the outer spaces that reading takes off. */
export async function originalColumns(
  frame: Frame & Scanned & { untouched: Map<number, Categorical> },
  wanted: string[],
  decimal?: DecimalMark,
  monitor?: Monitor,
): Promise<OriginalColumn[]> {
  const { source, layout, names } = frame;
  const fields = [...names.keys()].filter((field) => wanted.includes(names[field]));
  if (fields.length === 0) return [];
  // The frame says which lines are rows, and refuses any that are bad.
  if (frame.rows === 0) await frame.load([0], monitor);
  const { lines, columns } = fields.every((field) => frame.untouched.has(field))
    ? { lines: frame.lines, columns: fields.map((field) => frame.untouched.get(field)!) }
    : scanWithSpaces(frame, fields, monitor);
  const read = columns.map(asWritten);
  // Loading says where.
  if (read.some(({ spellings }) => spellings.some(isGarbled))) await frame.load(fields);
  const groupsByPoints = (decimal ?? markOfFile(frame) ?? markOfSeparator(frame)) === ',';
  // Where spaces part the cells, they are no part of them.
  const coded = read.map(({ spellings, untrimmed = spellings, codes }) => ({
    spellings: layout.delimiter === ' ' ? spellings : untrimmed,
    codes,
    holds: groupsByPoints && mayBeThousands(spellings) ? ('text' as const) : undefined,
  }));
  const header = headerAsWritten(source, layout);
  const all = withEmptyTexts(coded, fields, { source, layout, lines });
  return (lines === frame.lines ? all : atRows(all, placesAmong(lines, frame.lines))).map((column, at) => ({
    name: names[fields[at]],
    written: header[fields[at]],
    ...column,
  }));
}

function scanWithSpaces({ source, layout }: Scanned, fields: number[], monitor?: Monitor): Rows {
  const split = splitter(layout.delimiter);
  const pass = (): void => {};
  return scanRows(source, layout, fields, {
    monitor,
    onRagged: pass,
    onUnclosed: pass,
    respell(cells, record) {
      const written = split(record.toString());
      return cells.map((cell, at) => (written[at]?.text.trim() === cell ? written[at].text : cell));
    },
  });
}

/** As a number in Parquet, 1.234 would lose the file around it that makes it a thousand. */
function mayBeThousands(spellings: string[]): boolean {
  const dotted = spellings.filter((text) => text.includes('.'));
  return dotted.length > 0 && dotted.every((text) => /^-?[1-9]\d{0,2}\.\d{3}$/.test(text));
}

function placesAmong(all: Uint32Array, some: Uint32Array): Uint32Array {
  const places = new Uint32Array(some.length);
  for (let at = 0, place = 0; at < some.length; at++) {
    while (all[place] < some[at]) place++;
    if (all[place] !== some[at]) throw fileChanged();
    places[at] = place;
  }
  return places;
}

/** The cells of a record that has been read once. csv-parse cannot both keep their spaces and pass over those around quotes. */
function splitter(delimiter: string): (record: string) => { text: string; isQuoted: boolean }[] {
  const between = `\\u{${delimiter.codePointAt(0)!.toString(16)}}`;
  const spaces = `[^\\S\\r\\n${between}]*`;
  const end = delimiter === ' ' ? '[ \\t]+' : between;
  const cell = new RegExp(
    `(?:${spaces}"([^"]*(?:""[^"]*)*)"${spaces}|([^\\r\\n${between}]*))(?:(${end})|[\\r\\n]|$)`,
    'uy',
  );
  return (record) => {
    const cells = [];
    cell.lastIndex = 0;
    for (let more = true; more;) {
      const [, quoted, plain, next] = cell.exec(record)!;
      cells.push({ text: plain ?? quoted.replaceAll('""', '"'), isQuoted: plain === undefined });
      more = next !== undefined;
    }
    return cells;
  };
}

function headerAsWritten(source: Source, { names, headerLine, hasHeader, delimiter }: Layout): string[] {
  if (!hasHeader) return names;
  const head = readHead(source);
  let start = 0;
  for (let line = 1; line < headerLine; line++) start = nextLine(head, start);
  const cells = splitter(delimiter)(head.toString('utf8', start).replace(/^\uFEFF+/, ''));
  const written = names.map((_, field) => cells[field]?.text ?? '');
  return numberCopies(written).map((name, field) => (name === names[field] ? written[field] : names[field]));
}

/** Databases write "" for the empty text, and nothing for null. The encoder gives both one code. */
function withEmptyTexts(
  columns: CodedColumn[],
  fields: number[],
  { source, layout, lines }: Scanned,
): CodedColumn[] {
  const blanks = columns.map(({ spellings }) => spellings.indexOf(''));
  if (blanks.every((code) => code < 0)) return columns;
  const bytes = Buffer.concat(Array.from(source.chunks(), (chunk) => Buffer.from(chunk)));
  if (!bytes.includes('""')) return columns;
  const [starts, split] = [lineStarts(bytes), splitter(layout.delimiter)];
  const marked = columns.map(({ spellings, codes }, at) =>
    blanks[at] < 0
      ? columns[at]
      : {
          ...columns[at],
          spellings: [...spellings, ''],
          codes: new Uint32Array(codes),
          emptyText: spellings.length,
        },
  );
  lines.forEach((line, row) => {
    if (!columns.some(({ codes }, at) => codes[row] === blanks[at])) return;
    const record = bytes.toString('utf8', starts[line - 1], starts[lines[row + 1] - 1]);
    if (!record.includes('""')) return;
    const cells = split(record);
    marked.forEach(({ codes, emptyText }, at) => {
      if (codes[row] === blanks[at] && cells[fields[at]]?.isQuoted) codes[row] = emptyText!;
    });
  });
  return marked;
}

function lineStarts(bytes: Buffer): number[] {
  const starts = [0];
  for (let at = 0; at < bytes.length; at++)
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) starts.push(at + 1);
  return starts;
}
