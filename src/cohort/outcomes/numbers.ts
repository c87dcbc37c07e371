import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValue, say } from '../../common/message';
import type { Column } from '../../roles/column';
import { attributeOf, categoryAt } from '../../table/values/categories';
import { rejectDoubt } from '../../table/values/number-columns';
import type { Amount, Score } from '../cohort';
import type { Feature } from '../features/bins';
import type { People } from '../people/people';

/** Each row's number, NaN where it is empty. The array may be the column's own, and must not be changed. */
export function numbersOf(source: Column, hasCutOff = false): Float64Array {
  const held = source.numbers();
  if (held) return held;
  const column = source.values();
  rejectDoubt(column);
  const scores = column.values.map((value, category) =>
    value === '' ? NaN : (column.numbers?.[category] ?? Number(column.keyOf(value))),
  );
  const odd = column.values.findIndex((value, category) => value !== '' && Number.isNaN(scores[category]));
  if (odd >= 0) {
    throw new UserError(
      'not-numbers',
      hasCutOff
        ? say`${quotedColumn(column.name)} has a cut-off, but ${quotedValue(column.values[odd])} is not a score.`
        : say`In ${quotedColumn(column.name)}, ${quotedValue(column.values[odd])} is not a number.`,
      say`Correct it, count it as empty${flagHint('missing')}, or ${hasCutOff ? 'remove the cut-off' : 'choose another column'}.`,
      source.placeOfValue(column, odd),
    );
  }
  const byRow = new Float64Array(column.column.codes.length);
  for (let row = 0; row < byRow.length; row++) byRow[row] = scores[categoryAt(column, row)];
  return byRow;
}

function ofPeople(source: Column, { rows }: People): Float64Array {
  if (source.isPrivatized) {
    throw new UserError(
      'not-numbers',
      say`${quotedColumn(source.name)} is privatized, so its values cannot be read as scores or amounts.`,
      'Choose another column.',
      source.placeOf(),
    );
  }
  const all = numbersOf(source);
  return all.length === rows.length ? all : new Float64Array(rows.length).map((_, at) => all[rows[at]]);
}

export function readAmount(source: Column, people: People): Amount {
  return { kind: 'amount', name: source.name, values: ofPeople(source, people) };
}

export function readScore(source: Column, people: People, identity: object): Score {
  const { threshold, below } = source.facts;
  const asFeature = (): Feature => attributeOf(source.values(), people);
  return {
    kind: 'score',
    name: source.name,
    values: ofPeople(source, people),
    threshold,
    below,
    identity,
    asFeature,
  };
}

export const canBeCut = (source: Column): boolean =>
  (source.values().numbers?.filter(Number.isFinite).length ?? 0) >= 3;

/** For mending a score, which is refused before anything else is said of it. */
export function requireScores(source: Column): void {
  rejectDoubt(source.values());
  if (canBeCut(source)) return;
  throw new UserError(
    'not-scores',
    say`Cut-offs need a score, and ${quotedColumn(source.name)} is not one. A score holds only numbers, with at least three different values.`,
    say`Choose the column with the model’s scores${flagHint('prediction')}, or mend its decisions in two steps${flagHint('method', 'two-step')}.`,
  );
}
