import type { Place } from '../../../common/errors';
import type { Monitor } from '../../../common/progress';
import type { Frame, PaddedCell, Position, RaggedRow, TableText, TextRange } from '../../frame';
import type { Source } from '../source';
import type { Layout } from './layout';
import { raggedRow, spacesToTabs } from './records';
import { scanRows } from './scan';

/** What locating needs of a CSV file's frame. */
interface LocatedFrame extends Pick<Frame, 'names' | 'delimiter' | 'placeOf'> {
  source: Source;
  layout: Layout;
  lines: Uint32Array;
  skippingBadRows(): Frame;
}

/** Turns a record's line and field into a range of the text, and back. */
export class CsvText implements TableText {
  private readonly delimiter: string;
  private readonly text: string;
  /** Found only as far as they have been needed. */
  private readonly lineStarts = [0];
  private readonly lineBreak = /\r\n?|\n/g;

  constructor(private readonly frame: LocatedFrame) {
    this.delimiter = frame.delimiter ?? '\t';
    const bytes = Buffer.concat(Array.from(frame.source.chunks(), (chunk) => Buffer.from(chunk)));
    this.text = (frame.delimiter ? bytes : spacesToTabs()(bytes)).toString().replace(/^\uFEFF/, '');
  }

  rangeOf({ line, field = -1 }: Place): TextRange {
    const fields = this.fields(line);
    const [start, end] = fields[field] ?? [fields[0][0], fields.at(-1)![1]];
    return { start: this.position(start, line), end: this.position(end, line) };
  }

  cellAt(position: Position): { row: number; field: number } | undefined {
    const row = this.frame.lines.findLastIndex((start) => start <= position.line + 1);
    const { line } = this.frame.placeOf(row);
    const offset = this.lineStart(position.line) + position.character;
    const field = position.line + 1 < line ? -1 : this.fields(line).findIndex(([, end]) => offset <= end);
    return field in this.frame.names ? { row, field } : undefined;
  }

  quote(value: string): string {
    return /["\r\n]/.test(value) || value.includes(this.frame.delimiter ?? ' ')
      ? `"${value.replaceAll('"', '""')}"`
      : value;
  }

  findRaggedRows(report: (row: RaggedRow) => void, monitor: Monitor): void {
    const { source, layout } = this.frame;
    const onRagged = (line: number, fields: number): void =>
      report({
        line,
        lacks: layout.names.length - fields,
        fault: () => raggedRow(line, fields, layout.names.length),
      });
    scanRows(source, layout, [], { monitor, onRagged });
  }

  withoutBadRows(): Frame {
    return this.frame.skippingBadRows();
  }

  findStraySpaces(): PaddedCell[] {
    const { text, frame } = this;
    // Where spaces separate the fields, none is stray.
    if (!frame.delimiter) return [];
    const recordAt = (line: number): string => text.slice(this.lineStart(line - 1), this.lineStart(line));
    const { lines, allowsLeading } = linesWithStraySpaces(text, this.delimiter, frame.lines, recordAt);
    return lines.flatMap((line) =>
      this.fields(line).flatMap(([start, end], field) => {
        const isSpace = (at: number): boolean => text[at] === ' ';
        while (!allowsLeading && isSpace(start - 1)) start--;
        while (isSpace(end)) end++;
        const value = text.slice(start, end);
        if (trimField(value) === value) return [];
        const trimming = () => ({
          range: { start: this.position(start, line), end: this.position(end, line) },
          text: trimField(value),
        });
        return [{ at: { line, field }, value: value.replace(/^"([^]*)"$/, '$1'), trimming }];
      }),
    );
  }

  private fields(line: number): [number, number][] {
    const { text, delimiter } = this;
    const spaces = delimiter === '\t' ? ' ' : ' \\t';
    const separator = `\\x${delimiter.charCodeAt(0).toString(16).padStart(2, '0')}`;
    // A quote that is not properly closed is taken as plain text, which ends with its field.
    const field = new RegExp(
      `([${spaces}]*)("[^"]*(?:""[^"]*)*"(?=[${spaces}]*(?:[${separator}\\r\\n]|$)))?[^${separator}\\r\\n]*`,
      'y',
    );
    const fields: [number, number][] = [];
    for (let at = Math.min(text.length, this.lineStart(line - 1)); ; at = field.lastIndex + 1) {
      field.lastIndex = at;
      const [whole, lead] = field.exec(text)!;
      fields.push([at + lead.length, at + Math.max(lead.length, whole.trimEnd().length)]);
      if (text[field.lastIndex] !== delimiter) return fields;
    }
  }

  private lineStart(index: number): number {
    const { lineStarts, lineBreak, text } = this;
    lineBreak.lastIndex = lineStarts.at(-1)!;
    while (lineStarts.length <= index && lineBreak.test(text)) lineStarts.push(lineBreak.lastIndex);
    return lineStarts[index] ?? text.length + 1;
  }

  private position(offset: number, recordLine: number): Position {
    let line = recordLine - 1;
    while (this.lineStart(line + 1) <= offset) line++;
    return { line, character: offset - this.lineStart(line) };
  }
}

/** A field as written, without the spaces around it or just inside its quotes. */
function trimField(field: string): string {
  const bare = field.trim();
  return /^"[^]*"$/.test(bare) ? `"${bare.slice(1, -1).trim()}"` : bare;
}

/**
 * The rows that may hold a stray space. Spaces that most rows have are the file's style: after each separator, or
 * on both sides where columns are lined up.
 */
function linesWithStraySpaces(
  text: string,
  delimiter: string,
  rows: Uint32Array,
  recordAt: (line: number) => string,
): { lines: number[]; allowsLeading: boolean } {
  const trailing = ` "?(?:[${delimiter}]|$)`;
  for (const allowsLeading of [false, true]) {
    const stray = new RegExp(allowsLeading ? trailing : `(?:^|[${delimiter}])"? |${trailing}`, 'm');
    if (!stray.test(text)) break;
    const lines = rows.filter((line) => stray.test(recordAt(line)));
    if (lines.length <= rows.length / 2) return { lines: [...lines], allowsLeading };
  }
  return { lines: [], allowsLeading: true };
}
