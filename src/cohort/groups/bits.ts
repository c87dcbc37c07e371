import type { UnaryEncoding } from '../../collect/designs';
import { type Place, UserError } from '../../common/errors';
import { flagHint, type Message, quotedColumn, quotedValue, say } from '../../common/message';
import { namesOf, percent } from '../../common/words';
import { type Declaration, designOf } from '../../options/declaration';
import type { Column } from '../../roles/column';
import { mechanismOf } from '../../roles/designs';
import { truthOf } from '../../roles/vocabulary';
import { bitWeight } from '../../stats/channels/designs';
import { categoryAt } from '../../table/values/categories';
import type { People } from '../people/people';
import type { GroupPart } from './crossing';
import { declaredNames } from './reports';

/** Unary encoding in one column, as strings such as 0100. */
export function readBitStrings(source: Column, declaration: Declaration, people: People): GroupPart {
  const column = source.values();
  if (!declaration.categories || declaration.categories.length < 2) {
    throw new UserError(
      'bad-categories',
      say`Nothing says what the bits in ${quotedColumn(column.name)} stand for.`,
      say`List the categories, in the order of the bits${flagHint('categories')}.`,
      source.placeOf(),
    );
  }
  const names = declaredNames(declaration.categories, column.keyOf);
  // As numbers, which is how spreadsheets save them too, the strings have lost their leading zeros.
  const strings = column.values.map(
    (value) => value && value.replace(/^'/, '').padStart(column.numbers ? names.length : 0, '0'),
  );
  const isSound = strings.map(
    (text) => text === '' || (text.length === names.length && /^[01]+$/.test(text)),
  );
  return spreadBits(names, declaration, people, (row, group) => {
    const category = categoryAt(column, row);
    if (isSound[category]) return strings[category] === '' ? undefined : Number(strings[category][group]);
    throw badBits(
      say`${quotedValue(column.values[category])} in ${quotedColumn(column.name)} is not ${names.length} bits.`,
      source.placeOf(row),
    );
  });
}

/** Unary encoding with a column for each bit. The groups are named after the columns. */
export function readBitColumns(sources: Column[], declaration: Declaration, people: People): GroupPart {
  const columns = sources.map((source) => source.values());
  if (designOf(declaration) !== 'unary') {
    throw new UserError(
      'bad-design',
      'The bits are named, but not how they were set.',
      say`Give the chance that a person’s own bit is set${flagHint('ownBit')}, and that another is${flagHint('otherBit')}.`,
    );
  }
  const bits = columns.map(({ values }) => values.map(truthOf));
  const isBlank = (row: number): boolean =>
    columns.every((column) => column.values[categoryAt(column, row)] === '');
  const names = namesOf(columns);
  return spreadBits(names, declaration, people, (row, group) => {
    const column = columns[group];
    const bit = bits[group][categoryAt(column, row)];
    if (bit !== undefined) return Number(bit);
    if (isBlank(row)) return undefined;
    throw badBits(
      say`${quotedValue(column.values[categoryAt(column, row)])} in ${quotedColumn(column.name)} is not 0 or 1.`,
      sources[group].placeOf(row),
    );
  });
}

function spreadBits(
  names: string[],
  declaration: Declaration,
  { rows, counts, persons }: People,
  bitOf: (row: number, group: number) => number | undefined,
): GroupPart {
  const response = mechanismOf(declaration, names) as UnaryEncoding;
  const width = names.length;
  const [shares, first] = [new Float64Array(rows.length * width), new Uint16Array(rows.length)];
  // A person's rows may share one draw, so only the first is evidence.
  const isSeen = new Uint8Array(persons?.count ?? 0);
  let [reporters, bitsSet] = [0, 0];
  for (let at = 0; at < rows.length; at++) {
    let set = 0;
    for (let group = 0; group < width; group++) {
      const bit = bitOf(rows[at], group);
      if (bit === undefined) first[at] = width;
      else shares[at * width + group] = bitWeight(response, bit);
      set += bit ?? 0;
    }
    if (first[at] === width || (persons && isSeen[persons.codes[at]])) continue;
    if (persons) isSeen[persons.codes[at]] = 1;
    reporters += counts?.[at] ?? 1;
    bitsSet += set * (counts?.[at] ?? 1);
  }
  rejectUnfitChances(response, reporters, bitsSet);
  return { names, reports: { first, width, shares }, response, notices: [] };
}

/** An honest table is refused less often than this. */
const FALSE_ALARM = 1e-6;
/** Chances are often typed to two decimals. */
const ROUNDING = 0.005;

/**
 * Whatever their category, a person's bits are one coin with the own bit's chance and k − 1 with the other's. So
 * Bernstein's inequality bounds how far the number that are set can stray, in a sample of any size.
 */
function rejectUnfitChances(
  { categories, ownBit, otherBit }: UnaryEncoding,
  people: number,
  set: number,
): void {
  const expected = people * (ownBit + (categories - 1) * otherBit);
  const variance = people * (ownBit * (1 - ownBit) + (categories - 1) * otherBit * (1 - otherBit));
  const slack = people * categories * ROUNDING;
  const excess = Math.abs(set - expected) - slack;
  if (excess <= 0 || 2 * Math.exp(-(excess ** 2) / (2 * (variance + slack + excess / 3))) > FALSE_ALARM)
    return;
  const total = (set / people - categories * otherBit) / (ownBit - otherBit);
  throw new UserError(
    'unfit-bits',
    `With these chances, the groups’ estimated shares add up to ${percent(total, 0)}, too far from 100% for chance.`,
    say`Check the chance that a person’s own bit is set${flagHint('ownBit')} and that another is${flagHint('otherBit')}, and that every category has its bit.`,
  );
}

function badBits(message: Message, place: Place): UserError {
  const remedy = 'Give one bit for each category, or none at all if the person did not report.';
  return new UserError('bad-bits', message, remedy, place);
}
