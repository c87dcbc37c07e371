import { UserError } from '../common/errors';
import { quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { listed, plural } from '../common/words';
import { type Categories, categoryAt, findCategory } from '../data/categories';
import type { Value } from '../data/reading';
import { UNLABELLED } from '../stats/rates/tally';
import { sorted } from './group-column';
import { FAVOURABLE_NAMES, fieldsNamed } from './guesses';
import type { TableInput } from './input';
import { askAboutBlanks, askAboutStrays, distinctWords, filled } from './outcome-column';
import type { People } from './people';
import { favourOf, isSameWord, truthOf } from './vocabulary';

/** A column's values read as 0 or 1. */
export interface Binary {
  column: Categories;
  /** For each category: 0, 1, or UNLABELLED where it is empty. */
  sides: Uint8Array;
  /** What 0 and 1 stand for, in the user's words. */
  names: [string, string];
  notices: Notice[];
}

/** The side of each of these people. */
export function bitsOf({ column, sides }: Pick<Binary, 'column' | 'sides'>, { rows }: People): Uint8Array {
  const bits = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) bits[at] = sides[categoryAt(column, rows[at])];
  return bits;
}

/** A column that must have two sides. Where they are in doubt, it asks. */
export function readOutcome({ frame, settings }: TableInput, column: Categories, people: People): Binary {
  askAboutBlanks(frame, column, settings);
  if (settings.positive === undefined) askAboutStrays(frame, column, people, settings);
  return binaryLabel(column, settings.positive);
}

/** The label with one value against the rest. */
export function binaryLabel(column: Categories, positive: Value | undefined): Binary {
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
  return { ...binaryOf(column, ones.length > 0 ? ones : [chosen]), notices };
}

/** A word for yes; else the largest number; else the last in the alphabet that is no word for no. */
function guessPositive(column: Categories): string {
  const values = filled(column);
  const yes = values.filter((value) => truthOf(value) === true).sort();
  const numbers = values
    .filter((value) => Number.isFinite(Number(value)))
    .sort((a, b) => Number(a) - Number(b));
  const isNumeric = column.numbers !== undefined && numbers.length > 1;
  const others = values.filter((value) => truthOf(value) !== false).sort();
  // With nothing but a word for no, the positive value is one that nobody has.
  return (
    (isNumeric ? numbers.at(-1) : yes[0]) ??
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
    say`${quotedColumn(column.name)} has no value ${quotedValue(String(typed))}, which was given for "${setting}".`,
    say`Use one of ${quotedValues(filled(column))}.`,
  );
}

export function binaryOf(column: Categories, ones: string[]): Binary {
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

/** The side that is for the person, where the words say: "Approved", or a yes in a column named so. */
export function favourableSide({ column, sides }: Binary): 0 | 1 | undefined {
  const isNamed = fieldsNamed({ names: [column.name] }, FAVOURABLE_NAMES).length > 0;
  const found = column.values.flatMap((value, category) => {
    const isFor = favourOf(value) ?? (isNamed ? truthOf(value) : undefined);
    return isFor === undefined ? [] : [isFor ? sides[category] : 1 - sides[category]];
  });
  return new Set(found).size === 1 ? (found[0] as 0 | 1) : undefined;
}

/** The favourable outcome may be named as a label or as a prediction. A score has no `prediction` to name. */
export function favourableBit(
  favourable: Value | undefined,
  label: Binary | undefined,
  prediction: Binary | undefined,
): 0 | 1 {
  if (favourable === undefined) return prediction ? (favourableSide(prediction) ?? 1) : 1;
  const columns = [label, prediction].filter((binary) => binary !== undefined);
  for (const { column, sides, names } of columns) {
    // A side of several values can be named as results name it, such as "not High".
    if (names.includes(String(favourable))) return names.indexOf(String(favourable)) as 0 | 1;
    const bit = sides[findCategory(column, favourable)];
    if (bit === 1) return 1;
    const zeros = distinctWords(column.values.filter((_, category) => sides[category] === 0)).length;
    if (bit === 0 && zeros === 1) return 0;
    if (bit === 0) {
      throw new UserError(
        'unknown-value',
        say`${quotedValue(String(favourable))} is one of ${plural(zeros, 'value')} that count as negative, so it cannot be favourable alone.`,
        'Make it the positive value.',
      );
    }
  }
  if (columns.length === 0 && ['0', '1'].includes(String(favourable))) return Number(favourable) as 0 | 1;
  const choices = columns.length > 0 ? quotedValues(filled(columns[0].column)) : listed(['0', '1']);
  throw new UserError(
    'unknown-value',
    say`${quotedValue(String(favourable))} is not an outcome, so it cannot be favourable.`,
    say`Use one of ${choices}.`,
  );
}
