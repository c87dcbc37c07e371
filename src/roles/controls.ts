// What a control's values are: numbers, for a curve to follow, or levels.
import { UserError } from '../common/errors';
import { flagHint, type Message, quotedColumn, quotedValue, say, settingHint } from '../common/message';
import { factChange } from '../options/changes';
import { lookUpField } from '../table/names';
import { DATE_ORDERS } from '../table/reading';
import type { Categories } from '../table/values/categories';
import { dayOf, isDayFirst } from '../table/values/dates';
import { rejectDoubt, rejectDoubtOfMany } from '../table/values/number-columns';
import { isPlaceholder, numberIn } from '../table/values/numbers';
import { holdsCodes } from './codes';
import type { Column } from './column';
import { FEW, shapeOf } from './shapes';

export const badControl = (column: Column, problem: Message, remedy: Message = ''): UserError =>
  new UserError(
    'bad-controls',
    say`${quotedColumn(column.name)} ${problem}.`,
    remedy || say`Take it out of the controls${flagHint('controls')}.`,
    column.placeOf(),
  );

/** Each row's number or day, NaN for a blank. There are none where each value is a level. */
export function controlNumbers(column: Column): Float64Array | undefined {
  if (column.isPrivatized) throw badControl(column, 'is privatized, so its values do not tell who is alike');
  if (column.role === 'person' || column.role === 'index')
    throw badControl(column, 'tells people apart, so no two are alike in it');
  const { bins, eachValue } = column.facts;
  if (bins !== undefined) rejectDoubt(column.values());
  if (eachValue || bins !== undefined || shapeOf(column).distinct <= FEW || holdsCodes(column))
    return undefined;
  const held = column.numbers();
  if (held && !isPackedDate(held.find(Number.isFinite)!)) return held;
  const categories = column.values();
  rejectDoubtOfMany(categories);
  const numbers = daysOf(column, categories) ?? categories.numbers;
  if (!numbers) return void rejectStrayWord(column, categories);
  const { codes } = categories.column;
  return new Float64Array(codes.length).map((_, row) => numbers[categories.categoryOf[codes[row]]]);
}

/** Whether the user said so. The label counts too: a good model's decisions are close to it. */
export const isKnownBeforehand = ({ role, settings, frame, field }: Column): boolean =>
  role === 'label' || !!settings.keep?.some((name) => lookUpField(frame, name) === field);

const isPackedDate = (number: number): boolean => !Number.isNaN(dayOf(String(number), false));

/** Each category's day, if all are dates. */
function daysOf(column: Column, { values }: Categories): Float64Array | undefined {
  const written = values.filter((value) => !isPlaceholder(value));
  const isDate = (value: string): boolean =>
    [true, false].some((order) => !Number.isNaN(dayOf(value, order)));
  if (!written.slice(0, FEW).some(isDate) || written.filter(isDate).length * 2 <= written.length)
    return undefined;
  const { dateOrder } = column.facts;
  const order = dateOrder ? dateOrder === 'day-first' : isDayFirst(written);
  if (order === undefined) {
    throw new UserError(
      'bad-controls',
      say`The dates in ${quotedColumn(column.name)} may have the day or the month first.`,
      say`Say which${settingHint('dateOrder')}.`,
      column.placeOf(),
      DATE_ORDERS.map((each) => ({
        title: `The ${each === 'day-first' ? 'day' : 'month'} is first`,
        settings: factChange(column.name, { dateOrder: each }),
      })),
    );
  }
  const days = Float64Array.from(values, (value) => dayOf(value, order));
  const odd = values.findIndex((value, at) => Number.isNaN(days[at]) && !isPlaceholder(value));
  if (odd < 0) return days;
  if (column.values().numbers) return undefined;
  throw stray(column, odd, 'dates');
}

/** One word among many numbers would make a level of every number. */
function rejectStrayWord(column: Column, { values, doubt, notices }: Categories): void {
  const isWord = (value: string): boolean => numberIn(value) === Infinity;
  if (values.slice(0, FEW).every(isWord)) return;
  const words = values.filter(isWord);
  if (doubt || notices.length > 0 || words.length === 0 || words.length * FEW > values.length) return;
  throw stray(column, values.indexOf(words[0]), 'numbers');
}

function stray(column: Column, category: number, kind: string): UserError {
  const categories = column.values();
  const value = categories.values[category];
  return new UserError(
    'bad-controls',
    say`${quotedColumn(column.name)} holds ${kind}, and ${quotedValue(value)} is not one.`,
    say`Correct it, count it as empty${flagHint('missing')}, or make each value a level${settingHint('eachValue')}.`,
    column.placeOfValue(categories, category),
    [
      {
        title: say`Treat ${quotedValue(value)} as empty`,
        settings: { missing: [...(column.settings.missing ?? []), value] },
      },
      { title: 'Make each value a level', settings: factChange(column.name, { eachValue: true }) },
    ],
  );
}
