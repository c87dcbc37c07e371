import { placeName, UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValue, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { headcount, plural } from '../../common/words';
import type { Column } from '../../roles/column';
import { questionAbout } from '../../roles/questions';
import type { Roles } from '../../roles/roles';
import type { Frame } from '../../table/frame';
import { categoryAt } from '../../table/values/categories';
import { rejectDoubt } from '../../table/values/number-columns';
import { canonicalNumber, numberIn } from '../../table/values/numbers';
import { personNotices, type Persons, readPersons } from './persons';

/** The rows that take part in a job. */
export interface People {
  /** Their positions in the table. */
  rows: Uint32Array;
  /** How many people each stands for, where there is a count column. */
  counts?: Float64Array;
  /** Where anyone has several rows. */
  persons?: Persons;
  /** The sum of the counts, or the number of rows. `headcountOf` counts a person with several rows once. */
  total: number;
  /** How many are left out for want of a decision. Beside a second model: those whom just one of the two decided. */
  undecided?: number;
  notices: Notice[];
}

/** The rows that stand for anyone, and that have a value in the column of each required role. */
export function selectPeople(
  frame: Frame,
  roles: Pick<Roles, 'count' | 'person' | 'sums' | 'questions' | 'unmatched'>,
  required: Record<string, Column | undefined> = {},
  isAmong?: (row: number) => boolean,
): People {
  const count = roles.count?.values();
  const perCategory = roles.count && readCounts(roles.count);
  const checks = Object.entries(required).flatMap(([role, column]) => {
    const isEmpty = column && emptyTest(column, role);
    return isEmpty ? [{ role, name: column.name, isEmpty, people: 0, first: -1 }] : [];
  });
  const rows = new Uint32Array(frame.rows);
  const counts = perCategory && new Float64Array(frame.rows);
  let kept = count || isAmong || checks.length > 0 ? 0 : numberAll(rows);
  let total = kept;
  nextRow: for (let row = kept; row < rows.length; row++) {
    const people = perCategory ? perCategory[categoryAt(count!, row)] : 1;
    if (people === 0 || (isAmong && !isAmong(row))) continue;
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
    .map(({ role, name, people, first }) => ({
      code: `empty-${role}`,
      message: say`Left out ${roles.person ? plural(people, 'row') : headcount(people)} with an empty ${role} (${quotedColumn(name)}), the first on ${placeName(frame.placeOf(first))}.`,
    }));
  if (kept === 0) {
    const cause = notices[0]?.message ?? 'Every count is zero.';
    throw new UserError(
      'no-rows',
      say`No row is left. ${cause}`,
      'Fill in those values, or choose another column.',
    );
  }
  const persons = readPersons(roles, rows.subarray(0, kept));
  notices.push(...roles.unmatched, ...rowNotices(roles), ...personNotices(persons));
  return { rows: rows.subarray(0, kept), counts: counts?.subarray(0, kept), persons, total, notices };
}

function numberAll(rows: Uint32Array): number {
  const { length } = rows;
  for (let row = 0; row < length; row++) rows[row] = row;
  return length;
}

/** For the jobs that put no question above their result. */
function rowNotices(roles: Pick<Roles, 'questions'>): Notice[] {
  return (['count', 'person'] as const).flatMap((about) => {
    const { text, answers } = questionAbout(roles, about) ?? {};
    return text
      ? [
          {
            code: `${about}-unused`,
            message: say`${text} This result depends on it, so say${flagHint(about)}.`,
            answers,
          },
        ]
      : [];
  });
}

/** Nothing, where no row is empty. */
function emptyTest(source: Column, role: string): ((row: number) => boolean) | undefined {
  const numbers = source.numbers();
  if (numbers) return numbers.includes(NaN) ? (row) => Number.isNaN(numbers[row]) : undefined;
  const isOutcome = role === 'label' || (role === 'prediction' && source.facts.threshold === undefined);
  const column = isOutcome ? source.outcomes() : source.values();
  const blank = column.values.indexOf('');
  return blank < 0 ? undefined : (row) => categoryAt(column, row) === blank;
}

/** The number of people that each category of the count column stands for. */
function readCounts(column: Column): number[] {
  const count = column.values();
  rejectDoubt(count);
  return count.values.map((value, category) => {
    const people = count.numbers?.[category] ?? Number(canonicalNumber(value, '.'));
    if (Number.isSafeInteger(people) && people >= 0) return people;
    throw new UserError(
      'bad-count',
      say`The count in ${quotedColumn(count.name)} is ${value ? quotedValue(value) : 'empty'}, which is not a number of people.`,
      'Use whole numbers from 0 up. Survey weights are not counts.',
      column.placeOfValue(count, category),
    );
  });
}

/**
 * Each person's `numberIn` a column. The array may be the column's own, and must not be changed.
 * Numbers that are scaled by their row's sum may be percentages in one row and fractions in the next.
 */
export function rowNumbers(
  source: Column,
  { rows }: Pick<People, 'rows'>,
  isScaledByRow = false,
): Float64Array {
  const held = source.numbers();
  if (held?.length === rows.length) return held;
  const numbers = new Float64Array(rows.length);
  if (held) {
    for (let at = 0; at < rows.length; at++) numbers[at] = held[rows[at]];
    return numbers;
  }
  const column = source.values();
  if (!(isScaledByRow && column.doubt?.about === 'units')) rejectDoubt(column);
  const byCategory = column.numbers ?? Float64Array.from(column.values, numberIn);
  for (let at = 0; at < rows.length; at++) numbers[at] = byCategory[categoryAt(column, rows[at])];
  return numbers;
}
