import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedValue, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { grouped } from '../common/words';
import { type Categories, firstPlaceOf } from '../data/categories';
import { loadColumns } from '../data/columns';
import { dayOf, isDayFirst, isoDate, periodName, startOf } from '../data/dates';
import { HEADER } from '../data/frame';
import { byField, findField } from '../data/names';
import { isPlaceholder } from '../data/numbers';
import type { Period } from '../data/periods';
import { rowsByCategory, allocateCodes, type Variable } from '../data/variable';
import { binned, binNames, type Bins, DEFAULT_BINS, wantsBins } from './bins';
import { sorted } from './group-column';
import { wordsOf } from './guesses';
import type { TableInput } from './input';
import { type Attribute, attributeOf, type People } from './people';
import { privatizedFields } from './privatized';
import type { Part } from './split';

const MOST_STRATA = 50_000;
const EMPTY = '(empty)';

/** The sets of people within which groups are compared. The categories are in the order in which they are shown. */
export interface Strata extends Variable {
  field: number;
  bins?: Bins;
  /** For dates: the period, and each stratum's first day. Those without a date have none. */
  period?: Period;
  starts?: (string | undefined)[];
  notices: Notice[];
}

export async function readStrata(input: TableInput, by: string, people: People): Promise<Strata> {
  const { frame, settings } = input;
  const field = findField(frame, by, 'by');
  const column = (await loadColumns(input, [field])).categories(field);
  const refuse = (problem: string, remedy: string): UserError =>
    new UserError(
      'bad-strata',
      say`${quotedColumn(column.name)} ${problem}.`,
      remedy,
      frame.placeOf(HEADER, field),
    );
  if (privatizedFields(frame, settings).includes(field))
    throw refuse(
      'is privatized, so its values do not tell who is in which stratum',
      'Choose another column.',
    );

  const attribute = attributeOf(column, people);
  const days = settings.eachValue ? undefined : daysOf(input, column, attribute);
  const strata = days
    ? inPeriods(attribute, days, settings.period ?? 'month')
    : inValues(input, attribute, people);
  if (strata.categories.length > MOST_STRATA) {
    throw refuse(
      `gives ${grouped(strata.categories.length)} strata, and the limit is ${grouped(MOST_STRATA)}`,
      'Choose a column with fewer values.',
    );
  }
  const noDates = say`${quotedColumn(column.name)} is not read as dates, so it is not cut into periods.`;
  const notices = [
    ...column.notices,
    ...strata.notices,
    ...noticeIf(settings.period && !days, 'no-dates', noDates),
  ];
  return { ...strata, notices };
}

/** Whole numbers under such a name tell things apart, and measure nothing. */
const CODE_NAME =
  /\b(id|code|no|nr|number|key|zip|postcode|job|opening|req|requisition|posting|position|store|branch|site|office|school|hospital|district|county|tract|dept|department|unit|team|stratum|strata|year)$/;

function inValues({ frame, settings }: TableInput, attribute: Attribute, { counts }: People): Strata {
  const { name, field, numbers } = attribute;
  const isCode = CODE_NAME.test(wordsOf(name).join(' ')) && !numbers?.some((number) => number % 1);
  const usual = wantsBins(attribute) && !isCode ? DEFAULT_BINS : undefined;
  const asked = byField(frame, settings.bins, 'bins').get(field);
  const request = settings.eachValue ? undefined : (asked ?? usual);
  const cut = request === undefined ? { ...attribute, bins: undefined } : binned(attribute, request, counts);
  const { bins } = cut;
  const names = cut.categories.map((value) => value || EMPTY);
  const message = say`${quotedColumn(name)} holds numbers, so it is cut into ${names.length} bins. If they are codes, make each value a stratum${flagHint('eachValue')}.`;
  const notices = noticeIf(bins && asked === undefined, 'strata-binned', message);
  return { ...inOrder(cut, names, ascending(names, bins)), field, bins, notices };
}

/** Bins by their lower ends, whether they were cut here or by a query; then text; then the empty. */
function ascending(names: string[], bins?: Bins): string[] {
  const lowerEnd = (name: string): number =>
    name.startsWith('<') ? -Number.MAX_VALUE : parseFloat(name.replace('>=', ''));
  const own = new Set(bins ? binNames(bins) : names.filter((name) => /^(<|>=|\S+ to <)-?\d/.test(name)));
  const rank = (name: string): number => (name === EMPTY ? 2 : own.has(name) ? 0 : 1);
  return sorted(names).sort((a, b) => rank(a) - rank(b) || (rank(a) === 0 ? lowerEnd(a) - lowerEnd(b) : 0));
}

/** Each category's day, NaN for a blank, if most values are dates. */
function daysOf({ frame }: TableInput, column: Categories, { categories }: Attribute): number[] | undefined {
  if (column.numbers) return undefined;
  const written = categories.filter((value) => !isPlaceholder(value));
  const order = isDayFirst(written);
  const days = categories.map((value) => dayOf(value, order ?? false));
  const odd = categories.filter((value, at) => Number.isNaN(days[at]) && !isPlaceholder(value));
  if (odd.length * 2 >= written.length) return undefined;
  const remedy = say`or make each value a stratum${flagHint('eachValue')}.`;
  if (odd.length > 0) {
    throw new UserError(
      'bad-date',
      say`${quotedColumn(column.name)} holds dates, and ${quotedValue(odd[0])} is not one.`,
      say`Correct it, leave it empty, ${remedy}`,
      firstPlaceOf(frame, column, column.values.indexOf(odd[0])),
    );
  }
  if (order !== undefined) return days;
  throw new UserError(
    'bad-date',
    say`In ${quotedColumn(column.name)}, nothing tells whether a date such as ${quotedValue(written[0])} has its day or its month first.`,
    say`Write the dates as 2025-01-31, ${remedy}`,
    frame.placeOf(HEADER, column.field),
  );
}

function inPeriods(attribute: Attribute, days: number[], period: Period): Strata {
  const dated = [...new Set(days)].filter((day) => !Number.isNaN(day)).sort((a, b) => a - b);
  const nameOf = new Map(dated.map((day) => [day, periodName(startOf(day, period), period)]));
  const startsByName = new Map(dated.map((day) => [nameOf.get(day)!, isoDate(startOf(day, period))]));
  const names = days.map((day) => nameOf.get(day) ?? EMPTY);
  const order = [...startsByName.keys(), ...(names.includes(EMPTY) ? [EMPTY] : [])];
  const starts = order.map((name) => startsByName.get(name));
  return { ...inOrder(attribute, names, order), field: attribute.field, period, starts, notices: [] };
}

/** The variable with each category renamed, and numbered as in `order`. */
function inOrder({ name, codes: old }: Variable, names: string[], order: string[]): Variable {
  const categories = [...new Set(order)];
  const positions = new Map(categories.map((category, at) => [category, at]));
  const renumbered = Uint32Array.from(names, (category) => positions.get(category)!);
  const codes = allocateCodes(old.length, categories.length);
  for (let row = 0; row < codes.length; row++) codes[row] = renumbered[old[row]];
  return { name, categories, codes };
}

/** The people of each category, for `tally`. */
export function partsOf(variable: Variable, counts?: Float64Array): Part[] {
  const { starts, rows } = rowsByCategory(variable);
  const people = counts?.map((_, at) => counts[rows[at]]);
  return variable.categories.map((_, at) => ({
    rows: rows.subarray(starts[at], starts[at + 1]),
    counts: people?.subarray(starts[at], starts[at + 1]),
  }));
}
