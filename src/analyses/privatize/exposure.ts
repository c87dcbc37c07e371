import { findProxies, type Proxy } from '../../cohort/features/proxies';
import { type People, selectPeople } from '../../cohort/people/people';
import { rolesOf } from '../../cohort/read';
import { UserError } from '../../common/errors';
import { type Message, quotedColumn, quotedValue, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { percent } from '../../common/words';
import type { Column, TableInput } from '../../roles/column';
import type { Roles } from '../../roles/roles';
import { attributeOf, findCategory, sorted } from '../../table/values/categories';
import type { Attribute } from '../../table/values/variable';
import { type Context, type NoOptions, tableJob } from '../analysis';

const ORDER_BLOCKS = 20;
const MANY_NAMES = 20;
const ADDRESS = /^[^@\s]+@[^@\s.]+\.[^@\s]+$/;
const FULL_NAME = /^\p{Lu}[\p{L}'’.-]*(,? \p{Lu}[\p{L}'’.-]*){1,3}$/u;
/** The column to privatize, and every other, loaded. */
export async function readColumn(
  table: TableInput,
  name: string,
): Promise<{ column: Column; roles: Roles; people: People }> {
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
  return { column, roles, people: selectPeople(table.frame, roles) };
}

export interface Exposure {
  /** The values found, for the user to confirm as the categories. */
  values: string[];
  notices: Notice[];
  /** The columns that the notices warn of. */
  columns: string[];
}

/** What else in the table would give a column away, once it is privatized. */
export async function findExposure(table: TableInput, name: string): Promise<Exposure> {
  const { monitor } = table;
  const {
    column,
    roles: { columns, count },
    people,
  } = await readColumn(table, name);
  const attribute = attributeOf(column.values(), people);
  const others = columns.filter((other) => other !== column && other !== count);
  const judge = (other: Attribute): Message | undefined =>
    findProxies(attribute, [other], people.counts).map(findingOf)[0];
  const warning = (subject: Message, finding: Message, advice: string): Notice => ({
    code: 'proxy',
    message: say`${subject} gives ${quotedColumn(column.name)} away: ${finding}. ${advice}`,
  });
  const telling = others.flatMap((source, at) => {
    monitor({ stage: 'Looking for columns that give it away', fraction: at / others.length });
    const other = attributeOf(source.values(), people);
    const finding =
      judge(other) ??
      (namesPeople(source, other) &&
        'it seems to hold names or e-mail addresses, from which a group can be guessed or looked up');
    return finding ? [{ name: other.name, finding }] : [];
  });
  // Rows of counts are merged, so their neighbours do not last into the copy.
  const ordered = judge(rowOrder(people.rows.length)) ?? (count === undefined && judge(rowBefore(attribute)));
  return {
    values: sorted(attribute.categories.filter(Boolean)),
    notices: [
      ...telling.map(({ name, finding }) =>
        warning(quotedColumn(name), finding, 'The noise does not protect that column.'),
      ),
      ...(ordered ? [warning('The order of the rows', ordered, 'Shuffle them.')] : []),
    ],
    columns: telling.map(({ name }) => name),
  };
}

function findingOf({ accuracy, baseline, exposed, marks }: Proxy): Message {
  if (marks !== undefined) return say`it picks out people of ${quotedValue(marks)}`;
  return `it lets one guess right for ${percent(accuracy, 0)} of people, against ${percent(baseline, 0)} without it${exposed > 0 ? `, and all but settles it for ${percent(exposed, 0)}` : ''}`;
}

/** Counting cannot find these: each value is one person's, and it is the reader who knows what it says. */
function namesPeople(column: Column, { categories, codes, numbers }: Attribute): boolean {
  if (numbers) return false;
  const areMost = (form: RegExp): boolean =>
    2 * categories.filter((value) => form.test(value)).length >= categories.length;
  const areMany = categories.length >= Math.min(MANY_NAMES, codes.length / 2);
  const areOwn = codes.length >= MANY_NAMES && 2 * categories.length > codes.length;
  return areMost(ADDRESS) || (areMany && column.suggests('personal-name')) || (areOwn && areMost(FULL_NAME));
}

/** Each row's neighbour, which tells of rows that are sorted within sites or dates. */
function rowBefore(attribute: Attribute): Attribute {
  return { ...attribute, numbers: undefined, codes: attribute.codes.slice().copyWithin(1, 0) };
}

export const exposure = tableJob((context: Context<NoOptions, { column: string }>) =>
  findExposure(context, context.options.column),
);

/** The one of these categories that a typed value would count as, such as "White" for "white". */
export const sameCategory = tableJob(
  async (context: Context<NoOptions, { column: string; categories: string[]; typed: string }>) => {
    const { column, categories, typed } = context.options;
    const { keyOf } = (await readColumn(context, column)).column.values();
    return categories[findCategory({ values: categories, keyOf }, typed)] as string | undefined;
  },
);

function rowOrder(rows: number): Attribute {
  const codes = new Uint8Array(rows);
  for (let block = 1; block < ORDER_BLOCKS; block++)
    codes.fill(block, Math.ceil((block * rows) / ORDER_BLOCKS));
  const categories = Array.from({ length: ORDER_BLOCKS }, (_, block) => String(block));
  return { name: 'order', field: -1, categories, codes };
}
