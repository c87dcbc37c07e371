import { sum } from '../../common/arithmetic';
import { type Place, UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValue, quotedValues, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { grouped, plural } from '../../common/words';
import { factChange } from '../../options/changes';
import { isNoisy } from '../../options/declaration';
import type { Column } from '../../roles/column';
import { mechanismOf } from '../../roles/designs';
import type { Privatization } from '../../roles/privatization';
import { isRefusal } from '../../roles/vocabulary';
import type { Mechanism } from '../../stats/channels/mechanism';
import { lieProbability } from '../../stats/channels/response';
import type { Value } from '../../table/reading';
import {
  allocateCodes,
  type Attribute,
  type Codes,
  lookUp,
  peopleByCategory,
} from '../../table/values/variable';
import type { People } from '../people/people';
import { inRangeOrder } from './bands';

/** A value this unlikely to be so rare by chance is taken for a typo. */
const TOO_RARE = 1e-3;

/** One group column, checked against what is declared of it. */
export interface ReportedGroups {
  names: string[];
  /** For each row that takes part: its position in `names`, or `names.length` for a blank. */
  reports: Codes;
  response: Mechanism;
  notices: Notice[];
}

export interface GroupSource {
  variable: Attribute;
  privatization: Privatization;
  didNotSay?: Value[];
}

/** One typo taken for a category would change the whole channel, so every value is checked. */
export function readGroupColumn(column: Column, source: GroupSource, people: People): ReportedGroups {
  const refusals = refusalsIn(source.variable.categories, column, source);
  const categories = source.variable.categories.map((value) => (refusals.includes(value) ? '' : value));
  const read = readDeclared(column, { ...source, variable: { ...source.variable, categories } }, people);
  const message = say`In ${quotedColumn(source.variable.name)}, those with ${quotedValues(refusals)} count as not having reported. You can keep them as a group${flagHint('didNotSay', '""')}.`;
  const answers = [
    { title: 'Keep those who did not say as a group', settings: factChange(column.name, { didNotSay: [] }) },
  ];
  return {
    ...read,
    notices: [
      ...(refusals.length > 0 && !source.didNotSay ? [{ code: 'did-not-say', message, answers }] : []),
      ...read.notices,
    ],
  };
}

/** The values that mean "did not say". One that went through the channel as a category stays a category. */
export function refusalsIn(
  values: string[],
  column: Column,
  { privatization, didNotSay }: Omit<GroupSource, 'variable'>,
): string[] {
  const { keyOf } = column.values();
  const keys = (list?: Value[]): string[] | undefined => list?.map((value) => keyOf(String(value)));
  const [chosen, declared] = [keys(didNotSay), keys(privatization.categories)];
  const given = values.filter(Boolean);
  if (!chosen && isNoisy(privatization) && !declared && given.length <= (privatization.k ?? 0)) return [];
  return given.filter(
    (value) => (chosen?.includes(keyOf(value)) ?? isRefusal(value)) && !declared?.includes(keyOf(value)),
  );
}

function readDeclared(
  column: Column,
  { variable, privatization }: GroupSource,
  people: People,
): ReportedGroups {
  const { name, categories, codes } = variable;
  const { keyOf } = column.values();
  const header = column.placeOf();
  const placeOf = (value: string): Place =>
    column.placeOf(people.rows[codes.indexOf(categories.indexOf(value))]);
  if (!isNoisy(privatization) && !privatization.plain && column.suggests('privatized'))
    throw undeclared(name, header);

  const names = privatization.categories
    ? declaredNames(privatization.categories, keyOf)
    : inRangeOrder(categories.filter(Boolean));
  const groupByKey = new Map(names.map((group, at) => [keyOf(group), at]));
  const groupOf = categories.map((value) => {
    const group = value === '' ? names.length : groupByKey.get(keyOf(value));
    if (group === undefined) throw outsideCategories(name, value, names, placeOf(value));
    return group;
  });
  const allocate = (length: number): Codes => allocateCodes(length, names.length + 1);
  const reports = lookUp(
    codes,
    allocate(groupOf.length).map((_, at) => groupOf[at]),
    allocate(codes.length),
  );
  const held = new Set(groupOf);
  const unused = names.filter((_, group) => !held.has(group));
  const notices = noticeIf(
    unused.length > 0,
    'category-unused',
    say`No row has ${quotedValues(unused, 5)}, though it is among the declared categories of ${quotedColumn(name)}.`,
  );
  if (!isNoisy(privatization))
    return { names, reports, response: { categories: names.length, epsilon: Infinity }, notices };

  const reported = { name, categories: [...names, ''], codes: reports };
  const counts = peopleByCategory(reported, people.counts).subarray(0, -1);
  const rarest = counts.indexOf(counts.reduce((least, count) => Math.min(least, count), Infinity));
  const { k } = privatization;
  if (k !== undefined && k !== names.length) {
    const isTypo = names.length > k && !privatization.categories;
    throw new UserError(
      isTypo ? 'outside-categories' : 'categories-disagree',
      say`${quotedColumn(name)} declares ${plural(k, 'category', 'categories')}, but has ${names.length}: ${quotedValues(names)}.${isTypo ? say` The rarest is ${quotedValue(names[rarest])}.` : ''}`,
      isTypo
        ? 'Correct that value, or leave it empty.'
        : say`Give the full list of categories${flagHint('categories')}, or correct their number in the header.`,
      isTypo ? placeOf(names[rarest]) : header,
    );
  }
  if (names.length < 2) {
    throw new UserError(
      'one-group',
      say`${quotedColumn(name)} has fewer than two categories.`,
      say`Give the full list of categories${flagHint('categories')}.`,
      header,
    );
  }
  const response = mechanismOf(privatization, names, keyOf);
  if (privatization.categories || k !== undefined) return { names, reports, response, notices };

  const fromNoise =
    ('matrix' in response
      ? Math.min(...response.matrix.map((row) => row[rarest]))
      : lieProbability(response)) * sum(counts);
  if (isFarRarer(counts[rarest], fromNoise)) {
    throw new UserError(
      'rare-category',
      say`In ${quotedColumn(name)}, ${quotedValue(names[rarest])} is reported ${plural(counts[rarest], 'time')}, but the noise alone would give a real category about ${grouped(fromNoise)}.`,
      say`Correct the value if it is a typo. Otherwise check ε, and declare the categories${flagHint('categories')}.`,
      placeOf(names[rarest]),
    );
  }
  const message = say`The categories of ${quotedColumn(name)} are not declared, so those found are used${privatization.matrix ? ', in this order' : ''}: ${quotedValues(names)}. The correction is wrong if there were others.`;
  return { names, reports, response, notices: [{ code: 'categories-inferred', message }] };
}

/** By the Chernoff bound on a count's lower tail. */
function isFarRarer(count: number, expected: number): boolean {
  return count < expected / 2 && Math.exp(count - expected + count * Math.log(expected / count)) < TOO_RARE;
}

export function declaredNames(declared: Value[], keyOf: (text: string) => string): string[] {
  const names = declared.map((value) => String(value).trim());
  const keys = names.map(keyOf);
  const faulty = names.find((name, at) => name === '' || keys.indexOf(keys[at]) !== at);
  if (faulty === undefined) return names;
  throw new UserError(
    'bad-categories',
    faulty === ''
      ? 'A blank is not a category: it is a person who did not report.'
      : say`The category ${quotedValue(faulty)} is declared twice.`,
    'Take it off the list.',
  );
}

export function outsideCategories(column: string, value: string, names: string[], place: Place): UserError {
  return new UserError(
    'outside-categories',
    say`${quotedValue(value)} is not one of the declared categories of ${quotedColumn(column)}: ${quotedValues(names)}.`,
    'Correct it, leave it empty if the person did not report, or declare it.',
    place,
  );
}

export function undeclared(column: string, place: Place): UserError {
  return new UserError(
    'undeclared-epsilon',
    say`${quotedColumn(column)} is named like a privatized column, but no ε is declared. Read as true values, it would understate any gap.`,
    say`Declare its ε${flagHint('epsilon')}, or that it holds true values${flagHint('epsilon', 'inf')}.`,
    place,
  );
}
