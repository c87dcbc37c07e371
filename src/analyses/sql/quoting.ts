import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { quoted } from '../../common/words';
import { DIALECT_NAMES, type SqlDialect } from './syntax';

/** Controls, and spaces other than the plain one: editors and clipboards do not leave these alone. */
const INVISIBLE = /[\p{Cc}\uFEFF\u202A-\u202E\u2066-\u2069]|[^\S ]/gu;

const escapeCode = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const backslashed = (text: string, special: RegExp): string =>
  text.replace(special, '\\$&').replace(INVISIBLE, escapeCode);

/** Text in which each character of a kind is spelt by a function. */
function inPieces(
  text: string,
  kind: RegExp,
  spell: (character: string) => string,
  quote: (piece: string) => string,
): string {
  const pieces = text
    .split(new RegExp(`(${kind.source})`, 'u'))
    .flatMap((piece, at) => (at % 2 === 1 ? [spell(piece)] : piece ? [quote(piece)] : []));
  return pieces.length > 1 ? `(${pieces.join(' || ')})` : (pieces[0] ?? "''");
}

export function quoteText(dialect: SqlDialect, text: string): string {
  const doubled = (piece: string): string => `'${piece.replaceAll("'", "''")}'`;
  switch (dialect) {
    case 'duckdb':
      return inPieces(text, INVISIBLE, (character) => `chr(${character.charCodeAt(0)})`, doubled);
    case 'postgres':
      return inPieces(
        text,
        // A database in SQL_ASCII takes no \u escape past ASCII.
        new RegExp(`(?!\\p{ASCII})(?:${INVISIBLE.source})`, 'u'),
        (character) => `CONVERT_FROM(DECODE('${Buffer.from(character).toString('hex')}', 'hex'), 'UTF8')`,
        (piece) => {
          // An E string means the same whatever standard_conforming_strings is.
          const escaped = backslashed(piece, /\\/g);
          return (escaped === piece ? '' : 'E') + doubled(escaped);
        },
      );
    case 'spark':
      // Spark fills in ${…} before it parses, even between quotes.
      return `'${backslashed(text, /['\\]/g).replaceAll('$', escapeCode)}'`;
    case 'bigquery':
      return `'${backslashed(text, /['\\]/g)}'`;
  }
}

export function quoteName(dialect: SqlDialect, name: string): string {
  // Only BigQuery has escapes for names. Elsewhere such a character would reach the terminal as it is.
  const isRaw = dialect !== 'bigquery' && /[^\P{Cc}\t\n\r]|[\u202A-\u202E\u2066-\u2069]/u.test(name);
  if (isRaw || name.includes('\0') || (dialect === 'spark' && name.includes('${'))) {
    throw new UserError(
      'sql-name',
      say`The name ${quotedColumn(name)} cannot be written safely for ${DIALECT_NAMES[dialect]}.`,
      'Rename it, both here and in the database.',
    );
  }
  if (dialect === 'bigquery') return `\`${backslashed(name, /[`\\]/g)}\``;
  const mark = dialect === 'spark' ? '`' : '"';
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

/** Dots separate the parts. A part that holds a dot is written in double quotes or backticks. */
export function quoteTable(dialect: SqlDialect, table: string): string {
  const parts = [...`${table.trim()}.`.matchAll(/"((?:[^"]|"")*)"\.|`((?:[^`]|``)*)`\.|([^.]*)\./gy)].map(
    ([, inQuotes, inTicks, bare]) =>
      inQuotes?.replaceAll('""', '"') ?? inTicks?.replaceAll('``', '`') ?? bare,
  );
  if (parts.includes('')) {
    throw new UserError(
      'sql-table',
      `${quoted(table)} is not the name of a table.`,
      say`Give one such as loans or analytics.loans${flagHint('table')}.`,
    );
  }
  return parts.map((part) => quoteName(dialect, part)).join('.');
}

/** An exponent makes it a double in every dialect, where a long decimal could be rounded another way. */
export function numberLiteral(value: number): string {
  return Number.isSafeInteger(value) ? String(value) : value.toExponential();
}
