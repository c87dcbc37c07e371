import type { Notice } from '../common/notice';
import { quoted } from '../common/words';
import type { Categories } from './categories';
import type { Layout } from './layout';
import { canonicalNumber } from './numbers';
import { NO_HEADER_REMEDY } from './read-errors';

/** What the user should know about how these columns were read. */
export function readingNotices(layout: Layout, columns: Categories[]): Notice[] {
  const notices = columns.flatMap((column) => column.notices);
  if (layout.title !== undefined) {
    notices.unshift({
      code: 'title-skipped',
      message: `The table starts on line ${layout.headerLine}; ${quoted(layout.title)} above it is taken for a title.`,
    });
  }
  if (looksHeaderless(layout, columns)) {
    notices.unshift({
      code: 'no-header',
      message: `Line ${layout.headerLine} is used as the header, but looks like data. ${NO_HEADER_REMEDY}`,
    });
  }
  return notices;
}

/** Most names would pass for values of their own column. */
function looksHeaderless({ hasHeader, names }: Layout, columns: Categories[]): boolean {
  const isNumbering = names.every((name, field) => name === String(field));
  if (!hasHeader || isNumbering) return false;
  const valueLike = columns.filter(({ name, values, numbers }) =>
    numbers
      ? (canonicalNumber(name, '.') ?? canonicalNumber(name, ',')) !== undefined
      : values.includes(name),
  );
  return valueLike.length * 2 > columns.length;
}
