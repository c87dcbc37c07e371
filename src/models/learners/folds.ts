import { type Part, peopleIn, splitPeople } from '../../cohort/people/parts';
import { concatenated, sum } from '../../common/arithmetic';
import type { Random } from '../../common/random';

/** A model is fitted to some people, and checked on the others. */
export interface Fold {
  fitted: Part;
  checked: Part;
}

/** With fewer people than this, one split leaves too few to check on. */
const ENOUGH_FOR_ONE_SPLIT = 8000;
const ENOUGH_FOR_THREE_FOLDS = 2000;

/** One split that checks on this share of the people, or for a small table, cross-validation. */
export function foldsOf(part: Part, share: number, random: Random): Fold[] {
  const people = peopleIn(part);
  if (people >= ENOUGH_FOR_ONE_SPLIT) {
    const [fitted, checked] = splitPeople(part, share, random);
    return [{ fitted, checked }];
  }
  return crossFolds(part, people >= ENOUGH_FOR_THREE_FOLDS ? 3 : 5, random);
}

/** Each person is checked in one fold, and fitted in the others. */
export function crossFolds(part: Part, folds: number, random: Random): Fold[] {
  const pieces: Part[] = [];
  let rest = part;
  for (let left = folds; left > 0; left--) {
    const [others, piece] = splitPeople(rest, 1 / left, random);
    pieces.push(piece);
    rest = others;
  }
  return pieces.map((checked) => ({
    fitted: joinParts(pieces.filter((piece) => piece !== checked)),
    checked,
  }));
}

/** One after another. A counted row may then stand several times. */
export function joinParts(parts: Part[]): Part {
  const rows = new Uint32Array(sum(parts.map((part) => part.rows.length)));
  let filled = 0;
  for (const part of parts) {
    rows.set(part.rows, filled);
    filled += part.rows.length;
  }
  return {
    rows,
    persons: parts[0].persons,
    counts: parts[0].counts && concatenated(parts.map((part) => part.counts!)),
  };
}
