import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { headcount, plural } from '../../common/words';
import type { Roles } from '../../roles/roles';
import { categoryAt } from '../../table/values/categories';

/** Which rows are one person. */
export interface Persons {
  column: string;
  /** Each row's person, from 0 up to `count`. */
  codes: Uint32Array;
  count: number;
}

/** With persons, a count is 1, or 0 for a row that takes no part. */
export interface Counting {
  counts?: Float64Array;
  persons?: Persons;
}

/** Nothing, where nobody has two of these rows. A blank is a person of their own. */
export function readPersons(
  { person, count: counted, sums }: Pick<Roles, 'person' | 'count' | 'sums'>,
  rows: Uint32Array,
): Persons | undefined {
  if (!person) return undefined;
  if (counted ?? sums) {
    const several = counted
      ? say`${quotedColumn(counted.name)} counts the people in each row`
      : 'this is a table of sums';
    throw new UserError(
      'person-with-count',
      say`${quotedColumn(person.name)} says which one person a row is of, but ${several}.`,
      say`Use the rows as they were before they were counted, or say that no column is the person${flagHint('person', '""')}.`,
      person.placeOf(),
    );
  }
  const column = person.values();
  const blank = column.values.indexOf('');
  const known = new Int32Array(column.values.length).fill(-1);
  let count = 0;
  const codes = rows.map((row) => {
    const category = categoryAt(column, row);
    if (category === blank || known[category] < 0) known[category] = count++;
    return known[category];
  });
  return count < rows.length ? { column: person.name, codes, count } : undefined;
}

export function personNotices(persons?: Persons): Notice[] {
  if (!persons) return [];
  const message = say`${plural(persons.codes.length, 'row')} are of ${headcount(persons.count)}, by ${quotedColumn(persons.column)}.`;
  return [{ code: 'several-rows', message }];
}

/** How many different people take part, or have a row that passes a test. */
export function headcountOf(
  { rows, counts, persons }: Counting & { rows: ArrayLike<number> },
  holds: (at: number) => boolean = () => true,
): number {
  const isSeen = new Uint8Array(persons?.count ?? 0);
  let people = 0;
  for (let at = 0; at < rows.length; at++) {
    const count = counts ? counts[at] : 1;
    if (count === 0 || !holds(at) || (persons && isSeen[persons.codes[at]])) continue;
    if (persons) isSeen[persons.codes[at]] = 1;
    people += count;
  }
  return people;
}
