import { cached } from '../../common/cache';
import { type RowsByPerson, rowsByPerson } from '../../stats/persons';
import { peopleByCategory, type Variable } from '../../table/values/variable';
import type { Counting, Persons } from './persons';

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
