import { type Place, UserError } from '../../../common/errors';
import { flagHint, quotedColumns, say } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import { plural, quoted, quotedList } from '../../../common/words';
import { codedColumn } from '../../coded-table';
import { type Frame, HEADER } from '../../frame';
import { placing } from '../../places';
import type { Reading } from '../../reading';
import { asWritten, type StoredColumn } from '../../stored-columns';
import { ColumnBuilder, exactText, keptColumns, spellingOf, type TypedCell } from '../cells';
import { damaged } from '../faults';
import { noRows, readHeader, rejectSecondHeader } from '../header';
import type { Line } from '../header-lines';
import { headerNotices } from '../header-notices';
import type { Bytes } from '../source';
import { findTotals, isSummaryLabel, totalsNotices } from '../totals';
import { columnLetters } from './addresses';
import { chooseSheet } from './choose-sheet';
import { formulaTotals } from './formula-totals';
import { fillAcross, fillDown, joinHeaderRows } from './merges';
import { asTyped } from './number-formats';
import { type Cell, isFilled, type Sheet, UNCALCULATED } from './sheet-reader';
import { readTabs } from './workbook';

const SAMPLE_ROWS = 24;

export async function openFrame(source: Bytes, reading: Reading): Promise<Frame> {
  const { name, others, sheet } = await readChosen(source, reading.sheet);
  const { rows } = sheet;
  const { filled, left } = extentOf(sheet, reading);
  const inSheet = ({ line, field }: Place): Place => ({
    line,
    field,
    isRow: true,
    cell: field === undefined ? undefined : `${columnLetters(left + field)}${line}`,
  });
  const sample = (least = SAMPLE_ROWS): Line[] => linesOf(sheet, filled.slice(0, least), left);
  const { header, last } = await placing(inSheet, () => readHeader(sample, reading));
  const unnamed = rows[header.headerLine].indexOf(UNCALCULATED, left);
  if (unnamed >= 0) throw neverCalculated(inSheet({ line: header.headerLine, field: unnamed - left }));

  const body = filled.filter((line) => line >= header.headerLine && line > (last?.line ?? 0));
  fillAcross(sheet, [header.headerLine, ...body]);
  const totals = totalLines(sheet, body, left, header.names.length);
  const lines = Uint32Array.from(body.filter((line) => !totals.has(line)));
  const hidden = lines.filter((line) => sheet.hiddenLines.has(line)).length;
  const cellsOf = (field: number): TypedCell[] => {
    const line = lines.find((each) => rows[each][left + field] === UNCALCULATED);
    if (line) throw neverCalculated({ line, field });
    return typed(Array.from(lines, (each) => rows[each][left + field]));
  };
  const guessed = say`Read the sheet ${quoted(name)}. To read ${others.length > 1 ? 'one of ' : ''}${quotedList(others)}, name it${flagHint('sheet')}.`;
  const unhidden = `Read ${plural(hidden, 'row')} that the sheet hides or filters out. To leave rows out, delete them.`;
  const hiddenNames = header.names.filter((_, field) =>
    sheet.hiddenColumns.some(([first, last]) => first <= left + field && left + field <= last),
  );
  const unused = say`The sheet hides ${quotedColumns(hiddenNames)}. A hidden column is used only if you name it, or to audit a protected group. Copies keep it.`;
  return {
    format: 'xlsx',
    names: header.names,
    hasIndex: header.hasIndex,
    hidden: hiddenNames,
    rows: lines.length,
    sheets: [name, ...others],
    load: keptColumns((fields, _, scores) =>
      placing(inSheet, () => {
        if (lines.length === 0) throw noRows({ line: header.headerLine });
        const columns = fields.map((field) => storedColumn(cellsOf(field), scores.includes(field)));
        if (header.hasHeader)
          rejectSecondHeader(
            fields.map((field) => header.names[field]),
            columns,
            lines,
          );
        return columns;
      }),
    ),
    original: (wanted) =>
      placing(inSheet, () =>
        header.names.flatMap((name, field) => {
          if (!wanted.includes(name)) return [];
          const [cells, title] = [
            cellsOf(field),
            exactText(typed([rows[header.headerLine][left + field]])[0]),
          ];
          const written = header.hasHeader ? title : name;
          return { name, written, ...codedColumn(cells.length, (row) => exactText(cells[row])) };
        }),
      ),
    placeOf: (row, field) => inSheet({ line: row === HEADER ? header.headerLine : lines[row], field }),
    notices: (columns, numeric = 0) => [
      ...noticeIf(reading.sheet === undefined && others.length > 0, 'sheet-guessed', guessed),
      ...headerNotices(header, columns, numeric, 'row'),
      ...totalsNotices(
        body.filter((line) => totals.has(line)),
        'row',
      ),
      ...noticeIf(hidden > 0, 'hidden-rows', unhidden),
      ...noticeIf(hiddenNames.length > 0, 'hidden-columns', unused),
    ],
  };
}

