import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import { type Categories, categoryAt, firstPlaceOf } from '../data/categories';
import type { Columns } from '../data/columns';
import type { Frame } from '../data/frame';
import type { Settings } from '../settings/options';
import type { People } from './people';
import { type Part, wholePart } from './split';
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

/** The same columns, with these fields read as outcomes. */
export function withOutcomes(columns: Columns, fields: (number | undefined)[], settings: Settings): Columns {
  const read = new Map<number, Categories>();
  return {
    ...columns,
    categories(field) {
      if (!fields.includes(field)) return columns.categories(field);
      if (!read.has(field)) read.set(field, asOutcome(columns.categories(field), settings));
      return read.get(field)!;
    },
  };
}

/** Beside two outcomes, NA is neither. Beside one, a blank may be the other. */
function asOutcome(column: Categories, { positive, predicted = [], blank }: Settings): Categories {
  if (column.values.length > 12) return column;
  const named = [positive ?? [], predicted].flat().map((value) => column.keyOf(String(value)));
  const marks = filled(column).filter(
    (value) => isUnknownMark(value) && !named.includes(column.keyOf(value)),
  );
  const words = distinctWords(filled(column).filter((value) => !marks.includes(value)));
  // Among the codes of countries, NA is Namibia.
  const areCodes = words.every((value) => /^[A-Z]{2}$/.test(value) && truthOf(value) === undefined);
  if (marks.length > 0 && words.length === 2 && !areCodes) {
    const message = say`In ${quotedColumn(column.name)}, ${quotedValues(marks)} beside ${quotedValues(words)} is taken for a missing value.`;
    return {
      ...renamed(column, marks, ''),
      notices: [...column.notices, { code: 'unknown-outcome', message }],
    };
  }
  if (blank !== 'other' || words.length !== 1 || marks.length > 0) return column;
  const [no, yes] = column.numbers ? ['0', '1'] : ['no', 'yes'];
  return renamed(column, [''], truthOf(words[0]) === false ? yes : no);
}

function renamed(column: Categories, old: string[], name: string): Categories {
  const names = column.values.map((value) => (old.includes(value) ? name : value));
  const values = [...new Set(names)];
  return {
    ...column,
    values,
    categoryOf: column.categoryOf.map((category) => values.indexOf(names[category])),
    numbers: column.numbers && Float64Array.from(values, (value) => Number(value || NaN)),
    mixedCase: column.mixedCase
      .filter((category) => !old.includes(column.values[category]))
      .map((category) => values.indexOf(names[category])),
  };
}

/** Leaving the blanks out would make every rate 100%, and taking them for a no may be wrong too. */
export function askAboutBlanks(frame: Frame, column: Categories, { blank }: Settings): void {
  const [only, ...more] = distinctWords(filled(column));
  if (blank !== undefined || only === undefined || more.length > 0 || !column.values.includes('')) return;
  throw new UserError(
    'value-or-blank',
    say`${quotedColumn(column.name)} is either ${quotedValue(only)} or blank. Does a blank mean the other outcome?`,
    say`Say that it does${flagHint('blank', 'other')}, or that it is not known${flagHint('blank', 'unknown')}.`,
    firstPlaceOf(frame, column, column.values.indexOf('')),
    [
      { title: say`A blank is not ${quotedValue(only)}`, settings: { blank: 'other' } },
      { title: 'A blank is not known', settings: { blank: 'unknown' } },
    ],
  );
}

/** The values that are rare beside two common ones, such as the total in a last row. */
export function strayValues(
  column: Categories,
  people: Part = wholePart(column.column.codes.length),
): string[] {
  const words = distinctWords(filled(column));
  if (words.length < 3 || words.length > 12) return [];
  const counts = new Float64Array(column.values.length);
  people.rows.forEach((row, at) => (counts[categoryAt(column, row)] += people.counts?.[at] ?? 1));
  const held = (word: string): number => sum(counts.filter((_, at) => isSameWord(word, column.values[at])));
  const [first, second, ...rest] = words.toSorted((a, b) => held(b) - held(a));
  const strays = sum(rest.map(held));
  const isRare = strays < RARE * (strays + held(first) + held(second)) || (strays === 1 && held(second) > 3);
  return isRare && strays > 0 && strays < held(second) ? rest : [];
}

/** Any guess at which value is positive could fall on the stray. */
export function askAboutStrays(
  frame: Frame,
  column: Categories,
  people: People,
  { missing = [] }: Settings,
): void {
  const strays = strayValues(column, people);
  if (strays.length === 0) return;
  const common = filled(column).filter((value) => !strays.includes(value));
  throw new UserError(
    'stray-outcome',
    say`${quotedColumn(column.name)} holds ${quotedValues(common)}, and rarely ${quotedValues(strays)}. Is that an outcome?`,
    say`If not, remove the row or count the value as empty${flagHint('missing')}. If so, name the positive value${flagHint('positive')}.`,
    firstPlaceOf(frame, column, column.values.indexOf(strays[0])),
    [
      { title: say`Treat ${quotedValues(strays)} as empty`, settings: { missing: [...missing, ...strays] } },
      ...filled(column)
        .slice(0, 4)
        .map((positive) => ({
          title: say`Set ${quotedValue(positive)} against the rest`,
          settings: { positive },
        })),
    ],
  );
}
