import { type Notice, noticeIf } from '../common/notice';
import { plural, quoted } from '../common/words';
import { type Categories, categoryAt } from './categories';
import { type Header, NO_HEADER_REMEDY } from './header';
import { isNumber, readNumbers } from './numbers';

const FEWEST_ROWS_FOR_UNITS = 5;

/** What may be wrong with the lines taken for the header, judged by these columns. */
export function headerNotices(
  header: Header,
  columns: Categories[],
  numeric: number,
  unit: 'line' | 'row' = 'line',
): Notice[] {
  const { title, headerLine, skipped } = header;
  const described = columns.find(startsWithUnit);
  const likeData = `${unit === 'line' ? 'Line' : 'Row'} ${headerLine} is used as the header, but looks like data. ${NO_HEADER_REMEDY}`;
  const titled =
    title !== undefined &&
    `The table starts on ${unit} ${headerLine}; ${quoted(title)} above it is taken for a title. If it is not, name the header’s ${unit} (--header-row).`;
  const units =
    described &&
    `The first row has ${quoted(described.values[categoryAt(described, 0)])} in ${quoted(described.name)}, where the others have numbers. It counts as a person: if it holds units or descriptions, skip it (--skip-rows 1).`;
  return [
    ...noticeIf(looksHeaderless(header, columns, numeric), 'no-header', likeData),
    ...(titled ? [{ code: 'title-skipped', message: titled }] : []),
    ...(skipped ? [skippedNotice(skipped, unit)] : []),
    ...(units ? [{ code: 'units-row', message: units }] : []),
  ];
}

function skippedNotice({ rows, first, isGuess }: NonNullable<Header['skipped']>, unit: string): Notice {
  const what = `Skipped ${plural(rows, 'row')} under the header, starting with ${quoted(first)}`;
  const message = isGuess
    ? `${what}, as more names, questions or units. If they are people, skip none (--skip-rows 0).`
    : `${what}. To skip ${unit}s above it, name the header’s ${unit} (--header-row).`;
  return { code: 'rows-skipped', message };
}

/** Most names would pass for values of their own column. That of a numeric column never would. */
function looksHeaderless({ hasHeader, names }: Header, columns: Categories[], numeric: number): boolean {
  const isNumbering = names.every((name, field) => name === String(field));
  if (!hasHeader || isNumbering) return false;
  const valueLike = columns.filter(({ name, values, numbers }) =>
    numbers ? isNumber(name) : values.includes(name),
  );
  return valueLike.length * 2 > columns.length + numeric;
}

/** Only the first row keeps this from being a column of numbers, as under a survey export's second header. */
function startsWithUnit(source: Categories): boolean {
  const { numbers, values, column } = source;
  if (numbers || column.codes.length < FEWEST_ROWS_FOR_UNITS) return false;
  const first = categoryAt(source, 0);
  return (
    readNumbers(
      values.filter((_, category) => category !== first),
      ['.', ','],
    ) !== undefined && column.codes.findLastIndex((_, row) => categoryAt(source, row) === first) === 0
  );
}
