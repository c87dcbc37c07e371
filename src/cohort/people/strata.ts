import { asking, UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValue, RARE_VALUE, resting, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { grouped } from '../../common/words';
import { factChange } from '../../options/changes';
import { holdsCodes } from '../../roles/codes';
import type { Column } from '../../roles/column';
import { DATE_ORDERS, type Period } from '../../table/reading';
import { attributeOf } from '../../table/values/categories';
import { dayOf, isDayFirst, isoDate, periodName, startOf } from '../../table/values/dates';
import { rejectDoubt, rejectDoubtOfMany } from '../../table/values/number-columns';
import { isPlaceholder } from '../../table/values/numbers';
import type { Bins } from '../../table/values/ranges';
import { allocateCodes, type Attribute, type Variable } from '../../table/values/variable';
import { binned, DEFAULT_BINS, wantsBins } from '../features/bins';
import { inRangeOrder } from '../groups/bands';
import type { People } from './people';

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

export function readStrata(source: Column, people: People): Strata {
  const { facts } = source;
  const column = source.values();
  const refuse = (problem: string, remedy: string): UserError =>
    new UserError('bad-strata', say`${quotedColumn(column.name)} ${problem}.`, remedy, source.placeOf());
  if (source.isPrivatized)
    throw refuse(
      'is privatized, so its values do not tell who is in which stratum',
      'Choose another column.',
    );

  const attribute = attributeOf(column, people);
  const days = facts.eachValue ? undefined : daysOf(source, attribute);
  const strata = days
    ? inPeriods(attribute, days, facts.period ?? 'month')
    : inValues(source, attribute, people);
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
    ...noticeIf((facts.period ?? facts.dateOrder) && !days, 'no-dates', noDates),
  ];
  return { ...strata, notices };
}

function inValues(source: Column, attribute: Attribute, { counts, persons }: People): Strata {
  const { name, field, numbers } = attribute;
  const isCode = holdsCodes(source) || (source.suggests('code') && !numbers?.some((number) => number % 1));
  const usual = wantsBins(attribute) && !isCode ? DEFAULT_BINS : undefined;
  const { bins: asked, eachValue } = source.facts;
  if (!eachValue) (asked === undefined ? rejectDoubtOfMany : rejectDoubt)(source.values());
  const request = eachValue ? undefined : (asked ?? usual);
  const cut =
    request === undefined ? { ...attribute, bins: undefined } : binned(attribute, request, counts, persons);
  const { bins } = cut;
  const names = cut.categories.map((value) => value || EMPTY);
  const message = say`${quotedColumn(name)} holds numbers, so it is cut into ${names.length} bins. If they are codes, make each value a stratum${flagHint('eachValue')}.`;
  const notices = noticeIf(bins && asked === undefined, 'strata-binned', message);
  const filled = inRangeOrder(
    names.filter((each) => each !== EMPTY),
    bins,
  );
  const order = names.includes(EMPTY) ? [...filled, EMPTY] : filled;
  return { ...inOrder(cut, names, order), field, bins, notices };
}

/** Each category's day, NaN for a blank, if most values are dates. */
function daysOf(source: Column, { categories }: Attribute): number[] | undefined {
  const column = source.values();
  const { dateOrder, bins, period } = source.facts;
  const written = categories.filter((value) => !isPlaceholder(value));
  // Of numbers, only those such as 20250116 are dates, and an id or an amount may happen to look like one.
  const isNoDate = bins !== undefined || (!period && source.suggests('code'));
  if (column.numbers && (isNoDate || !written.some((value) => /^\d{8}$/.test(value)))) return undefined;
  const order = dateOrder ? dateOrder === 'day-first' : isDayFirst(written);
  const days = categories.map((value) => dayOf(value, order ?? false));
  const odd = categories.filter((value, at) => Number.isNaN(days[at]) && !isPlaceholder(value));
  // Dates that contradict the declared order are faulty ones, however many they are.
  const undated = odd.filter((value) => Number.isNaN(dayOf(value, !order)));
  if (undated.length * (column.numbers ? 10 : 2) >= written.length) return undefined;
  const remedy = say`or make each value a stratum${flagHint('eachValue')}.`;
  if (odd.length > 0) {
    throw new UserError(
      'bad-date',
      say`${quotedColumn(column.name)} holds dates, and ${quotedValue(odd[0])} is not one.`,
      say`Correct it, leave it empty, ${remedy}`,
      source.placeOfValue(column, column.values.indexOf(odd[0])),
    );
  }
  if (order !== undefined) return days;
  const example = written.find((value) => dayOf(value, true) !== dayOf(value, false))!;
  const answers = DATE_ORDERS.map((each) => ({
    title: each === 'day-first' ? 'The day' : 'The month',
    detail: say`it is ${resting([{ name: example, of: column.name }], quotedValue(isoDate(dayOf(example, each === 'day-first'))), RARE_VALUE)}`,
    settings: factChange(column.name, { dateOrder: each }),
    options: { dateOrder: each },
  }));
  const text = say`In ${quotedColumn(column.name)}, does a date such as ${quotedValue(example)} have its month or its day first?`;
  throw asking(
    { about: 'dateOrder', column: column.name, text, candidates: [...DATE_ORDERS], answers },
    'bad-date',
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
