// A PostgreSQL database refuses a whole query for one character that its encoding lacks. So there, text is matched
// against such characters as its UTF-8 bytes, each written in ASCII as \342 and the like.
import type { SqlDialect } from './syntax';
import { quoteText } from './quoting';

/** What `String.prototype.trim` takes off, and so what the CSV reader does. */
const SPACES =
  ' \t\n\v\f\r\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF';

const asBytes = (text: string): string => `ENCODE(CONVERT_TO(${text}, 'UTF8'), 'escape')`;

/** What `asBytes` makes of a value. */
const bytesOf = (value: string): string =>
  Array.from(new TextEncoder().encode(value.replaceAll('\\', '\\\\')), (byte) =>
    byte < 128 ? String.fromCharCode(byte) : `\\${byte.toString(8)}`,
  ).join('');

/** What `trimmed` takes off. It is long, so a query holds it once. */
export function spaces(dialect: SqlDialect): string {
  if (dialect !== 'postgres') return quoteText(dialect, SPACES);
  const run = `(?:${[...SPACES].map(bytesOf).join('|').replaceAll('\\', '\\\\')})+`;
  return quoteText(dialect, `^${run}|${run}$`);
}

export function trimmed(dialect: SqlDialect, text: string, spaces: string): string {
  if (dialect !== 'postgres') return `${dialect === 'spark' ? 'BTRIM' : 'TRIM'}(${text}, ${spaces})`;
  // CONVERT_FROM gives the collation C, in which LOWER knows only ASCII.
  return `CONVERT_FROM(DECODE(REGEXP_REPLACE(${asBytes(text)}, ${spaces}, '', 'g'), 'escape'), 'UTF8') COLLATE "default"`;
}

/** Each character of `from` as the ASCII one at its place in `to`. The result is fit only to be matched with ASCII. */
export function inAscii(dialect: SqlDialect, text: string, from: string, to: string): string {
  const literal = (value: string): string => quoteText(dialect, value);
  if (dialect !== 'postgres') return `TRANSLATE(${text}, ${literal(from)}, ${literal(to)})`;
  return [...from].reduce(
    (inner, character, at) => `REPLACE(${inner}, ${literal(bytesOf(character))}, ${literal(to[at])})`,
    asBytes(text),
  );
}

export function isAmong(dialect: SqlDialect, text: string, values: string[]): string {
  const byBytes = dialect === 'postgres' && values.some((value) => /\P{ASCII}/u.test(value));
  const literals = [...new Set(values)].map((value) => quoteText(dialect, byBytes ? bytesOf(value) : value));
  return `${byBytes ? asBytes(text) : text} IN (${literals.join(', ')})`;
}