/** Those that the workbook shows. */
export async function sheetNames(source: Bytes): Promise<string[]> {
  const tabs = await readTabs(source).catch((error) => Promise.reject(damaged('workbook', error)));
  return tabs.filter(({ isHidden }) => !isHidden).map(({ name }) => name);
}

async function readChosen(
  source: Bytes,
  wanted?: string,
): Promise<{ name: string; others: string[]; sheet: Sheet }> {
  try {
    const { tab, others } = await chooseSheet(await readTabs(source), wanted);
    const sheet = await tab.read();
    sheet.lines = sheet.lines.filter((line) => sheet.rows[line].some(isFilled));
    fillDown(sheet);
    return { name: tab.name, others, sheet };
  } catch (error) {
    throw damaged('workbook', error);
  }
}

/** For guessing the layout, a formula with no value passes for a number. */
const typed = (cells: Cell[]): TypedCell[] =>
  asTyped(cells.map((cell) => (cell === UNCALCULATED ? 0 : cell)));

function storedColumn(cells: TypedCell[], holdsScores = false): StoredColumn {
  const builder = new ColumnBuilder(cells.length, holdsScores);
  for (const cell of cells) builder.add(cell);
  return builder.finish();
}

function linesOf({ rows }: Sheet, lines: number[], left: number): Line[] {
  const width = lines.reduce((most, line) => Math.max(most, rows[line].length), left) - left;
  return lines.map((line, at) => ({
    fields: typed(Array.from({ length: width }, (_, field) => rows[line][left + field])).map(spellingOf),
    line,
    isApart: at > 0 && line > lines[at - 1] + 1,
  }));
}

/** The numbers of the rows that hold anything, and how many columns lie left of the table. A title may stand in those. */
function extentOf(sheet: Sheet, { header = true, headerRow }: Reading): { filled: number[]; left: number } {
  const { rows } = sheet;
  const lines = sheet.lines.filter((line) => line >= (headerRow ?? 1));
  const starts = lines.slice(lines.length >> 1).map((line) => rows[line].findIndex(isFilled));
  const start = starts.reduce((least, each) => Math.min(least, each), starts[0] ?? 0);
  const isBare = lines.every(
    (line) => rows[line].findIndex(isFilled) >= start || !rows[line].slice(start).some(isFilled),
  );
  const left = isBare ? start : 0;
  const filled = lines.filter((line) => rows[line].findLastIndex(isFilled) >= left);
  if (!header || headerRow !== undefined) return { filled, left };
  const upper = joinHeaderRows(sheet, linesOf(sheet, filled.slice(0, SAMPLE_ROWS), left), left);
  return { filled: filled.filter((line) => !upper.includes(line)), left };
}

/** Those that the sheet itself marks as totals, and those whose words and figures show it. */
function totalLines(
  { rows, sums, tableTotals }: Sheet,
  body: number[],
  left: number,
  width: number,
): Set<number> {
  // A small table of figures may stand beside the people, and share their rows.
  const isOfTable = (column: number): boolean =>
    2 * body.filter((line) => rows[line][column] !== undefined).length >= body.length;
  const totals = new Set(tableTotals.filter((range) => isOfTable(range.left)).map(({ bottom }) => bottom));
  // A sum in nearly every row numbers the rows.
  const summed = [...sums].filter(
    ([column, lines]) => lines.length <= 0.75 * body.length && isOfTable(column),
  );
  for (const line of formulaTotals(rows, body, summed, left, width)) totals.add(line);
  const rest = body.filter((line) => !totals.has(line));
  if (!rest.some((line) => rows[line].some((cell) => typeof cell === 'string' && isSummaryLabel(cell))))
    return totals;
  const columns = Array.from({ length: width }, (_, field) =>
    asWritten(storedColumn(typed(rest.map((line) => rows[line][left + field])))),
  );
  for (const row of findTotals(columns)) totals.add(rest[row]);
  return totals;
}

function neverCalculated(place: Place): UserError {
  return new UserError(
    'uncalculated-formula',
    'The formulas were never calculated: the program that wrote this workbook saved them without their values.',
    'Open it in Excel or LibreOffice, recalculate it, and save it.',
    place,
  );
}
