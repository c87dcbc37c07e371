import { type Message, quotedColumn, say } from '../common/message';
import type { Column } from './column';
import { namedLike } from './names';
import { ENOUGH_ROWS, FEW, recodes, shapeOf } from './shapes';
import { attributeNamedBy } from './vocabulary';

/** A column of nationalities has more values than any other that is protected. */
const MOST_VALUES = 250;

const NAMED = ['sex', 'race', 'ethnicity', 'other-protected'] as const;

export const soundsProtected = (column: Column): boolean =>
  NAMED.some((hint) => column.suggests(hint)) || column.suggests('whole-group');

export const looksPrivatized = (column: Column): boolean =>
  column.isPrivatized || column.suggests('privatized-attribute');

export function attributeOfValues(column: Column): ReturnType<typeof attributeNamedBy> {
  const { distinct, values, holds } = shapeOf(column);
  return holds === 'text' && distinct <= 2 * FEW ? attributeNamedBy(values) : undefined;
}

/** Why a column is protected, if it is. */
function evidenceOf(column: Column): string | undefined {
  const isOutcome = (['label', 'outcome', 'decision', 'prediction', 'model-score'] as const).some((hint) =>
    column.suggests(hint),
  );
  if (looksPrivatized(column))
    return isOutcome && !column.suggests('of-attribute') ? undefined : 'it is privatized';
  if (column.suggests('whole-group')) return 'its name says so';
  if (!column.isLoaded) return undefined;

  const { distinct, holds, values } = shapeOf(column);
  // Nobody's sex is yes or no.
  const isAct =
    column.suggests('sex') && holds === 'text' && values.every((value) => /^(yes|no)$/i.test(value));
  const most =
    holds === 'text' || (column.suggests('category') && !column.suggests('share')) ? MOST_VALUES : FEW;
  const attribute = attributeOfValues(column);
  const byValues = attribute !== undefined && attribute !== 'marital';
  const byName =
    (soundsProtected(column) && !isAct && distinct <= most && holds !== 'numbers') ||
    (column.suggests('one-group') && distinct <= 2 && attribute !== 'marital');
  if (byName && byValues) return 'its name and its values say so';
  if ((isOutcome && !column.suggests('of-attribute')) || !(byName || byValues)) return undefined;
  return byName ? 'its name says so' : 'its values say so';
}

export interface Sensitive {
  /** Those to audit where the user names none, the likeliest first. */
  evident: Column[];
  /** Age, marital and veteran status. */
  offered: Column[];
}

/** Marks each of these columns that is protected or may be, or that recodes such a column. */
export function markSensitive(
  free: Column[],
  declared: Column[],
  soundsLikeOutcome: (column: Column) => boolean,
): Sensitive {
  const mark = (column: Column, sensitivity: Column['sensitivity'], why: Message): Column =>
    Object.assign(column, { sensitivity, why });
  // Beside a column that is plainly of sex, an F and an M are other codes, such as felony and misdemeanour.
  const hasSex = [...free, ...declared].some((column) => column.suggests('sex'));
  const isCode = (column: Column): boolean =>
    hasSex &&
    column.isLoaded &&
    !soundsProtected(column) &&
    !looksPrivatized(column) &&
    attributeOfValues(column) === 'sex' &&
    shapeOf(column).values.every(({ length }) => length === 1);
  const found = free.filter((column) => {
    const why = !isCode(column) && evidenceOf(column);
    return why && mark(column, 'protected', why);
  });
  for (const column of declared) mark(column, 'protected', 'you said so');

  const rest = (): Column[] =>
    free.filter((column) => column.isLoaded && !column.sensitivity && !soundsLikeOutcome(column));
  const offered = rest().filter(
    (column) => column.suggests('offered') || attributeOfValues(column) === 'marital',
  );
  for (const column of offered) mark(column, 'offered', 'it may be protected');

  for (const column of rest().filter(
    (each) => each.suggests('share') && (soundsProtected(each) || each.suggests('one-group')),
  ))
    mark(column, 'protected', 'it measures a protected attribute');

  const sources = [...declared, ...found, ...offered].filter((column) => column.isLoaded);
  for (const column of rest()) {
    // A declared column of many values, such as the district, settles much that is no recoding of it.
    const source = sources.find(
      (each) => recodes(column, each) && (offered.includes(each) || shapeOf(each).distinct <= FEW),
    );
    if (source) mark(column, source.sensitivity, say`it recodes ${quotedColumn(source.name)}`);
  }
  const evident = [
    ...found.filter((column) => column.isPrivatized),
    ...found.filter(looksPrivatized),
    ...namedLike('group', found),
    ...found,
  ];
  return { evident: [...new Set(evident)], offered };
}

/** Marks the columns of words that tell a protected attribute and more, such as a finer origin. */
export function markFinerCodings(plain: Column[], attributes: Column[], rows: number): void {
  for (const column of plain) {
    const { holds, distinct } = shapeOf(column);
    if (holds !== 'text' || distinct > MOST_VALUES || distinct * ENOUGH_ROWS > rows) continue;
    const source = attributes.find((each) => !looksPrivatized(each) && recodes(each, column));
    if (source)
      Object.assign(column, {
        sensitivity: 'protected',
        why: say`it tells ${quotedColumn(source.name)} for everyone`,
      });
  }
}
