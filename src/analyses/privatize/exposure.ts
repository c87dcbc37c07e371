import { sorted } from '../../cohort/group-column';
import type { TableInput } from '../../cohort/input';
import { type Attribute, attributeOf, type People, readEveryone } from '../../cohort/people';
import { privatizedFields } from '../../cohort/privatized';
import { findProxies, type Proxy } from '../../cohort/proxies';
import { UserError } from '../../common/errors';
import { type Message, quotedColumn, quotedValue, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { percent } from '../../common/words';
import { type Categories, findCategory } from '../../data/categories';
import { type Columns, loadColumns } from '../../data/columns';
import { findField, optionalField } from '../../data/names';
import type { Context } from '../analysis';

const ORDER_BLOCKS = 20;
const MANY_NAMES = 20;
const ADDRESS = /^[^@\s]+@[^@\s.]+\.[^@\s]+$/;
const FULL_NAME = /^\p{Lu}[\p{L}'’.-]*(,? \p{Lu}[\p{L}'’.-]*){1,3}$/u;
const NAME_HEADER =
  /^(first|last|full|given|family|middle|sur|fore|user|applicant|candidate|employee|patient|customer)?[\s_.-]*names?$|^(first|last)$|e-?mail/i;

export async function readColumn(
  input: TableInput,
  name: string,
): Promise<{ column: Categories; columns: Columns; people: People; count?: number }> {
  const { frame, settings } = input;
  const field = findField(frame, name, 'column');
  const count = optionalField(frame, settings, 'count');
  if (field === count || privatizedFields(frame, settings).includes(field)) {
    const why = field === count ? 'the count column' : 'already privatized';
    throw new UserError(
      'cannot-privatize',
      say`${quotedColumn(frame.names[field])} is ${why}.`,
      'Choose a column of true values.',
    );
  }
  const { people, columns } = await readEveryone(input, frame.names.keys());
  return { column: columns.categories(field), columns, people, count };
}

export interface Exposure {
  /** The values found, for the user to confirm as the categories. */
  values: string[];
  notices: Notice[];
  /** The columns that the notices warn of. */
  columns: string[];
}

/** What else in the table would give a column away, once it is privatized. */
export async function exposure(context: Context, params: { column: string }): Promise<Exposure> {
  const { frame, monitor } = context;
  const { column, columns, people, count } = await readColumn(context, params.column);
  const attribute = attributeOf(column, people);
  const others = [...frame.names.keys()].filter((field) => field !== column.field && field !== count);
  const judge = (other: Attribute): Message | undefined =>
    findProxies(attribute, [other], people.counts).map(findingOf)[0];
  const warning = (subject: Message, finding: Message, advice: string): Notice => ({
    code: 'proxy',
    message: say`${subject} gives ${quotedColumn(column.name)} away: ${finding}. ${advice}`,
  });
  const telling = others.flatMap((field, at) => {
    monitor({ stage: 'Looking for columns that give it away', fraction: at / others.length });
    const other = attributeOf(columns.categories(field), people);
    const finding =
      judge(other) ??
      (namesPeople(other) &&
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
function namesPeople({ name, categories, codes, numbers }: Attribute): boolean {
  if (numbers) return false;
  const areMost = (form: RegExp): boolean =>
    2 * categories.filter((value) => form.test(value)).length >= categories.length;
  const areMany = categories.length >= Math.min(MANY_NAMES, codes.length / 2);
  const areOwn = codes.length >= MANY_NAMES && 2 * categories.length > codes.length;
  return areMost(ADDRESS) || (areMany && NAME_HEADER.test(name)) || (areOwn && areMost(FULL_NAME));
}

/** Each row's neighbour, which tells of rows that are sorted within sites or dates. */
function rowBefore(attribute: Attribute): Attribute {
  return { ...attribute, numbers: undefined, codes: attribute.codes.slice().copyWithin(1, 0) };
}

/** The one of these categories that a typed value would count as, such as "White" for "white". */
export async function sameCategory(
  context: Context,
  { column, categories, typed }: { column: string; categories: string[]; typed: string },
): Promise<string | undefined> {
  const field = findField(context.frame, column, 'column');
  const { keyOf } = (await loadColumns(context, [field])).categories(field);
  return categories[findCategory({ values: categories, keyOf }, typed)];
}

function rowOrder(rows: number): Attribute {
  const codes = new Uint8Array(rows);
  for (let block = 1; block < ORDER_BLOCKS; block++)
    codes.fill(block, Math.ceil((block * rows) / ORDER_BLOCKS));
  const categories = Array.from({ length: ORDER_BLOCKS }, (_, block) => String(block));
  return { name: 'order', field: -1, categories, codes };
}
