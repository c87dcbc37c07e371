import { UserError } from '../common/errors';
import { flagHint, givenFor, quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { factChange } from '../options/changes';
import type { Settings } from '../options/settings';
import { UNLABELLED } from '../stats/rates/tally';
import type { Value } from '../table/reading';
import { type Categories, findCategory, sorted } from '../table/values/categories';
import { askAboutBlanks } from './blanks';
import type { Column } from './column';
import { type CountedRows, distinctWords, filled, strayValues } from './outcome-values';
import { isSameWord, truthOf } from './vocabulary';

/** A column's values read as 0 or 1. */
export interface Sides {
  column: Categories;
  /** For each category: 0, 1, or UNLABELLED where it is empty. */
  sides: Uint8Array;
  /** What 0 and 1 stand for, in the user's words. */
  names: [string, string];
  /** Whether we chose one class of several, and not the user. */
  isGuessedClass?: boolean;
  notices: Notice[];
}

/** The label with one value against the rest. */
export function binaryLabel(column: Categories, positive: Value | undefined): Sides {
  const values = filled(column);
  if (values.length === 0) {
    throw new UserError(
      'no-rows',
      say`${quotedColumn(column.name)} is empty in every row.`,
      'Choose another column.',
    );
  }
  const chosen = positive === undefined ? guessPositive(column) : valueOf(column, positive, 'positive');
  // Where every value is a word for yes or for no, a guess takes all those for yes.
  const isGuessedPair =
    positive === undefined && !column.numbers && values.every((value) => truthOf(value) !== undefined);
  const isOne = (value: string): boolean =>
    isSameWord(chosen, value) || (isGuessedPair && truthOf(chosen) === true && truthOf(value) === true);
  const [ones, others] = [values.filter(isOne), values.filter((value) => !isOne(value))];
  const said = say`In ${quotedColumn(column.name)}, ${ones.length > 1 ? say`${quotedValues(ones)} count` : say`${quotedValue(chosen)} counts`} as positive${values.length > 2 ? say`, against ${quotedValues(others, 4)}` : ''}.`;
  const notices =
    positive === undefined
      ? [{ code: 'positive-guessed', message: say`${said} That is a guess.` }]
      : noticeIf(values.length > 2, 'one-against-rest', said);
  const isGuessedClass = positive === undefined && !isGuessedPair && distinctWords(values).length > 2;
  return { ...binaryOf(column, ones.length > 0 ? ones : [chosen]), isGuessedClass, notices };
}

/** A word for yes; else the largest number; else the last in the alphabet that is no word for no. */
function guessPositive(column: Categories): string {
  const values = filled(column);
  const yes = values.filter((value) => truthOf(value) === true).sort();
  const numbers = column.values
    .map((value, category) => ({ value, number: column.numbers?.[category] ?? NaN }))
    .filter(({ number }) => Number.isFinite(number))
    .sort((a, b) => a.number - b.number);
  const others = values.filter((value) => truthOf(value) !== false).sort();
  // With nothing but a word for no, the positive value is one that nobody has.
  return (
    (numbers.length > 1 ? numbers.at(-1)!.value : yes[0]) ??
    others.at(-1) ??
    (values.length > 1 ? values.sort().at(-1)! : column.numbers ? '1' : 'yes')
  );
}

export function valueOf(column: Categories, typed: Value, setting: string): string {
  const value = column.values[findCategory(column, typed)];
  if (value) return value;
  // A column may hold one outcome alone, such as the decisions of a model that refuses everyone.
  const [only, ...more] = filled(column);
  const [truth, otherTruth] = [truthOf(String(typed)), truthOf(only ?? '')];
  if (more.length === 0 && truth !== undefined && otherTruth === !truth) return String(typed);
  throw new UserError(
    'unknown-value',
    say`${quotedColumn(column.name)} has no value ${quotedValue(String(typed))}${givenFor(setting)}.`,
    say`Use one of ${quotedValues(filled(column))}.`,
  );
}

export function binaryOf(column: Categories, ones: string[]): Sides {
  const keys = ones.map(column.keyOf);
  const isOne = (value: string): boolean =>
    keys.includes(column.keyOf(value)) || ones.some((one) => isSameWord(one, value));
  const sides = Uint8Array.from(column.values, (value) => (value === '' ? UNLABELLED : Number(isOne(value))));
  const zeros = distinctWords(sorted(column.values.filter((_, category) => sides[category] === 0)).reverse());
  const one = distinctWords(ones.toSorted((a, b) => b.length - a.length))
    .sort((a, b) => ones.indexOf(a) - ones.indexOf(b))
    .join(' or ');
  return { column, sides, names: [zeros.length === 1 ? zeros[0] : `not ${one}`, one], notices: [] };
}

/** A column that must have two sides. Where they are in doubt, it asks. */
export function readSides(source: Column, people: CountedRows, { missing }: Settings): Sides {
  const { positive } = source.facts;
  askAboutBlanks(source);
  if (positive === undefined) askAboutStrays(source, people, missing);
  return binaryLabel(source.outcomes(), positive);
}

/** Any guess at which value is positive could fall on the stray. */
function askAboutStrays(source: Column, people: CountedRows, missing: Value[] = []): void {
  const column = source.outcomes();
  const strays = strayValues(column, people);
  if (strays.length === 0) return;
  const common = filled(column).filter((value) => !strays.includes(value));
  throw new UserError(
    'stray-outcome',
    say`${quotedColumn(column.name)} holds ${quotedValues(common)}, and rarely ${quotedValues(strays)}. Is that an outcome?`,
    say`If not, remove the row or count the value as empty${flagHint('missing')}. If so, name the positive value${flagHint('positive')}.`,
    source.placeOfValue(column, column.values.indexOf(strays[0])),
    [
      { title: say`Treat ${quotedValues(strays)} as empty`, settings: { missing: [...missing, ...strays] } },
      ...filled(column)
        .slice(0, 4)
        .map((positive) => ({
          title: say`Set ${quotedValue(positive)} against the rest`,
          settings: factChange(column.name, { positive }),
        })),
    ],
  );
}
