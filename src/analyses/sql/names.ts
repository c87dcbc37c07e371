import { UserError } from '../../common/errors';
import { flagHint, quotedColumns, say } from '../../common/message';
import type { Frame } from '../../table/frame';
import { DIALECT_NAMES, type SqlDialect } from './syntax';

const POSTGRES_BYTES = 63;
const BIGQUERY_CHARACTERS = 300;
const NOT_IN_BIGQUERY = /[^\p{L}\p{N}\p{Pc}\p{Pd}\p{M}&%=+:'<>#| ]/gu;

/** What a column of this name is called once it is in the database. */
export function storedName(dialect: SqlDialect, name: string): string {
  if (dialect === 'bigquery')
    return [...name.replace(NOT_IN_BIGQUERY, '_')].slice(0, BIGQUERY_CHARACTERS).join('');
  if (dialect !== 'postgres') return name;
  return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(POSTGRES_BYTES)).read);
}

/** A query on one of two names that the database takes for the same could read the wrong column. */
export function rejectClashes(dialect: SqlDialect, names: string[], read: number[]): void {
  const keys = names
    .map((name) => storedName(dialect, name))
    .map((name) => (dialect === 'postgres' ? name : name.toLowerCase()));
  for (const field of read) {
    const same = names.filter((_, other) => keys[other] === keys[field]);
    if (same.length === 1) continue;
    throw new UserError(
      'sql-name',
      say`${DIALECT_NAMES[dialect]} cannot tell the columns ${quotedColumns(same)} apart.`,
      'Give them the names that they have in the database.',
    );
  }
}

export function rejectJoined({ names, ownColumns = Infinity }: Frame, read: number[]): void {
  const joined = read.filter((field) => field >= ownColumns).map((field) => names[field]);
  if (joined.length === 0) return;
  throw new UserError(
    'sql-joined',
    say`A query reads one table, so it cannot read ${quotedColumns(joined, 4)} from the joined file.`,
    say`Join the two tables in a view of the database, and use a sample of that view with no second file${flagHint('join')}.`,
  );
}

export function freeCountName(names: string[]): string {
  const taken = new Set(names.map((name) => name.toLowerCase().replace(NOT_IN_BIGQUERY, '_')));
  let name = 'people';
  for (let suffix = 2; taken.has(name); suffix++) name = `people_${suffix}`;
  return name;
}
