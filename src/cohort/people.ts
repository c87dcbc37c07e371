import { placeName, UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedValue, say } from '../common/message';
import type { Notice } from '../common/notice';
import { headcount } from '../common/words';
import { type Categories, categoryAt, firstPlaceOf } from '../data/categories';
import { type Columns, loadColumns } from '../data/columns';
import type { Frame } from '../data/frame';
import { optionalField } from '../data/names';
import { canonicalNumber } from '../data/numbers';
import { allocateCodes, type Variable } from '../data/variable';
import type { TableInput } from './input';

/** What fewer people than this share could identify them. */
export const CROWD = 5;

/** As our own queries, SQL, pandas and R name a column of counts. */
const COUNT_NAME = /^(people(_\d+)?|count(\(\*\)|_star\(\))?|n|freq)$/i;

/** The rows that take part in a job. */
export interface People {
  /** Their positions in the table. */
  rows: Uint32Array;
  /** How many people each stands for, where there is a count column. */
  counts?: Float64Array;
  total: number;
  notices: Notice[];
}

/** The rows that stand for anyone, and that have a value in each required field. A field must have been loaded. */
export function selectPeople(
  frame: Frame,
  columns: Columns,
  countField?: number,
  required: { prediction?: number; label?: number } = {},
): People {
  const count = countField === undefined ? undefined : columns.categories(countField);
  const perCategory = count && readCounts(frame, count);
  const checks = Object.entries(required).flatMap(([role, field]) => {
    const isEmpty = emptyTest(columns, field);
    return isEmpty ? [{ role, field, isEmpty, people: 0, first: -1 }] : [];
  });
  const rows = new Uint32Array(frame.rows);
  const counts = perCategory && new Float64Array(frame.rows);
  let kept = 0;
  let total = 0;
  nextRow: for (let row = 0; row < rows.length; row++) {
    const people = perCategory ? perCategory[categoryAt(count, row)] : 1;
    if (people === 0) continue;
    for (let at = 0; at < checks.length; at++) {
      const check = checks[at];
      if (!check.isEmpty(row)) continue;
      check.people += people;
      if (check.first < 0) check.first = row;
      continue nextRow;
    }
    if (counts) counts[kept] = people;
    rows[kept++] = row;
    total += people;
  }

  if (total > Number.MAX_SAFE_INTEGER) {
    throw new UserError(
      'bad-count',
      'The counts add up to more than 2^53 people.',
      'Check the count column.',
    );
  }
  const notices: Notice[] = checks
    .filter(({ people }) => people > 0)
    .map(({ role, field, people, first }) => ({
      code: `empty-${role}`,
      message: say`Left out ${headcount(people)} with an empty ${role} (${quotedColumn(frame.names[field])}), the first on ${placeName(frame.placeOf(first))}.`,
    }));
  if (kept === 0) {
    const cause = notices[0]?.message ?? 'Every count is zero.';
    throw new UserError(
      'no-rows',
      say`No row is left. ${cause}`,
      'Fill in those values, or choose another column.',
    );
  }
  if (!count) notices.push(...uncountedNotices(frame, Object.values(required)));
  return { rows: rows.subarray(0, kept), counts: counts?.subarray(0, kept), total, notices };
}

/** Such a name may as well be a trait's, so it is never taken for the count unasked. */
function uncountedNotices({ names }: Frame, taken: number[]): Notice[] {
  const count = names.findLast((name, field) => COUNT_NAME.test(name) && !taken.includes(field));
  if (count === undefined) return [];
  const message = say`Each row is counted as one person. If ${quotedColumn(count)} says how many people a row stands for, this result is wrong until you name it as the count${flagHint('count')}.`;
  return [
    {
      code: 'count-unused',
      message,
      answers: [{ title: 'Count people by that column', settings: { count } }],
    },
  ];
}

/** Nothing, where no row is empty. */
function emptyTest(columns: Columns, field: number): ((row: number) => boolean) | undefined {
  const numbers = columns.numbers(field);
  if (numbers) return numbers.includes(NaN) ? (row) => Number.isNaN(numbers[row]) : undefined;
  const column = columns.categories(field);
  const blank = column.values.indexOf('');
  return blank < 0 ? undefined : (row) => categoryAt(column, row) === blank;
}

/** Loads these fields and the count, and takes every row that stands for anyone. */
export async function readEveryone(
  input: TableInput,
  fields: Iterable<number>,
): Promise<{ people: People; columns: Columns; count?: number }> {
  const count = optionalField(input.frame, input.settings, 'count');
  const columns = await loadColumns(input, [...fields, count]);
  return { people: selectPeople(input.frame, columns, count), columns, count };
}

/** The number of people that each category of the count column stands for. */
function readCounts(frame: Frame, count: Categories): number[] {
  return count.values.map((value, category) => {
    const people = count.numbers?.[category] ?? Number(canonicalNumber(value, '.'));
    if (Number.isSafeInteger(people) && people >= 0) return people;
    throw new UserError(
      'bad-count',
      say`The count in ${quotedColumn(count.name)} is ${value ? quotedValue(value) : 'empty'}, which is not a number of people.`,
      'Use whole numbers from 0 up. Survey weights are not counts.',
      firstPlaceOf(frame, count, category),
    );
  });
}

/** A column of the rows that take part. */
export interface Attribute extends Variable {
  field: number;
  /** In a column of numbers, each category's number; NaN for a blank or a placeholder. */
  numbers?: Float64Array;
}

export function attributeOf(source: Categories, { rows }: Pick<People, 'rows'>): Attribute {
  const { name, field, column, values, categoryOf, numbers } = source;
  if (rows.length === column.codes.length && values.length === column.spellings.length) {
    return { name, field, categories: values, codes: column.codes, numbers };
  }
  const codes = allocateCodes(rows.length, values.length);
  const renumbered = new Int32Array(values.length).fill(-1);
  const held: number[] = [];
  for (let at = 0; at < rows.length; at++) {
    const category = categoryOf[column.codes[rows[at]]];
    if (renumbered[category] < 0) renumbered[category] = held.push(category) - 1;
    codes[at] = renumbered[category];
  }
  return {
    name,
    field,
    categories: held.map((category) => values[category]),
    codes,
    numbers: numbers && Float64Array.from(held, (category) => numbers[category]),
  };
}

/** How many people hold each category. */
export function peopleByCategory({ categories, codes }: Variable, counts?: Float64Array): Float64Array {
  const people = new Float64Array(categories.length);
  for (let row = 0; row < codes.length; row++) people[codes[row]] += counts ? counts[row] : 1;
  return people;
}

/** Whether, among 20 people or more, over 90% have a value of their own. */
export function isIdentifier(
  variable: Variable,
  { counts, total }: Pick<People, 'counts' | 'total'>,
): boolean {
  if (total < 20 || variable.categories.length * 10 <= total * 9) return false;
  return peopleByCategory(variable, counts).filter((people) => people === 1).length * 10 > total * 9;
}
