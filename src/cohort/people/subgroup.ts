import { sum } from '../../common/arithmetic';
import type { UserError } from '../../common/errors';
import {
  joined,
  listOf,
  type Message,
  quotedColumn,
  quotedValue,
  quotedValues,
  say,
} from '../../common/message';
import { headcount } from '../../common/words';
import { badSubgroup } from '../../roles/declared';
import type { Roles } from '../../roles/roles';
import { type Categories, categoryAt, findCategory } from '../../table/values/categories';
import { rejectDoubt } from '../../table/values/number-columns';
import { type NumberRange, rangeInWords, readRange } from '../../table/values/ranges';
import type { Cohort } from '../cohort';
import type { People } from './people';
import { headcountOf } from './persons';

/** That a column has one of some values, or a number in a range. */
export function conditionText(column: string, ...values: (string | NumberRange)[]): Message {
  const said = values.map((value) =>
    typeof value !== 'string' ? rangeInWords(value) : value === '' ? 'empty' : quotedValue(value),
  );
  return say`${column} is ${joined(said, ' or ')}`;
}

const PROBABILITIES = ' Probabilities that are right over everyone need not be right for them.';

/** Which rows meet every condition, and those in words. */
function conditionsOf({ conditions, shares }: Roles): { holdFor: (row: number) => boolean; said: Message } {
  const noisy = conditions.find(({ column }) => column.isPrivatized)?.column;
  if (noisy)
    throw badSubgroup(
      say`${quotedColumn(noisy.name)} is privatized, so it does not tell who is in a subgroup.`,
    );
  if (shares) throw badSubgroup('Known shares of the groups say nothing of who is in a subgroup.');
  const each = conditions.map(({ column: source, value }) => {
    const column = source.values();
    const { meets, range } = categoriesMeeting(column, value);
    return { source, column, meets, range, wanted: range ?? value };
  });
  // Nobody has two values of one column, so any of them will do. Ranges narrow each other.
  const all = each.flatMap((condition) => {
    const { source, column, meets, range } = condition;
    const same = range ? [condition] : each.filter((other) => other.source === source && !other.range);
    if (same[0] !== condition) return [];
    const text = conditionText(column.name, ...same.map(({ wanted }) => wanted));
    return [{ column, meets: meets.map((_, at) => same.some((other) => other.meets[at])), text }];
  });
  return {
    holdFor: (row) => all.every(({ column, meets }) => meets[categoryAt(column, row)]),
    said: listOf(all.map(({ text }) => text)),
  };
}

const nobodyFor = (said: Message): UserError => badSubgroup(say`There is nobody for whom ${said}.`);

/** A filing's stage is read as if the table held nobody else: its median, its categories and its blanks are its own. */
export function stageOf(roles: Roles, rows: number): (row: number) => boolean {
  const { holdFor, said } = conditionsOf(roles);
  for (let row = 0; row < rows; row++) if (holdFor(row)) return holdFor;
  throw nobodyFor(said);
}

/** The counts by which only those who meet every condition count. The arrays of their cohort stay as they are. */
export function subgroupOf(
  { rows, counts: all, persons }: People,
  roles: Roles,
  isStage: boolean,
): Partial<Pick<Cohort, 'counts' | 'total' | 'subgroup' | 'stage'>> {
  if (roles.conditions.length === 0) return {};
  const { holdFor, said } = conditionsOf(roles);
  const doubt = roles.groupings[0].probabilities.length > 0 ? PROBABILITIES : '';
  const only = (counts?: Float64Array): Message =>
    say`This is only for the ${headcount(headcountOf({ rows, counts, persons }))} for whom ${said}.`;
  if (isStage) return { stage: said, subgroup: say`${only(all)}${doubt}` };
  const counts = all?.slice() ?? new Float64Array(rows.length).fill(1);
  for (let at = 0; at < counts.length; at++) if (!holdFor(rows[at])) counts[at] = 0;
  const total = sum(counts);
  if (total === 0) throw nobodyFor(said);
  return {
    counts,
    total,
    subgroup: say`${only(counts)} If they were picked for their gap, it may be overstated here.${doubt}`,
  };
}

function categoriesMeeting(column: Categories, value: string): { meets: boolean[]; range?: NumberRange } {
  const { name, values, numbers } = column;
  const own = value === '' ? values.indexOf('') : findCategory(column, value);
  if (own >= 0) return { meets: values.map((_, category) => category === own) };
  const range = readRange(value);
  if (range) rejectDoubt(column);
  if (numbers && range && !range.hasExceptions)
    return { meets: Array.from(numbers, (number) => number >= range.from && number < range.under), range };
  const advice = numbers
    ? 'Write a range as <30, 30 to <40 or >=40.'
    : say`It holds ${quotedValues(values)}.`;
  throw badSubgroup(say`${quotedColumn(name)} has no value ${quotedValue(value)}. ${advice}`);
}
