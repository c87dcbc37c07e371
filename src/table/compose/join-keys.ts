import { placeName, UserError } from '../../common/errors';
import {
  flagHint,
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  quotedValues,
  say,
} from '../../common/message';
import { spellingOf } from '../formats/cells';
import type { Frame } from '../frame';
import { lookUpField } from '../names';
import { placeIn } from '../places';
import { asWritten, type StoredColumn } from '../stored-columns';
import { KeyIndex } from './key-index';

/** Each row's key, as a text or as a whole number that stands for its text. Empty is "" or NaN. */
type Keys = string[] | Float64Array;

/** The second file of a join, and its name for messages. */
export interface Joined {
  name: string;
  frame: Frame;
}

/** The key's field in each table, from "applicant" or "applicant=id". */
export function keyFields(table: Frame, { name, frame }: Joined, on?: string): [number, number] {
  const splits = [...(on ?? '').matchAll(/=/g)].map(({ index }) => [
    on!.slice(0, index),
    on!.slice(index + 1),
  ]);
  for (const [own, other] of on === undefined ? [] : [[on, on], ...splits]) {
    const fields: [number, number] = [lookUpField(table, own), lookUpField(frame, other)];
    if (!fields.includes(-1)) return fields;
  }
  const shared = table.names.filter((column) => lookUpField(frame, column) >= 0);
  throw new UserError(
    'no-key',
    on === undefined
      ? `Which column says who is who in ${name}?`
      : say`The table and ${name} do not both have the key ${quotedColumn(on)}.`,
    shared.length > 0
      ? say`Name it${flagHint('on')}. Both have ${quotedColumns(shared)}.`
      : say`Name it in each, with = between${flagHint('on', 'KEY=KEY')}. The table has ${quotedColumns(table.names)}, and ${name} has ${quotedColumns(frame.names)}.`,
    undefined,
    shared.slice(0, 6).map((key) => ({ title: say`Match by ${quotedColumn(key)}`, settings: { on: key } })),
  );
}

/** For each row of the table, the row of the second file that has its key, or −1. An empty key is nobody's. */
export function matchRows(
  own: StoredColumn,
  other: StoredColumn,
  { name, frame }: Joined,
  field: number,
): Int32Array {
  const areNumbers = own.kind === 'numeric' && other.kind === 'numeric' && own.isWhole && other.isWhole;
  const [ownKeys, keys] = areNumbers ? [own.values, other.values] : [textsOf(own), textsOf(other)];
  const index = new KeyIndex(keys);
  for (let row = 0; row < keys.length; row++) {
    const first = keys[row] || keys[row] === 0 ? index.add(keys[row], row) : row;
    if (first === row) continue;
    throw new UserError(
      'repeated-key',
      say`The key ${quotedValue(String(keys[row]))} is also on ${placeName(frame.placeOf(first))}, so this person has two rows.`,
      'Keep one row for each person there, or join on a column that tells them apart.',
      placeIn(name, frame.placeOf(row, field)),
    );
  }
  const matches = new Int32Array(ownKeys.length);
  for (let row = 0; row < matches.length; row++) matches[row] = index.find(ownKeys[row]);
  if (matches.some((row) => row >= 0)) return matches;
  const examples = (some: Keys): Message => quotedValues([...some.slice(0, 2)].map(spellingOf));
  throw new UserError(
    'no-match',
    say`No key of the table, such as ${examples(ownKeys)}, is among those of ${name}, such as ${examples(keys)}.`,
    say`Keys are compared as text, exactly. Check the columns${flagHint('on')}, and that both files write them alike.`,
  );
}

function textsOf(column: StoredColumn): string[] {
  const { spellings, codes } = asWritten(column);
  // Codes are given in order, so where every row has its own, they are the rows' numbers.
  return spellings.length === codes.length ? spellings : Array.from(codes, (code) => spellings[code]);
}
