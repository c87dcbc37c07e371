import { sum } from '../common/arithmetic';
import { quotedColumn, quotedValues, say } from '../common/message';
import type { Facts } from '../options/settings';
import { type Categories, categoryAt } from '../table/values/categories';
import { renamed } from '../table/values/recode';
import { nameSuggests } from './names';
import { isSameWord, isUnknownMark, truthOf } from './vocabulary';

/** A value is a stray where all such values together are held by less than this share of the people. */
const RARE = 0.05;

export const filled = ({ values }: Categories): string[] => values.filter(Boolean);

/** One value for each word, however many ways it is spelt. */
export function distinctWords(values: string[]): string[] {
  return values.length > 12
    ? values
    : values.filter((value, at) => !values.slice(0, at).some((other) => isSameWord(other, value)));
}

/** Beside two outcomes, NA is neither. Beside one, a blank may be the other. */
export function asOutcome(column: Categories, { positive, predicted = [], blank }: Facts): Categories {
  if (column.values.length > 12) return column;
  const named = [positive ?? [], predicted].flat().map((value) => column.keyOf(String(value)));
  const marks = filled(column).filter(
    (value) => isUnknownMark(value) && !named.includes(column.keyOf(value)),
  );
  if (marks.length === 0 && blank !== 'other') return column;
  const words = distinctWords(filled(column).filter((value) => !marks.includes(value)));
  // Among the codes of countries, NA is Namibia.
  const areCodes = words.every((value) => /^[A-Z]{2}$/.test(value) && truthOf(value) === undefined);
  if (marks.length > 0 && words.length === 2 && !areCodes) {
    const message = say`In ${quotedColumn(column.name)}, ${quotedValues(marks)} beside ${quotedValues(words)} is taken for a missing value.`;
    return {
      ...renamed(column, (value) => (marks.includes(value) ? '' : value)),
      notices: [...column.notices, { code: 'unknown-outcome', message }],
    };
  }
  if (blank !== 'other' || words.length !== 1 || marks.length > 0) return column;
  const [no, yes] = column.numbers ? ['0', '1'] : ['no', 'yes'];
  return renamed(column, (value) => value || (truthOf(words[0]) === false ? yes : no));
}

export interface CountedRows {
  rows: Uint32Array;
  counts?: Float64Array;
}

/** The values that are rare beside two common ones, such as the total in a last row. */
export function strayValues(column: Categories, people?: CountedRows): string[] {
  const words = distinctWords(filled(column));
  if (words.length < 3 || words.length > 12) return [];
  const counts = new Float64Array(column.values.length);
  for (let at = 0; at < (people?.rows ?? column.column.codes).length; at++)
    counts[categoryAt(column, people ? people.rows[at] : at)] += people?.counts?.[at] ?? 1;
  const held = (word: string): number => sum(counts.filter((_, at) => isSameWord(word, column.values[at])));
  const [first, second, ...rest] = words.toSorted((a, b) => held(b) - held(a));
  const strays = sum(rest.map(held));
  const isRare = strays < RARE * (strays + held(first) + held(second)) || (strays === 1 && held(second) > 3);
  return isRare && strays > 0 && strays < held(second) ? rest : [];
}

/** A column with more whole numbers than this holds scores or amounts. */
const MOST_CODES = 12;

/** Whether the column holds scores, which need a cut-off. A few whole numbers are codes, unless the name says otherwise. */
export function holdsScores(column: Categories, label?: Categories): boolean {
  const numbers = column.numbers?.filter(Number.isFinite);
  if (!numbers || (label && isSpeltLike(column, label))) return false;
  return (
    numbers.length > (column.areScores || nameSuggests(column.name, 'score') ? 2 : MOST_CODES) ||
    !numbers.every(Number.isInteger)
  );
}

export function isSpeltLike(column: Categories, label: Categories): boolean {
  const labels = new Set(label.values.map(label.keyOf));
  return filled(column).every((value) => labels.has(label.keyOf(value)));
}
