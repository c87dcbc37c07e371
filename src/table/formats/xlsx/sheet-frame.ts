import { type Place, UserError } from '../../../common/errors';
import { flagHint, say } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import { quoted, quotedList } from '../../../common/words';
import { type Frame, HEADER } from '../../frame';
import { placing } from '../../places';
import type { Reading } from '../../reading';
import { ColumnBuilder, keptColumns, spellingOf, type TypedCell } from '../cells';
import { noRows, readHeader, rejectSecondHeader } from '../header';
import type { Line } from '../header-lines';
import { headerNotices } from '../header-notices';
import type { Bytes } from '../source';
import { readWorkbook, type Sheet } from './workbook';

const SAMPLE_ROWS = 24;

const isFilled = (cell: TypedCell): boolean => cell !== null;

export async function openFrame(source: Bytes, reading: Reading): Promise<Frame> {
  const sheets = await readWorkbook(source);
  const tables = sheets.filter(holdsTable).map(({ sheet }) => sheet);
  const { sheet, data } = chosenSheet(sheets, reading.sheet ?? tables[0]);
  const { filled, left } = extentOf(data, reading.headerRow ?? 1);
  const inSheet = ({ line, field }: Place): Place => ({
    line,
    field,
    isRow: true,
    cell: field === undefined ? undefined : `${columnLetters(left + field)}${line}`,
  });
  const sample = (least = SAMPLE_ROWS): Line[] =>
    filled.slice(0, least).map((line, at) => ({
      fields: data[line - 1].slice(left).map(spellingOf),
      line,
      isApart: at > 0 && line > filled[at - 1] + 1,
    }));
  const { header, last } = await placing(inSheet, () => readHeader(sample, reading));
  const lines = Uint32Array.from(
    filled.filter((line) => line >= header.headerLine && line > (last?.line ?? 0)),
  );
  const others = tables.filter((name) => name !== sheet);
  const guessed = say`Read the sheet ${quoted(sheet)}. To read ${others.length > 1 ? 'one of ' : ''}${quotedList(others)}, name it${flagHint('sheet')}.`;
  return {
    format: 'xlsx',
    names: header.names,
    hasIndex: header.hasIndex,
    rows: lines.length,
    sheets: [sheet, ...others],
    load: keptColumns((fields, _, scores) =>
      placing(inSheet, () => {
        if (lines.length === 0) throw noRows({ line: header.headerLine });
        const columns = fields.map((field) => {
          const builder = new ColumnBuilder(lines.length, scores.includes(field));
          for (const line of lines) builder.add(data[line - 1][left + field]);
          return builder.finish();
        });
        if (header.hasHeader)
          rejectSecondHeader(
            fields.map((field) => header.names[field]),
            columns,
            lines,
          );
        return columns;
      }),
    ),
    placeOf: (row, field) => inSheet({ line: row === HEADER ? header.headerLine : lines[row], field }),
    notices: (columns, numeric = 0) => [
      ...noticeIf(reading.sheet === undefined && others.length > 0, 'sheet-guessed', guessed),
      ...headerNotices(header, columns, numeric, 'row'),
    ],
  };
}

/** A cover sheet or a page of notes has one column, or too few rows. */
function holdsTable({ data }: Sheet): boolean {
  return data.filter((row) => row.filter(isFilled).length > 1).length > 2;
}

function chosenSheet(sheets: Sheet[], wanted?: string): Sheet {
  const found =
    wanted === undefined
      ? (sheets.find(({ data }) => data.length > 0) ?? sheets.at(0))
      : sheets.find(({ sheet }) => sheet.trim().toLowerCase() === wanted.trim().toLowerCase());
  if (found) return found;
  const names = sheets.map(({ sheet }) => sheet);
  const answers = names.map((sheet) => ({ title: `Read ${quoted(sheet)}`, settings: { sheet } }));
  throw new UserError(
    'unknown-sheet',
    `There is no sheet ${quoted(wanted ?? '')}.`,
    `Use one of ${quotedList(names, 20)}.`,
    undefined,
    answers,
  );
}

/** The numbers of the rows that hold anything, and how many columns lie left of the table. A title may stand in those. */
function extentOf(data: TypedCell[][], firstLine: number): { filled: number[]; left: number } {
  const filled = [...data.keys()]
    .filter((row) => row + 1 >= firstLine && data[row].some(isFilled))
    .map((row) => row + 1);
  const starts = filled.slice(filled.length >> 1).map((line) => data[line - 1].findIndex(isFilled));
  const start = starts.reduce((least, each) => Math.min(least, each), starts[0] ?? 0);
  const isBare = filled.every(
    (line) => data[line - 1].findIndex(isFilled) >= start || !data[line - 1].slice(start).some(isFilled),
  );
  const left = isBare ? start : 0;
  return { filled: filled.filter((line) => data[line - 1].findLastIndex(isFilled) >= left), left };
}

function columnLetters(column: number): string {
  return (
    (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}
