// What a row stands for: one person, many, or one of a person's several rows.
import type { Question } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Column, TableInput } from './column';
import { whichColumn } from './questions';
import {
  agreementWithin,
  areRowsDifferent,
  chanceOfMatch,
  countsUp,
  ENOUGH_ROWS,
  FEW,
  shapeOf,
} from './shapes';

/** A role that was guessed. Where it is open, the column may or may not be in use. */
export interface Guess {
  column?: Column;
  question?: Question;
}

export function isRowNumber(column: Column, { frame }: TableInput): boolean {
  if (column.field === 0 && frame.hasIndex) return true;
  if (!column.isLoaded || !column.suggests('row-number') || column.facts.bins !== undefined) return false;
  // R calls a column with no name X, and so does anyone who writes an example.
  if (column.name.length === 1) return frame.rows >= ENOUGH_ROWS && countsUp(column, frame.rows);
  const { distinct, holds } = shapeOf(column);
  return distinct === frame.rows && holds !== 'numbers';
}

/** Whether nearly every row has a value of its own, which names it and measures nothing. */
export function namesRows(column: Column, rows: number): boolean {
  const { distinct, holds } = shapeOf(column);
  if (column.facts.bins !== undefined || distinct * 10 <= rows * 9 || holds === 'numbers') return false;
  const isNamed = column.suggests('id') || column.suggests('person') || column.suggests('person-id');
  return rows >= ENOUGH_ROWS
    ? isNamed || holds === 'text' || countsUp(column, rows)
    : isNamed && distinct === rows && rows > 4;
}

/** Rows that were people would repeat one another so many times, so rows that never do are counts. */
const REPEATS = { besideName: 1, alone: 5 };

/** `others` are the loaded columns that could tell rows apart. */
export function guessCount(others: Column[], free: Column[], rows: number): Guess {
  const holdsCounts = (column: Column): boolean =>
    column.stored().kind === 'categorical' &&
    shapeOf(column).holds === 'whole' &&
    column.values().values.every((value) => /^\d+$/.test(value));
  const besides = (column: Column): Column[] => others.filter((other) => other !== column);
  const repeatsBeside = (column: Column): number =>
    besides(column).reduce(
      (pairs, other) => (pairs < 1 ? pairs : pairs * chanceOfMatch(other)),
      (rows * (rows - 1)) / 2,
    );
  const isCounted = (column: Column, repeats: number): boolean =>
    besides(column).length > 0 && repeatsBeside(column) >= repeats && areRowsDifferent(besides(column), rows);

  const named = free.findLast((column) => column.suggests('count') && holdsCounts(column));
  const why = 'the rows are otherwise all different';
  if (named && isCounted(named, named.suggests('query-count') ? 0 : REPEATS.besideName))
    return { column: named.takeRole('count', 'evident', `its name says so, and ${why}`) };

  const [varied, ...more] = others.filter((column) => shapeOf(column).distinct > Math.min(FEW, rows / 2));
  const isLikely =
    !named &&
    varied &&
    more.length === 0 &&
    others.length > 2 &&
    free.includes(varied) &&
    holdsCounts(varied) &&
    !varied.suggests('pay') &&
    isCounted(varied, REPEATS.alone);
  const column = isLikely ? varied.takeRole('count', 'open', why) : undefined;
  const candidate = named ?? column;
  if (!candidate) return {};
  const text = say`Does ${quotedColumn(candidate.name)} say how many people a row stands for?`;
  const otherwise = {
    title: say`No, a row is one person${flagHint('count', '""')}`,
    settings: { count: '' },
  };
  return { column, question: whichColumn([candidate], undefined, { about: 'count', text, otherwise }) };
}

/** Records disagree now and then on a person's sex or race. */
const MOST_DIFFERING = 0.05;

/** `traits` are columns that do not change from one of a person's rows to the next, such as their sex. */
export function guessPerson(free: Column[], traits: Column[], rows: number): Guess {
  const repeating = free.filter((column) => {
    const { distinct, holds } = shapeOf(column);
    return distinct > FEW && distinct < rows && holds !== 'numbers';
  });
  /** Whether the traits stay the same within each of its values: surely, not, or with too little to go by. */
  function isSteady(column: Column, differing: number): boolean | undefined {
    const found = traits.map((trait) => agreementWithin(column, trait, differing * rows));
    if (found.some(({ repeats, differ }) => differ > differing * repeats)) return false;
    return found.some(({ isTelling }) => isTelling) || undefined;
  }
  const repeats = (column: Column): boolean => agreementWithin(column, column).repeats > 0;

  const ids = repeating.filter((column) => column.suggests('person-id') && repeats(column));
  const others = repeating.filter(
    (column) => !ids.includes(column) && (column.suggests('id') || column.suggests('person')),
  );
  const evident =
    ids.find((column) => isSteady(column, MOST_DIFFERING) !== false) ??
    others.find((column) => isSteady(column, MOST_DIFFERING));
  if (evident)
    return { column: evident.takeRole('person', 'evident', 'it is named like an id, and its values repeat') };

  const unnamed = repeating.filter(
    (column) =>
      shapeOf(column).distinct * 2 <= rows &&
      !column.suggests('personal-name') &&
      !column.suggests('trait') &&
      isSteady(column, 0),
  );
  const [candidate] = [...ids, ...unnamed];
  if (!candidate) return {};
  const text = say`Are the rows with one value of ${quotedColumn(candidate.name)} one person?`;
  const otherwise = {
    title: say`No, each row is another person${flagHint('person', '""')}`,
    settings: { person: '' },
  };
  return { question: whichColumn([candidate], undefined, { about: 'person', text, otherwise }) };
}
