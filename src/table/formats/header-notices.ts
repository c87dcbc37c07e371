import { flagHint, quotedValue, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { plural } from '../../common/words';
import type { Categories } from '../values/categories';
import { type Header, NO_HEADER_REMEDY } from './header';
import { isNumber } from '../values/numbers';

/** What may be wrong with the lines taken for the header, judged by these columns. */
export function headerNotices(
  header: Header,
  columns: Categories[],
  numeric: number,
  unit: 'line' | 'row' = 'line',
): Notice[] {
  const { title, headerLine, skipped } = header;
  const likeData = say`${unit === 'line' ? 'Line' : 'Row'} ${headerLine} is used as the header, but looks like data. ${NO_HEADER_REMEDY}`;
  const titled =
    title !== undefined &&
    say`The table starts on ${unit} ${headerLine}; ${quotedValue(title)} above it is taken for a title. If it is not, name the header’s ${unit}${flagHint('headerRow')}.`;
  return [
    ...noticeIf(looksHeaderless(header, columns, numeric), 'no-header', likeData),
    ...(titled ? [{ code: 'title-skipped', message: titled }] : []),
    ...(skipped ? [skippedNotice(skipped, unit)] : []),
  ];
}

function skippedNotice({ rows, first, isGuess }: NonNullable<Header['skipped']>, unit: string): Notice {
  const what = say`Skipped ${plural(rows, 'row')} under the header, starting with ${quotedValue(first)}`;
  const message = isGuess
    ? say`${what}, as more names, questions or units. If they are people, skip none${flagHint('skipRows', '0')}.`
    : say`${what}. To skip ${unit}s above it, name the header’s ${unit}${flagHint('headerRow')}.`;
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
