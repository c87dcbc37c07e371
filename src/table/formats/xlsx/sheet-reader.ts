import { UserError } from '../../../common/errors';
import { grouped } from '../../../common/words';
import { LIMITS } from '../../limits';
import { columnLetters, columnOf, MOST_COLUMNS, type Range, rangeOf } from './addresses';
import { type Attributes, isOn, type XmlVisitor } from './archive';
import type { Shown } from './number-formats';
import { RichText, unescaped } from './strings';

/** A formula that was saved without its value. */
export const UNCALCULATED = Symbol('uncalculated');

export type Cell = Shown | typeof UNCALCULATED;

export interface Sheet {
  /** By the row's number, from column A. Empty rows and cells are holes. */
  rows: Cell[][];
  /** The numbers of the rows that hold anything, in order. */
  lines: number[];
  hiddenLines: Set<number>;
  /** The first and last of each run. */
  hiddenColumns: [number, number][];
  merges: Range[];
  /** For a column: the rows in which a formula adds up other cells of that column. */
  sums: Map<number, number[]>;
  /** The tables whose last row is a row of totals. */
  tableTotals: Range[];
}

/** What a sheet's cells refer to in the rest of the workbook. */
export interface Lookups {
  strings: string[];
  /** By style. */
  meanings: ((stored: number) => Shown)[];
  /** Whether its writer left the formulas for a spreadsheet to calculate. */
  awaitsCalculation: boolean;
}

