import { findProxies, type Proxy, sizesOf } from '../../cohort/features/proxies';
import { type People, selectPeople } from '../../cohort/people/people';
import { rolesOf } from '../../cohort/read';
import { type Question, UserError } from '../../common/errors';
import { type Message, quotedColumn, quotedValue, say } from '../../common/message';
import { percent } from '../../common/words';
import type { Column, TableInput } from '../../roles/column';
import { namesPeople } from '../../roles/personal-names';
import type { Roles } from '../../roles/roles';
import { loadColumns } from '../../table/columns';
import { LIMITS } from '../../table/limits';
import {
  attributeOf,
  type Categories,
  categorize,
  findCategory,
  sorted,
} from '../../table/values/categories';
import type { Attribute } from '../../table/values/variable';
import { type Context, type NoOptions, tableJob } from '../analysis';
import { ownNames } from '../copy';
import { leavesOf } from './nested';

/** The column to privatize, and every other, loaded. */
export interface Subject {
  column: Column;
  roles: Roles;
  people: People;
  /** Its true values. */
  attribute: Attribute;
}

export async function readSubject(table: TableInput, name: string): Promise<Subject> {
  const roles = await rolesOf(table, { everything: true });
  const column = roles.find(name, 'column');
  if (column === roles.count || column === roles.person || column.isPrivatized) {
    const why =
      column === roles.count
        ? 'the count column'
        : column === roles.person
          ? 'the column that says which rows are one person'
          : 'already privatized';
    throw new UserError(
      'cannot-privatize',
      say`${quotedColumn(column.name)} is ${why}.`,
      'Choose a column of true values.',
    );
  }
  const people = selectPeople(table.frame, roles);
  return { column, roles, people, attribute: attributeOf(column.values(), people) };
}

/** The open questions on which it depends who takes a draw. A column that is only named like a count is left as it is. */
export function questionsOfDraws({ questions, count }: Roles): Question[] {
  return questions.filter(({ about }) => about === 'person' || (about === 'count' && count));
}

/** A column of the copy that tells something of the true values. */
export interface Telltale {
  column: string;
  /** Whether it all but settles them. Otherwise it only helps a guess. */
  givesAway: boolean;
  /** To follow "it". */
  finding: Message;
}

/** Judges each column that a copy would hold, by the values that it would hold: recoding does not change those. */
export async function findTelltales(
  table: TableInput,
  { column, roles, people, attribute }: Subject,
  dropped: string[] = [],
): Promise<Telltale[]> {
  const { frame, settings, monitor } = table;
  const names = ownNames(frame).filter(
    (name) => name !== column.name && name !== roles.count?.name && !dropped.includes(name),
  );
  const fields = names.map((name) => frame.names.indexOf(name));
  const loaded = await loadColumns(
    table,
    fields.filter((field) => field >= 0),
  );
  async function partsOf(at: number): Promise<Categories[]> {
    if (fields[at] >= 0) return withSpellings(loaded.categories(fields[at]));
    const [nested] = await frame.nested!.load([frame.nested!.names.indexOf(names[at])], monitor);
    return leavesOf(names[at], nested).map(({ name, values }) =>
      categorize({ names: [name] }, 0, values, settings),
    );
  }
  const sizes = sizesOf(attribute, people);
  const telltales: Telltale[] = [];
  for (const [at, name] of names.entries()) {
    monitor({ stage: 'Looking for columns that give it away', fraction: at / names.length });
    const parts = (await partsOf(at)).map((part) => attributeOf(part, people));
    const told = judge(attribute, parts, people, sizes);
    if (told) telltales.push({ column: name, ...told });
  }
  return telltales;
}

/** Files that were put end to end can differ in how they write one value: "Yes" and "yes", or 1 and 1.0. */
function withSpellings(column: Categories): Categories[] {
  const { spellings } = column.column;
  if (spellings.length === column.values.length) return [column];
  const categoryOf = Uint32Array.from(spellings.keys());
  return [column, { ...column, values: spellings, categoryOf, numbers: undefined }];
}

function judge(
  attribute: Attribute,
  parts: Attribute[],
  people: People,
  sizes: Float64Array,
): Omit<Telltale, 'column'> | undefined {
  if (parts.some(namesPeople))
    return {
      givesAway: true,
      finding: 'holds names or e-mail addresses, which tell who a person is',
    };
  const proxies = findProxies(attribute, parts, people, sizes);
  const proxy = proxies.find(({ givesAway }) => givesAway) ?? proxies.at(0);
  return proxy && { givesAway: proxy.givesAway, finding: findingOf(proxy) };
}

function findingOf({ accuracy, baseline, exposed, givesAway, marks }: Proxy): Message {
  if (marks !== undefined)
    return say`picks out ${givesAway ? 'most' : 'many'} of the people who are ${quotedValue(marks)}`;
  return givesAway
    ? `makes a guess all but certain for ${percent(exposed, 0)} of people`
    : `lets one guess right for ${percent(accuracy, 0)} of people, against ${percent(baseline, 0)} without it`;
}

/** What the editor must ask before it privatizes a column. */
export const exposure = tableJob(async (context: Context<NoOptions, { column: string }>) => {
  const subject = await readSubject(context, context.options.column);
  const values = sorted(subject.attribute.categories.filter(Boolean));
  const questions = questionsOfDraws(subject.roles);
  const isReady = questions.length === 0 && values.length <= LIMITS.groups;
  const telltales = isReady ? await findTelltales(context, subject) : [];
  const giveaways = telltales.filter(({ givesAway }) => givesAway);
  return { values, questions, giveaways, person: subject.people.persons?.column };
});

/** The one of these categories that a typed value would count as, such as "White" for "white". */
export const sameCategory = tableJob(
  async (context: Context<NoOptions, { column: string; categories: string[]; typed: string }>) => {
    const { column, categories, typed } = context.options;
    const { keyOf } = (await readSubject(context, column)).column.values();
    return categories[findCategory({ values: categories, keyOf }, typed)] as string | undefined;
  },
);
