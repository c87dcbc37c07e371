import { type Message, type Resting, textOf } from '../common/message';
import {
  decimalsFor,
  type Format,
  FORMATS,
  fractionValue,
  type Quantity,
  roundedShare,
  type Style,
} from './formats';
import { phrasesOf, plainText, type RichText } from './rich-text';

export type Table = {
  kind: 'table';
  caption: Message;
  columns: TableColumn[];
  rows: Cell[][];
  /** How many there are, where only the first are given. */
  allRows?: number;
  /** It is a record that must be read whole: a terminal shows every row, and wraps its text to fit. */
  isWhole?: boolean;
};
export type TableColumn = {
  title: Message;
  /** A column with a format holds figures, and any other holds text. */
  format?: Format;
  /** Whether its format's unit follows its title on screen, as it always does in an export. */
  showsUnit?: boolean;
  /** What its title means, for a page to show on hover. */
  meaning?: string;
  /** Of a column of amounts, whose unit may be any. */
  decimals?: number;
};
export type Cell = RichText | Figure;

export type Figure =
  | Quantity
  | null // "no estimate"
  | (Resting &
      (
        | { unknown: string } // no number either, in other words
        | { value?: Quantity; low: Quantity; high: Quantity | null } // null is unbounded
        | { value: Quantity; best: Quantity }
      ));

type Header = string | Omit<TableColumn, 'format'>;

/** A title with what the column declares, a format, and the way to read a cell from a row's item. */
export type ColumnSpec<Item> =
  | [Header, 'text', (item: Item, row: number) => RichText]
  | [Header, Format, (item: Item, row: number) => Figure];

export function shownTitle({ title, format = 'plain', showsUnit }: TableColumn): string {
  const { unit }: Style = FORMATS[format];
  return textOf(title) + (showsUnit ? ` (${unit})` : '');
}

export const unknown = (words = 'unknown'): Figure => ({ unknown: words });

export function intervalFigure(
  interval: { estimate: number | null; low: number; high: number } | null,
): Figure {
  if (!interval || interval.estimate === null) return unknown();
  return { value: interval.estimate, low: interval.low, high: interval.high };
}

/** A row for each item. A column that is false is left out. */
export function tableOf<Item>(
  caption: Message,
  items: readonly Item[],
  all: (ColumnSpec<Item> | false)[],
): Table {
  const columns = all.filter((column) => column !== false);
  return table(
    caption,
    columns.map(([header, format]) => ({
      ...(typeof header === 'string' ? { title: header } : header),
      ...(format !== 'text' && { format }),
    })),
    items.map((item, row) => columns.map(([, , read]) => read(item, row))),
  );
}

const PARTS = ['value', 'low', 'high', 'best'] as const;
type Parts = { [part in (typeof PARTS)[number]]?: Quantity | null } & { unknown?: string };

function isText(cell: Cell, { format }: TableColumn): cell is RichText {
  return !format || Array.isArray(cell) || (typeof cell === 'object' && cell !== null && 'text' in cell);
}

export const partsOfFigure = (figure: Figure): Parts =>
  typeof figure === 'object' ? (figure ?? { unknown: 'no estimate' }) : { value: figure };

export function cellText(cell: Cell, column: TableColumn): RichText {
  if (isText(cell, column)) return cell;
  const style: Style = FORMATS[column.format!];
  const show = (quantity: Quantity): string => style.show(quantity, column.decimals);
  const { value, low, high, best, unknown } = partsOfFigure(cell);
  if (unknown !== undefined) return unknown;
  if (best) return `${show(value!)} (${show(best)})`;
  if (low === undefined) return column.format === 'fraction' ? roundedShare(show(value!)) : show(value!);
  // Only exact ends can be known to be one number.
  if (typeof low === 'string' && low === high) return show(low);
  const range = `${show(low!)} to ${high === null ? '∞' : show(high!)}`;
  return value === undefined ? range : `${show(value!)} (${range.replaceAll('%', '')})`;
}

/** For a spreadsheet: a column for each number, named with its unit. The unknown and the unbounded are empty. */
export function toRecords({ columns, rows }: Table): string[][] {
  const fields = columns.flatMap((column, at) => {
    const { unit }: Style = FORMATS[column.format ?? 'plain'];
    const cells = rows.map(({ [at]: cell }) => partsOfFigure(isText(cell, column) ? textOrLine(cell) : cell));
    const used = PARTS.filter((part) => cells.some((cell) => cell[part] !== undefined));
    return (used.length > 0 ? used : [PARTS[0]]).map((part) => [
      textOf(column.title) + (part === 'value' ? '' : `, ${part}`) + (unit ? ` (${unit})` : ''),
      ...cells.map((cell) => exported(cell[part] ?? '', unit)),
    ]);
  });
  return fields[0].map((_, row) => fields.map((field) => field[row]));
}

function textOrLine(text: RichText): Quantity {
  const [first, ...rest] = phrasesOf(text);
  return first?.action?.kind === 'reveal' && rest.length === 0 ? first.action.line : plainText(text);
}

/** A spreadsheet would read 2/3 as a date. It keeps 15 digits, which also hides the rounding of × 100. */
function exported(value: Quantity, unit: Style['unit']): string {
  if (!unit || value === '') return String(value);
  return String(Number((fractionValue(value) * (unit === 'points' ? 100 : 1)).toPrecision(15)));
}

export const numeric = (title: string): TableColumn => ({ title, format: 'plain' });

export function table(caption: Message, titles: (string | TableColumn)[], rows: Cell[][]): Table {
  const columns = titles.map((title, at): TableColumn => {
    if (typeof title === 'string') return { title };
    if (title.format !== 'amount') return title;
    const values = rows.flatMap((row) => {
      const { value, low, high } = partsOfFigure(row[at] as Figure);
      return [value, low, high].map((each) => fractionValue(each ?? 0));
    });
    return { ...title, decimals: decimalsFor(values) };
  });
  return { kind: 'table', caption, columns, rows };
}

/** A table with a line for each person, which a report leaves out unless it is asked for. */
export function personalTable(...parts: Parameters<typeof table>): Table & Resting {
  return { ...table(...parts), restsOn: [1] };
}
