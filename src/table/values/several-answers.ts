import { cached } from '../../common/cache';
import { type Categories, findCategory } from './categories';
import { renamed } from './recode';

// A form that lets people tick several boxes writes them in one cell, in any order.

export const answersIn = (value: string): string[] =>
  value
    .split(/[;|,]/)
    .map((part) => part.trim())
    .filter(Boolean);

/** A comma parts answers only if each is also given alone. */
export const isListIn = (column: Categories, value: string): boolean =>
  answersIn(value).length > 1 &&
  (/[;|]/.test(value) || answersIn(value).every((part) => findCategory(column, part) >= 0));

/** "Asian; White" and "White; Asian" become the first of them in the alphabet. */
export function withAnswersMerged(column: Categories): Categories {
  return cached(column, 'answers', '', () => {
    const keyOf = (value: string): string => String(answersIn(value).map(column.keyOf).sort());
    const lists = column.numbers ? [] : column.values.filter((value) => answersIn(value).length > 1);
    const firstByKey = new Map(
      lists
        .sort()
        .reverse()
        .map((value) => [keyOf(value), value]),
    );
    return firstByKey.size === lists.length
      ? column
      : renamed(column, (value) => firstByKey.get(keyOf(value)) ?? value);
  });
}
