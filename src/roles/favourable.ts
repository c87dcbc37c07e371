import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import type { Notice } from '../common/notice';
import { plural } from '../common/words';
import { findCategory } from '../table/values/categories';
import type { Value } from '../table/reading';
import { factChange } from '../options/changes';
import { isSameValue } from './model';
import { nameSuggests } from './names';
import { distinctWords, filled } from './outcome-values';
import type { Sides } from './sides';
import { isFavourableWord, isGoodOutcome, truthOf } from './vocabulary';

/** The side that is for the person, where the words say: "Approved", or a yes in a column named so. */
export function favourableSide({ column, sides }: Sides): 0 | 1 | undefined {
  const isNamed = nameSuggests(column.name, 'favourable');
  const found = column.values.flatMap((value, category) => {
    const isFor = isFavourableWord(value) ?? (isNamed ? truthOf(value) : undefined);
    return isFor === undefined ? [] : [isFor ? sides[category] : 1 - sides[category]];
  });
  return new Set(found).size === 1 ? (found[0] as 0 | 1) : undefined;
}

/** The decision that people want, which selection rates count. */
export interface Favourable {
  favourable: 0 | 1;
  isFavourableKnown: boolean;
  notices: Notice[];
}

/** Decisions are read from a column's `values`; or they are a model's, with only `names`; or a score's, with neither. */
export function favourableOf(
  typed: Value | undefined,
  label: Sides | undefined,
  { values, names = ['0', '1'] }: { values?: Sides; names?: string[] },
): Favourable {
  if (typed !== undefined)
    return { favourable: sideNamed(typed, label, values, names), isFavourableKnown: true, notices: [] };
  const evident = values && favourableSide(values);
  const favourable = evident ?? 1;
  return {
    favourable,
    isFavourableKnown: evident !== undefined,
    notices: favourable ? adverseNotices(label) : [],
  };
}

/** The favourable outcome may be named as a label or as a prediction. */
function sideNamed(
  typed: Value,
  label: Sides | undefined,
  values: Sides | undefined,
  names: string[],
): 0 | 1 {
  const text = String(typed);
  const columns = [label, values].filter((sides) => sides !== undefined);
  for (const { column, sides, names: own } of columns) {
    // A side of several values can be named as results name it, such as "not High".
    if (own.includes(text)) return own.indexOf(text) as 0 | 1;
    const bit = sides[findCategory(column, typed)];
    if (bit === 1) return 1;
    const zeros = distinctWords(column.values.filter((_, category) => sides[category] === 0)).length;
    if (bit === 0 && zeros === 1) return 0;
    if (bit === 0) {
      throw new UserError(
        'unknown-value',
        say`${quotedValue(text)} is one of ${plural(zeros, 'value')} that count as negative, so it cannot be favourable alone.`,
        'Make it the positive value.',
      );
    }
  }
  const side = columns.length === 0 ? names.findIndex((name) => isSameValue(typed, name)) : -1;
  if (side >= 0) return side as 0 | 1;
  throw new UserError(
    'unknown-value',
    say`${quotedValue(text)} is not an outcome, so it cannot be favourable.`,
    say`Use one of ${quotedValues(columns.length > 0 ? filled(columns[0].column) : names)}.`,
  );
}

/** Whether the label's 1 is good for a person, where its words say. */
export function isGoodForPerson({ column, names }: Sides): boolean | undefined {
  const truth = truthOf(names[1]);
  return (
    isGoodOutcome(names[1]) ??
    (nameSuggests(column.name, 'adverse') && truth !== undefined ? !truth : undefined)
  );
}

/** Unless told otherwise, selection rates count predictions of 1, even where 1 is a default or an arrest. */
function adverseNotices(label?: Sides): Notice[] {
  if (!label || isGoodForPerson(label) !== false) return [];
  const message = say`Selection rates take it to be good for a person to be predicted ${quotedValue(label.names[1])} in ${quotedColumn(label.column.name)}, which sounds bad. If it is, say so${flagHint('favourable')}. No gap depends on it; the ratios do.`;
  const answers = [
    {
      title: 'That decision is bad for a person',
      settings: factChange(label.column.name, { favourable: label.names[0] }),
    },
  ];
  return [{ code: 'favour-assumed', message, answers }];
}
