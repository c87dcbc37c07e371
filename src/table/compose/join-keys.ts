import { type Answer, placeName, toProblem, UserError } from '../../common/errors';
import {
  flagHint,
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  quotedValues,
  say,
} from '../../common/message';
import type { Notice } from '../../common/notice';
import { spellingOf } from '../formats/cells';
import type { Frame } from '../frame';
import { lookUpField } from '../names';
import { placeIn, within } from '../places';
import { asWritten, type Categorical, type StoredColumn } from '../stored-columns';
import { isPlaceholder, WHOLE } from '../values/numbers';
import { KeyIndex } from './key-index';

/** Each row's key, as a text or as a whole number that stands for its text. Empty is "" or NaN. */
type Keys = string[] | Float64Array;

/** The second file of a join, and its name for messages. */
export interface Joined {
  name: string;
  frame: Frame;
  /** What was guessed in opening it. */
  notices?: Notice[];
}

type Named = Pick<Frame, 'names'>;

/** Runs work on the second file. An answer that sets how the table is read would not reach that file, and would harm the table. */
export async function inJoined<Value>(name: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await within(name, work);
  } catch (error) {
    if (!(error instanceof UserError && error.answers)) throw error;
    const { code, message, remedy, place, answers } = toProblem(error);
    const kept = answers!.flatMap(({ title, settings }): Answer[] => {
      if ('sheet' in settings) return [{ title, settings: { joinSheet: settings.sheet } }];
      return 'skipBadRows' in settings ? [{ title, settings }] : [];
    });
    throw new UserError(code, message, remedy, place, kept.length > 0 ? kept : undefined);
  }
}

/** The key's name in each table, from "applicant" or "applicant=id". A name may hold "=", so each cut is tried. */
export function keyNames(table: Named, other: Named, on: string): string[] {
  const cuts = [...on.matchAll(/=/g)].map(({ index }) => [on.slice(0, index), on.slice(index + 1)]);
  const found = ([own, theirs]: string[]): number =>
    Number(lookUpField(table, own) >= 0) + Number(lookUpField(other, theirs) >= 0);
  return [[on, on], ...cuts].reduce((best, cut) => (found(cut) > found(best) ? cut : best));
}

const fieldsOf = (table: Named, other: Named, on: string): number[] =>
  keyNames(table, other, on).map((name, side) => lookUpField([table, other][side], name));

const sharedNames = (table: Named, other: Named): string[] =>
  table.names.filter((column) => lookUpField(other, column) >= 0);

/** Whether both have the key, or with none given, any column that might be it. */
export const canJoin = (table: Named, other: Named, on?: string): boolean =>
  on === undefined ? sharedNames(table, other).length > 0 : !fieldsOf(table, other, on).includes(-1);

/** The key's field in each table. */
export function keyFields(table: Frame, { name, frame }: Joined, on?: string): number[] {
  if (on !== undefined && canJoin(table, frame, on)) return fieldsOf(table, frame, on);
  const shared = sharedNames(table, frame);
  const lacking = on === undefined ? -1 : fieldsOf(table, frame, on).indexOf(-1);
  throw new UserError(
    'no-key',
    on === undefined
      ? `Which column says who is who in ${name}?`
      : say`${lacking === 0 ? 'The table' : name} has no column ${quotedColumn(keyNames(table, frame, on)[lacking])} to match by.`,
    shared.length > 0
      ? say`Name it${flagHint('on')}. Both have ${quotedColumns(shared)}.`
      : say`Choose the key in each file${flagHint('on', 'KEY=KEY')}. The table has ${quotedColumns(table.names)}, and ${name} has ${quotedColumns(frame.names)}.`,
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
  rejectRounded(own, 'the table');
  rejectRounded(other, name);
  const areNumbers = own.kind === 'numeric' && other.kind === 'numeric' && own.isWhole && other.isWhole;
  const [ownKeys, keys] = areNumbers ? [own.values, other.values] : textsOf([own, other].map(asWritten));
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
    say`Keys are compared as text, except that 1.0 is 1. Check the columns${flagHint('on')}, and that both files write them alike.`,
  );
}

const AS_FLOAT = /^(0|-?[1-9]\d*)\.0+$/;
const WITH_EXPONENT = /^-?\d(\.\d+)?e\+\d\d$/i;

/** pandas writes 1 as 1.0 in a column that has a blank. A file that has both means two keys by them. */
function textsOf(columns: Categorical[]): string[][] {
  const written = columns.map(({ spellings }) => spellings);
  const whole = written.map((texts) => (texts.some((text) => AS_FLOAT.test(text)) ? asWhole(texts) : texts));
  const texts = whole.includes(undefined) ? written : (whole as string[][]);
  // Codes are given in order, so where every row has its own, they are the rows' numbers.
  return columns.map(({ codes }, at) =>
    texts[at].length === codes.length ? texts[at] : Array.from(codes, (code) => texts[at][code]),
  );
}

function asWhole(texts: string[]): string[] | undefined {
  const whole = texts.map((text) => text.replace(AS_FLOAT, '$1'));
  const areWhole = whole.every((text) => WHOLE.test(text) || isPlaceholder(text));
  return areWhole && new Set(whole).size === new Set(texts).size ? whole : undefined;
}

/** A long id that has been through a float may now be someone else's. */
function rejectRounded(column: StoredColumn, file: string): void {
  const isLong = (number: number): boolean => Math.abs(number) > Number.MAX_SAFE_INTEGER;
  const isRounded = (text: string): boolean =>
    WITH_EXPONENT.test(text) || (text.length > 17 && AS_FLOAT.test(text) && isLong(Number(text)));
  const key = column.kind === 'numeric' ? column.values.find(isLong) : column.spellings.find(isRounded);
  if (key === undefined) return;
  throw new UserError(
    'rounded-key',
    say`The key ${quotedValue(String(key))} in ${file} was saved as a floating-point number, which may have lost its last digits.`,
    'Export that file again with its keys as text. In pandas, read them with dtype=str.',
  );
}
