import type { Place } from '../../../common/errors';
import type { Notice } from '../../../common/notice';
import type { Monitor } from '../../../common/progress';
import type { OriginalColumn } from '../../coded-table';
import { type Frame, HEADER, type TableText } from '../../frame';
import type { Reading } from '../../reading';
import type { Categorical, StoredColumn } from '../../stored-columns';
import type { Categories } from '../../values/categories';
import { isNumber } from '../../values/numbers';
import { utf8Source } from '../encodings';
import { fileChanged, skip, skippedNotices, type SkippedRows } from '../faults';
import { noRows, rejectSecondHeader } from '../header';
import { headerNotices } from '../header-notices';
import { type Bytes, isGarbled, notText, type Source } from '../source';
import { mayHoldTotals } from '../total-words';
import type { Rows } from './encoder';
import { firstRows, type Layout, readDelimiter, readHead, readLayout } from './layout';
import { CsvText } from './locate';
import { scanRows } from './scan';
import type { spliceRows } from './splice';
import type { TotalRows } from './total-rows';

/** A smaller file is read before another thread has started. */
const LARGE_BYTES = 2 ** 24;

export async function openFrame(source: Bytes, reading: Reading): Promise<CsvFrame> {
  return new CsvFrame(await utf8Source(source, reading.encoding), reading);
}

/** A file's header, read when it is first needed, and those of its columns that have been loaded. */
export class CsvFrame implements Frame {
  readonly format = 'csv';
  /** The line on which each row starts. */
  lines: Uint32Array = new Uint32Array(0);
  /** The loaded columns that hold every row's cell as it is written, so that a copy need not read them again. */
  readonly untouched = new Map<number, Categorical>();
  private readonly columns = new Map<number, StoredColumn>();
  private skipped: SkippedRows = { rows: 0 };
  private totals?: TotalRows;
  private knownLayout?: Layout;
  private knownText?: TableText;

  constructor(
    /** The file as UTF-8. */
    readonly source: Source,
    private readonly options: Omit<Reading, 'encoding'> = {},
  ) {}

  get layout(): Layout {
    return (this.knownLayout ??= readLayout(this.source, this.options));
  }

  get names(): string[] {
    return this.layout.names;
  }

  get hasIndex(): boolean {
    return this.layout.hasIndex;
  }

  get rows(): number {
    return this.lines.length;
  }

  /** Known even where the header is at fault. Runs of spaces are none: a copy could not keep them. */
  get delimiter(): string | undefined {
    const found = this.knownLayout?.delimiter ?? readDelimiter(this.source, this.options);
    return found === ' ' ? undefined : found;
  }

  firstRows(): string[][] {
    return firstRows(this.source, this.layout);
  }

  get text(): TableText {
    return (this.knownText ??= new CsvText(this));
  }

  /** The columns that are not yet read take one pass over the file between them. */
  async load(fields: number[], monitor?: Monitor, ...scores: number[]): Promise<StoredColumn[]> {
    const isLarge = this.source.open && this.source.size >= LARGE_BYTES;
    const scan = isLarge ? (await import('./parts')).scanInParts : scanRows;
    const absent = [...new Set(fields)].filter((field) => !this.columns.has(field));
    // Under a name that is a number, only the text can show whether the header is a row, or is repeated.
    scores = scores.filter((field) => !isNumber(this.names[field]));
    if (absent.length > 0) {
      const { source, layout } = this;
      if (this.rows === 0 && mayHoldTotals(source, layout.body.offset))
        this.totals = (await import('./total-rows')).totalRowsOf(source, layout, monitor);
      const skipped = { rows: 0 };
      const onBad = this.options.skipBadRows ? (line: number) => skip(skipped, line) : undefined;
      const rows = scan(source, layout, absent, { monitor, scores, onRagged: onBad, onUnclosed: onBad });
      this.adopt(absent, this.totals?.removeFrom(rows) ?? rows);
      this.skipped = skipped;
      if (rows.isPlain && !this.totals)
        for (const [at, column] of rows.columns.entries())
          if (column.kind === 'categorical') this.untouched.set(absent[at], column);
    }
    return fields.map((field) => this.columns.get(field)!);
  }

  async original(names: string[], monitor?: Monitor): Promise<OriginalColumn[]> {
    return (await import('./original')).originalColumns(this, names, this.options.decimal, monitor);
  }

  placeOf(row: number, field?: number): Place {
    return { line: row === HEADER ? this.layout.headerLine : this.lines[row], field };
  }

  notices(columns: Categories[], numeric = 0): Notice[] {
    return [
      ...headerNotices(this.layout, columns, numeric),
      ...skippedNotices(this.skipped),
      ...(this.totals?.notices ?? []),
    ];
  }

  skippingBadRows(): CsvFrame {
    return new CsvFrame(this.source, { ...this.options, skipBadRows: true });
  }

  /**
   * Takes the columns of the table that this one was edited from, where only a few records need reading. `splice` is
   * handed in, since only the editor needs its code.
   */
  inherit(
    { source, layout, lines, columns, options, totals }: CsvFrame,
    before: Buffer,
    after: Buffer,
    splice: typeof spliceRows,
  ): void {
    if (
      JSON.stringify(this.options) === JSON.stringify(options) &&
      readHead(this.source).equals(readHead(source))
    )
      this.knownLayout = layout;
    if (
      options.skipBadRows ||
      this.options.skipBadRows ||
      JSON.stringify(this.layout) !== JSON.stringify(layout) ||
      totals ||
      mayHoldTotals(this.source, layout.body.offset)
    )
      return;
    const fields = [...columns.keys()];
    const rows = splice({ before, after, layout }, fields, { lines, columns: [...columns.values()] });
    if (rows) this.adopt(fields, rows, [...columns.values()]);
  }

  /** `checked` are columns that an earlier table has adopted. */
  private adopt(fields: number[], rows: Rows, checked: StoredColumn[] = []): void {
    if (rows.lines.length === 0) throw noRows({ line: this.layout.headerLine });
    if (this.rows > 0 && this.rows !== rows.lines.length) throw fileChanged();
    rejectGarbledText(fields, rows, checked);
    const names = fields.map((field) => this.names[field]);
    if (this.layout.hasHeader) rejectSecondHeader(names, rows.columns, rows.lines);
    this.lines = rows.lines;
    fields.forEach((field, at) => this.columns.set(field, rows.columns[at]));
  }
}

function rejectGarbledText(fields: number[], { lines, columns }: Rows, checked: StoredColumn[]): void {
  const places = columns.flatMap((column, at) => {
    if (column.kind === 'numeric' || column === checked[at]) return [];
    const code = column.spellings.findIndex(isGarbled);
    return code < 0 ? [] : [{ line: lines[column.codes.indexOf(code)], field: fields[at] }];
  });
  if (places.length > 0) throw notText(places.sort((a, b) => a.line - b.line)[0]);
}
