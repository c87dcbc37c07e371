import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import {
  flagHint,
  listOf,
  type Message,
  quotedColumn,
  quotedValue,
  quotedValues,
  say,
} from '../common/message';
import { headcount } from '../common/words';
import { type Categories, categoryAt, findCategory } from '../data/categories';
import { loadColumns } from '../data/columns';
import type { Frame } from '../data/frame';
import { findField, lookUpField } from '../data/names';
import type { Value } from '../data/reading';
import type { Cohort } from './cohort';
import type { TableInput } from './input';
import { privatizedFields } from './privatized';

/** A value or a range for each column; as typed, a list of COLUMN=VALUE. */
export type Where = Record<string, Value> | string[];

const NUMBER = String.raw`(-?[\d.]+(?:e[-+]?\d+)?)`;
const RANGE = new RegExp(`^(?:>=${NUMBER}|(?:${NUMBER} to )?<${NUMBER})$`);

/** The ends of a range that is written as a bin is named: <30, 30 to <40 or >=40. */
function rangeOf(text: string): [from: number, under: number] | undefined {
  const [found, least, from, under] = RANGE.exec(text) ?? [];
  return found ? [Number(least ?? from ?? -Infinity), Number(under ?? Infinity)] : undefined;
}

export function conditionsText(conditions: Record<string, Value>): Message {
  const said = Object.entries(conditions).map(([column, value]) => {
    const range = rangeOf(String(value));
    if (!range) return say`${column} is ${value === '' ? 'empty' : quotedValue(String(value))}`;
    const [from, under] = range;
    if (under === Infinity) return `${column} is ${from} or more`;
    return `${column} is ${from === -Infinity ? '' : `${from} to `}under ${under}`;
  });
  return listOf(said);
}

/** The cohort in which only those who meet every condition count. Its arrays stay as they are. */
export async function restricted(input: TableInput, cohort: Cohort, where: Where): Promise<Cohort> {
  const { frame, settings } = input;
  const conditions = Array.isArray(where) ? where.map((text) => parsed(frame, text)) : Object.entries(where);
  if (conditions.length === 0) return cohort;
  const fields = conditions.map(([name]) => findField(frame, name, 'where'));
  const noisy = fields.find((field) => privatizedFields(frame, settings).includes(field));
  if (noisy !== undefined)
    throw refusal(
      say`${quotedColumn(frame.names[noisy])} is privatized, so it does not tell who is in a subgroup.`,
    );
  const [groups] = cohort.groupings;
  if (groups.kind === 'shares')
    throw refusal('Known shares of the groups say nothing of who is in a subgroup.');
  const { faceValue } = groups.channel;
  const columns = await loadColumns(input, fields);
  const counts = cohort.counts?.slice() ?? new Float64Array(cohort.rows.length).fill(1);
  conditions.forEach(([, value], at) => {
    const column = columns.categories(fields[at]);
    const meets = categoriesMeeting(column, String(value));
    for (let row = 0; row < counts.length; row++)
      if (!meets[categoryAt(column, cohort.rows[row])]) counts[row] = 0;
  });
  const [total, text] = [
    sum(counts),
    listOf(conditions.map(([name, value]) => conditionsText({ [name]: value }))),
  ];
  if (total === 0) throw refusal(say`There is nobody for whom ${text}.`);
  const message = say`This is only for the ${headcount(total)} for whom ${text}. If they were picked for their gap, it may be overstated here.${faceValue ? PROBABILITIES : ''}`;
  return { ...cohort, counts, total, subgroup: message };
}

const PROBABILITIES = ' Probabilities that are right over everyone need not be right for them.';

const refusal = (message: Message): UserError =>
  new UserError('bad-subgroup', message, say`Choose other conditions${flagHint('where')}.`);

/** Both a name and a value may hold an equals sign. */
function parsed(frame: Frame, text: string): [string, string] {
  const signs = [...text.matchAll(/=/g)].map(({ index }) => index);
  const at = signs.find((sign) => lookUpField(frame, text.slice(0, sign)) >= 0) ?? signs.at(0);
  if (at === undefined)
    throw refusal(say`${quotedValue(text)} is not a condition such as region=north or age=>=40.`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function categoriesMeeting(column: Categories, value: string): boolean[] {
  const { name, values, numbers } = column;
  const own = value === '' ? values.indexOf('') : findCategory(column, value);
  if (own >= 0) return values.map((_, category) => category === own);
  const range = rangeOf(value);
  if (range && numbers) return Array.from(numbers, (number) => number >= range[0] && number < range[1]);
  const hint = numbers ? 'Write a range as <30, 30 to <40 or >=40.' : say`It holds ${quotedValues(values)}.`;
  throw refusal(say`${quotedColumn(name)} has no value ${quotedValue(value)}. ${hint}`);
}
