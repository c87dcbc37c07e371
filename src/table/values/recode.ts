import { cached } from '../../common/cache';
import { UserError } from '../../common/errors';
import { quotedColumn, quotedValue, quotedValues, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import type { Value } from '../reading';
import type { Categories } from './categories';
import { isPlaceholder, numberIn } from './numbers';

/** For each new value, those that become it. The new value "" is a missing one. */
export type Recode = Record<string, Value[]>;

/** A value that is not listed stays as it is. */
export function recodedBy(column: Categories, recode: Recode): Categories {
  return cached(column, 'recoded', recode, () => {
    const newByKey = new Map<string, string>();
    for (const [name, olds] of Object.entries(recode)) {
      for (const old of olds.map(String)) {
        if ((newByKey.get(column.keyOf(old)) ?? name) !== name) throw listedTwice(column, old);
        newByKey.set(column.keyOf(old), name);
      }
    }
    const held = new Set(column.values.map(column.keyOf));
    const absent = Object.values(recode)
      .flat()
      .map(String)
      .filter((old) => !held.has(column.keyOf(old)));
    const message = say`No row has ${quotedValues(absent, 4)} in ${quotedColumn(column.name)}, so there is nothing to recode for that.`;
    const recoded = renamed(column, (value) => newByKey.get(column.keyOf(value))?.trim() ?? value);
    return {
      ...recoded,
      notices: [...recoded.notices, ...noticeIf(absent.length > 0, 'recode-unused', message)],
    };
  });
}

const listedTwice = ({ name }: Categories, value: string): UserError =>
  new UserError(
    'bad-recode',
    say`In ${quotedColumn(name)}, ${quotedValue(value)} is to become two different values.`,
    'List it under one of them.',
  );

/** Values that come to have one name are one category. */
export function renamed(column: Categories, nameOf: (value: string) => string): Categories {
  const categoryByKey = new Map<string, number>();
  const values: string[] = [];
  const newCategory = column.values.map((old) => {
    const name = nameOf(old);
    const key = column.keyOf(name);
    if (!categoryByKey.has(key)) categoryByKey.set(key, values.push(name) - 1);
    return categoryByKey.get(key)!;
  });
  const wereCodes = column.notices.some(({ code }) => code === 'leading-zeros');
  const { numbers, doubt } = numbersAfter(column, values);
  return {
    ...column,
    values,
    categoryOf: column.categoryOf.map((category) => newCategory[category]),
    numbers: wereCodes ? undefined : numbers,
    doubt,
    mixedCase: column.mixedCase
      .filter((category) => values[newCategory[category]] === column.values[category])
      .map((category) => newCategory[category]),
  };
}

/** A value that stays is read as its column is, now that the others are gone. A new one is read as it was typed. */
function numbersAfter(column: Categories, values: string[]): Pick<Categories, 'numbers' | 'doubt'> {
  const olds = new Map(column.values.map((value, category) => [value, column.numbers?.[category] ?? NaN]));
  const staying = values.filter((value) => olds.has(value) && !isPlaceholder(value));
  let doubt = staying.length > 0 ? column.doubt : undefined;
  if (!column.numbers) {
    const judged = column.judge(staying);
    staying.forEach((value, at) => olds.set(value, Number(judged.reading?.canonical[at])));
    doubt = judged.doubt;
  }
  const numbers = Float64Array.from(values, (value) => olds.get(value) ?? numberIn(value));
  const areNumbers =
    numbers.some(Number.isFinite) &&
    values.every((value, at) => Number.isFinite(numbers[at]) || isPlaceholder(value));
  return { numbers: areNumbers ? numbers : undefined, doubt };
}
