import { cached } from '../common/cache';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Column } from './column';
import { type Guess, whichColumn } from './questions';
import { areRowsDifferent, chanceOfMatch, FEW, shapeOf } from './shapes';

/** Rows that were people would repeat one another so many times, so rows that never do are counts. */
const REPEATS = { besideName: 1, alone: 5 };
/** So many rows show whether a table's rows repeat. */
const FIRST_ROWS = 2000;
const MOST_TRIED = 5;

/** A few other cells, such as "<5", are faults to be shown once it is the count. */
function holdsCounts(column: Column): boolean {
  const stored = column.stored();
  if (stored.kind === 'numeric') return false;
  const isWhole = (code: number): boolean => /^\d+(\.0+)?$/.test(stored.spellings[code]);
  const tried = stored.codes.subarray(0, FIRST_ROWS);
  return tried.filter(isWhole).length >= 0.7 * tried.length;
}

/** `telling` are the loaded columns that could tell rows apart, and `free` those that could be the count. */
export function guessCount(telling: Column[], free: Column[], rows: number): Guess {
  const first = Math.min(rows, FIRST_ROWS);
  const chanceOf = (column: Column): number =>
    cached(column, 'chance of a match', '', () => chanceOfMatch(column, first));
  function isCounted(column: Column, least: number): boolean {
    const others = telling.filter((other) => other !== column);
    const repeats = others.reduce(
      (pairs, other) => (pairs < least ? pairs : pairs * chanceOf(other)),
      (first * (first - 1)) / 2,
    );
    return (
      others.length > 0 &&
      repeats >= least &&
      areRowsDifferent(others, first) &&
      areRowsDifferent(others, rows)
    );
  }

  const named = free.findLast((column) => column.suggests('count') && holdsCounts(column));
  const why = 'the rows are otherwise all different';
  if (named && isCounted(named, named.suggests('query-count') ? 0 : REPEATS.besideName))
    return { column: named.takeRole('count', 'evident', `its name says so, and ${why}`) };

  const isVaried = (column: Column): boolean =>
    shapeOf(column).holds === 'whole' &&
    shapeOf(column).distinct > Math.min(FEW, rows / 2) &&
    !column.suggests('pay') &&
    !column.suggests('code');
  const likely =
    named || telling.length < 3
      ? undefined
      : (free.findLast(
          (column) =>
            column.suggests('count-word') && holdsCounts(column) && isCounted(column, REPEATS.besideName),
        ) ??
        free
          .filter(isVaried)
          .slice(-MOST_TRIED)
          .findLast((column) => isCounted(column, REPEATS.alone) && holdsCounts(column)));
  const candidate = named ?? likely;
  if (!candidate) return {};
  const text = say`Does ${quotedColumn(candidate.name)} say how many people a row stands for?`;
  const otherwise = {
    title: say`No, a row is one person${flagHint('count', '""')}`,
    settings: { count: '' },
  };
  return {
    column: likely?.takeRole('count', 'open', why),
    question: whichColumn([candidate], undefined, { about: 'count', text, otherwise }),
  };
}
