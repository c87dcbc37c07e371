import { type Place, UserError } from '../../common/errors';
import { flagHint, type Message, quotedColumn, quotedValue, say } from '../../common/message';
import { namesOf } from '../../common/words';
import { type Declaration, designOf } from '../../options/declaration';
import type { Column } from '../../roles/column';
import { mechanismOf } from '../../roles/designs';
import { truthOf } from '../../roles/vocabulary';
import { bitWeight } from '../../stats/channels/designs';
import type { UnaryEncoding } from '../../stats/channels/mechanism';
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
  { rows }: People,
  bitOf: (row: number, group: number) => number | undefined,
): GroupPart {
  const response = mechanismOf(declaration, names) as UnaryEncoding;
  const width = names.length;
  const [shares, first] = [new Float64Array(rows.length * width), new Uint16Array(rows.length)];
  for (let at = 0; at < rows.length; at++) {
    for (let group = 0; group < width; group++) {
      const bit = bitOf(rows[at], group);
      if (bit === undefined) first[at] = width;
      else shares[at * width + group] = bitWeight(response, bit);
    }
  }
  return { names, reports: { first, width, shares }, response, notices: [] };
}

function badBits(message: Message, place: Place): UserError {
  const remedy = 'Give one bit for each category, or none at all if the person did not report.';
  return new UserError('bad-bits', message, remedy, place);
}