const SUM = /^[=+]?(?:SUM\(|SUBTOTAL\(\d+,|(?:_xlfn\.)?AGGREGATE\(\d+,\d+,)([^()]+)\)$/i;

export class SheetReader implements XmlVisitor {
  /** The elements that refer to the sheet's tables. */
  readonly tables: Attributes[] = [];
  private readonly sheet: Sheet = {
    rows: [],
    lines: [],
    hiddenLines: new Set(),
    hiddenColumns: [],
    merges: [],
    sums: new Map(),
    tableTotals: [],
  };
  private readonly rich = new RichText();
  /** A formula that was filled across is written once, and the other cells give its number. */
  private readonly sharedSums = new Set<string | undefined>();
  /** The row and column of each formula, for as long as all have the value 0. */
  private zeros?: number[];
  private line = 0;
  private lastLine = 0;
  private column = -1;
  private width = 0;
  private cell?: Attributes;
  private inside = '';
  private value?: string;
  private formula?: { text: string; shared?: string };

  constructor(
    private readonly lookups: Lookups,
    private readonly isEnough?: (sheet: Sheet) => boolean,
  ) {
    if (lookups.awaitsCalculation) this.zeros = [];
  }

  open(name: string, attributes: Attributes): void {
    this.inside = name;
    if (name === 'c') {
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      if (this.column >= MOST_COLUMNS || this.line === 0) throw new Error('a cell lies outside the sheet');
      this.cell = attributes;
      this.value = this.formula = undefined;
    } else if (this.cell) {
      if (name === 'v') this.value = '';
      else if (name === 'f') this.formula = { text: '', shared: attributes.si };
      else this.rich.open(name);
    } else if (name === 'row') {
      this.line = attributes.r ? Number(attributes.r) : this.line + 1;
      if (!Number.isInteger(this.line) || this.line < 1) throw new Error('a row has no proper number');
      this.column = -1;
      if (isOn(attributes.hidden)) this.sheet.hiddenLines.add(this.line);
    } else if (name === 'col') {
      const { hidden, width, min, max } = attributes;
      if (isOn(hidden) || Number(width) === 0)
        this.sheet.hiddenColumns.push([Number(min) - 1, Number(max) - 1]);
    } else if (name === 'mergeCell') {
      const range = rangeOf(attributes.ref);
      if (!range) throw new Error('merged cells have no proper address');
      this.sheet.merges.push(range);
    } else if (name === 'tablePart') this.tables.push(attributes);
  }

  text(text: string): void {
    if (!this.cell) return;
    if (this.inside === 'v') this.value += text;
    else if (this.inside === 'f') this.formula!.text += text;
    else this.rich.text(text);
  }

  close(name: string): void {
    this.inside = '';
    if (!this.cell) return;
    if (name !== 'c') return this.rich.close(name);
    const value = this.valueOf(this.cell);
    this.cell = undefined;
    if (this.formula) this.noteFormula(this.formula.text, this.formula.shared);
    if (value !== undefined && value !== '') this.put(value);
  }

  isDone(): boolean {
    return this.isEnough?.(this.sheet) ?? false;
  }

  finish(): Sheet {
    const { sheet, zeros = [] } = this;
    // XlsxWriter, which pandas uses, saves 0 as the value of every formula.
    for (let at = 0; at < zeros.length; at += 2) sheet.rows[zeros[at]][zeros[at + 1]] = UNCALCULATED;
    sheet.lines.sort((a, b) => a - b);
    return sheet;
  }

  private valueOf({ t: type = 'n', s: style = '0' }: Attributes): Cell {
    const { value, lookups } = this;
    if (type === 'inlineStr') return this.rich.take() || value;
    // Only a formula that gives text can have an empty value.
    if (this.formula && (value === undefined || (value === '' && type !== 'str'))) return UNCALCULATED;
    if (!value || type === 'e') return undefined;
    if (type === 'str') return unescaped(value);
    if (type === 'b') return isOn(value);
    // With no zone, JavaScript would read it in the machine's.
    if (type === 'd') return value.replace(/^T|(T00:00:00)?(\.0+)?Z?$/g, '').replace('T', ' ');
    if (type === 's') {
      const text = lookups.strings[Number(value)];
      if (text === undefined) throw new Error(`the text of cell ${this.address} is missing`);
      return text;
    }
    // Whole numbers keep all their digits.
    if (value.length >= 16 && /^-?\d{16,}$/.test(value)) return value;
    const stored = Number(value);
    if (Number.isFinite(stored)) return lookups.meanings[Number(style)]?.(stored) ?? stored;
    if (/^(NaN|[-+]?INF(inity)?)$/i.test(value)) return undefined;
    throw new Error(`cell ${this.address} holds no number`);
  }

  private get address(): string {
    return `${columnLetters(this.column)}${this.line}`;
  }

  private noteFormula(text: string, shared?: string): void {
    const { line, column, value, sheet } = this;
    if (value === '0') this.zeros?.push(line, column);
    else if (value) this.zeros = undefined;
    const isBeside = (range?: Range): boolean =>
      range?.left === column && range.right === column && (line > range.bottom || line < range.top);
    const terms = SUM.exec(text.replaceAll(' ', ''))?.[1].split(',');
    if (!(text ? terms?.map(rangeOf).every(isBeside) : this.sharedSums.has(shared))) return;
    if (shared) this.sharedSums.add(shared);
    if (!sheet.sums.has(column)) sheet.sums.set(column, []);
    sheet.sums.get(column)!.push(line);
  }

  private put(value: Cell): void {
    const { line, column, sheet } = this;
    this.width = Math.max(this.width, column + 1);
    this.lastLine = Math.max(this.lastLine, line);
    if (this.width * this.lastLine > LIMITS.workbookCells)
      throw new UserError(
        'too-large',
        `A sheet reaches to column ${columnLetters(this.width - 1)} and row ${grouped(this.lastLine)}, which is past the limit of ${grouped(LIMITS.workbookCells)} cells.`,
        'Clear any stray cells far from the table, or save the table as CSV.',
      );
    if (!sheet.rows[line]) {
      sheet.rows[line] = [];
      sheet.lines.push(line);
    }
    sheet.rows[line][column] = value;
  }
}

export const isFilled = (cell: Cell): boolean =>
  cell !== undefined && (typeof cell !== 'string' || cell.trim() !== '');
