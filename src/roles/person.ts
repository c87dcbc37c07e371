import { flagHint, quotedColumn, say } from '../common/message';
import type { Column } from './column';
import { attributeOfValues, looksPrivatized } from './protected';
import { type Guess, whichColumn } from './questions';
import { agreementWithin, FEW, shapeOf } from './shapes';

/** Records disagree now and then on a person's sex or race. */
export const MOST_DIFFERING = 0.05;

/** A person's `traits`, the protected columns, do not change from one of their rows to the next. */
export function guessPerson(free: Column[], traits: Column[], rows: number): Guess {
  const repeating = free.filter((column) => {
    const { distinct, holds } = shapeOf(column);
    return distinct > FEW && distinct < rows && holds !== 'numbers';
  });
  const sexes = traits.filter(
    (trait) => !looksPrivatized(trait) && (trait.suggests('sex') || attributeOfValues(trait) === 'sex'),
  );

  /** Whether these traits stay the same within each of its values: surely, not, or with too little to go by. */
  function isSteady(column: Column, some: Column[], differing = MOST_DIFFERING): boolean | undefined {
    const found = some.map((trait) => ({ trait, ...agreementWithin(column, trait, differing * rows) }));
    const steady = found.filter(({ repeats, differ }) => differ <= differing * repeats);
    if (steady.some(({ isTelling }) => isTelling)) return true;
    // A privatized trait may have been drawn anew for each row.
    return found.some((each) => !steady.includes(each) && !looksPrivatized(each.trait)) ? false : undefined;
  }
  const isOften = (column: Column): boolean => shapeOf(column).distinct * 2 <= rows;
  const verdictOn = (column: Column): boolean | undefined =>
    isSteady(column, sexes.length > 0 ? sexes : traits);

  const ids = repeating.filter(
    (column) => column.suggests('person-id') && agreementWithin(column, column).repeats > 0,
  );
  const others = repeating.filter(
    (column) => !ids.includes(column) && (column.suggests('id') || column.suggests('person')),
  );
  // People of one race may well live in one tract.
  const evident =
    ids.find((column) => verdictOn(column) !== false) ??
    others.find((column) => !column.suggests('place') && verdictOn(column));
  if (evident)
    return { column: evident.takeRole('person', 'evident', 'it is named like an id, and its values repeat') };

  const isUnnamed = (column: Column): boolean =>
    !column.suggests('personal-name') && !column.suggests('trait');
  const candidate =
    ids.at(0) ??
    others.find((column) => isOften(column) && verdictOn(column) !== false) ??
    repeating.find((column) => isOften(column) && isUnnamed(column) && isSteady(column, sexes, 0));
  if (!candidate) return {};
  const text = say`Are the rows with one value of ${quotedColumn(candidate.name)} one person?`;
  const otherwise = {
    title: say`No, each row is another person${flagHint('person', '""')}`,
    settings: { person: '' },
  };
  return { question: whichColumn([candidate], undefined, { about: 'person', text, otherwise }) };
}
