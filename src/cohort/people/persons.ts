import { cached } from '../../common/cache';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { headcount, plural } from '../../common/words';
import type { Roles } from '../../roles/roles';
import { type RowsByPerson, rowsByPerson } from '../../stats/persons';
import { categoryAt } from '../../table/values/categories';
import { peopleByCategory, type Variable } from '../../table/values/variable';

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

/** The rows that take part, person by person. `counts` are parallel to `rows`, which are all of them if not given. */
export function byPerson({ codes }: Persons, counts?: Float64Array, rows?: Uint32Array): RowsByPerson {
  const sort = (some: Uint32Array): RowsByPerson =>
    rowsByPerson(counts ? some.filter((_, at) => counts[at] > 0) : some, codes);
  return rows
    ? sort(rows)
    : cached(counts ?? codes, 'rows by person', '', () => sort(codes.map((_, row) => row)));
}

/** The persons of some rows, for arrays that hold those rows alone. */
export function personsAt(persons: Persons | undefined, rows: Uint32Array): Persons | undefined {
  if (!persons) return undefined;
  const renumbered = new Map<number, number>();
  const codes = rows.map((row) => {
    const person = persons.codes[row];
    if (!renumbered.has(person)) renumbered.set(person, renumbered.size);
    return renumbered.get(person)!;
  });
  return { column: persons.column, codes, count: renumbered.size };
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

/** How many different people hold each category, among these rows or among all. */
export function headcountByCategory(
  variable: Variable,
  { counts, persons }: Counting,
  some?: Uint32Array,
): Float64Array {
  const { categories, codes } = variable;
  if (!persons && !some) return peopleByCategory(variable, counts);
  const people = new Float64Array(categories.length);
  if (!persons) {
    for (let at = 0; at < some!.length; at++) people[codes[some![at]]] += counts ? counts[at] : 1;
    return people;
  }
  const { rows, starts } = byPerson(persons, counts, some);
  const lastPerson = new Uint32Array(categories.length);
  for (let person = 1; person < starts.length; person++) {
    for (let at = starts[person - 1]; at < starts[person]; at++) {
      if (lastPerson[codes[rows[at]]] !== person) people[codes[rows[at]]]++;
      lastPerson[codes[rows[at]]] = person;
    }
  }
  return people;
}

/** A row's report, drawn once for each person and true value: the mean of many draws would give the value away. */
export function oncePerPerson<Report>(
  persons: Persons | undefined,
  truths: ArrayLike<number>,
  draw: (row: number) => Report,
): (row: number) => Report {
  if (!persons) return draw;
  const drawn = new Map<number, Report>();
  return (row) => {
    const key = truths[row] * persons.count + persons.codes[row];
    if (!drawn.has(key)) drawn.set(key, draw(row));
    return drawn.get(key)!;
  };
}
