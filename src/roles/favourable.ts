import { type Question, UserError } from '../common/errors';
import { quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import { plural } from '../common/words';
import { factChange } from '../options/changes';
import { MODEL_OUTPUT } from '../table/names';
import type { Value } from '../table/reading';
import { type Categories, findCategory } from '../table/values/categories';
import type { Basis } from './column';
import { isSameValue } from './model';
import { nameSuggests } from './names';
import { distinctWords, filled } from './outcome-values';
import type { Roles } from './roles';
import type { Sides } from './sides';
import { isFavourableWord, isWanted, plainTruthOf } from './vocabulary';

/** For each value, whether people want it, where its own words say so, or it is a yes or a no and the column's name does. */
function wantedValues(column: Categories): (boolean | undefined)[] {
  const { name, values } = column;
  const isYesOrNo = filled(column).every((value) => plainTruthOf(value) !== undefined);
  if (isYesOrNo) {
    const [isGood, isBad] = [nameSuggests(name, 'favourable'), nameSuggests(name, 'adverse')];
    return values.map((value) => (value && isGood !== isBad ? plainTruthOf(value) === isGood : undefined));
  }
  // Beside "hire", a "pass" is a refusal.
  const wanted = values.map(
    values.some((value) => isFavourableWord(value) !== undefined) ? isFavourableWord : isWanted,
  );
  // People are also selected for redundancy, and admitted to hospital.
  const isVague = (value: string): boolean =>
    (/selected$/i.test(value) && !nameSuggests(name, 'plain')) ||
    (/^admit/i.test(value) && !wanted.includes(false));
  return wanted.map((is, at) => (isVague(values[at]) ? undefined : is));
}

/** The side that is for the person, where the words say. Those of side 1 come first, since the rest may be a mixture. */
export function favourableSide({ column, sides }: Pick<Sides, 'column' | 'sides'>): 0 | 1 | undefined {
  const wanted = wantedValues(column);
  const [zeros, ones] = [0, 1].map(
    (side) => new Set(wanted.filter((is, at) => is !== undefined && sides[at] === side)),
  );
  if (ones.size > 1 || (ones.size === 0 && zeros.size !== 1)) return undefined;
  if (wanted.every((is, at) => sides[at] > 1 || is === ones.has(true)) && ones.size + zeros.size > 1)
    return undefined;
  return (ones.size === 1 ? ones.has(true) : zeros.has(false)) ? 1 : 0;
}

/** The one value of a column that is good for a person, as it was typed for it or as the words say. */
export function favourableValue(column: Categories, typed?: Value): string | undefined {
  if (typed !== undefined) return column.values[findCategory(column, typed)];
  const wanted = wantedValues(column);
  const good = distinctWords(column.values.filter((_, at) => wanted[at]));
  const notBad = distinctWords(column.values.filter((value, at) => value && wanted[at] !== false));
  return good.length === 1
    ? good[0]
    : good.length === 0 && notBad.length === 1 && wanted.includes(false)
      ? notBad[0]
      : undefined;
}

/** The decision that people want, which selection rates count. Where that is not known they count 1. */
export interface Favourable {
  favourable: 0 | 1;
  isFavourableKnown: boolean;
}

/** Decisions are read from a column's `values`; or they are a model's, with only `names`; or a score's, with neither. */
export interface DecisionWords {
  values?: Sides;
  names?: string[];
  /** Whether a decision of 1 goes with the label's 1 or with its 0, if that is known. */
  predicts?(): 0 | 1 | undefined;
}

export function favourableOf(
  { favourable: typed, prediction, settings }: Pick<Roles, 'favourable' | 'prediction' | 'settings'>,
  label: (Sides & { basis: Basis }) | undefined,
  { values, names = ['0', '1'], predicts = () => 1 }: DecisionWords,
): Favourable {
  const known = (favourable: 0 | 1): Favourable => ({ favourable, isFavourableKnown: true });
  // What is said of the decisions themselves holds whichever label they are set beside.
  const said = settings.favourable === undefined ? prediction?.facts.favourable : undefined;
  if (said !== undefined) {
    const side = values?.sides[findCategory(values.column, said)];
    return known(side === 0 || side === 1 ? side : sideNamed(said, undefined, values, names));
  }
  if (typed !== undefined) {
    const side = sideNamed(typed, label, values, names);
    // A flag names no column, and a 1 may be a default in the label and an approval in the decisions.
    const own =
      settings.favourable === undefined || !values
        ? undefined
        : values.sides[findCategory(values.column, typed)];
    if (own === undefined || own === side) return known(side);
    return known(favourableSide(values!) ?? (label?.basis === 'declared' ? side : (own as 0 | 1)));
  }

  const byLabel = (): 0 | 1 | undefined => {
    const good = label?.basis === 'open' ? undefined : label && favourableSide(label);
    const predicted = good === undefined ? undefined : predicts();
    return predicted === undefined ? undefined : predicted === good ? 1 : 0;
  };
  const evident = (values && favourableSide(values)) ?? byLabel();
  return { favourable: evident ?? 1, isFavourableKnown: evident !== undefined };
}

/** `typed` is how each candidate is named to the settings and to a flag, where that is not by its own words. */
export function favourableQuestion(
  column: string,
  candidates: string[],
  {
    inSettings = candidates,
    asFlag = inSettings,
    under = column,
  }: { inSettings?: Value[]; asFlag?: Value[]; under?: string } = {},
): Question {
  return {
    about: 'favourable',
    column,
    text: say`Which ${column === MODEL_OUTPUT ? 'decision of the model' : say`value of ${quotedColumn(column)}`} is good for a person?`,
    candidates,
    answers: candidates.map((value, at) => ({
      title: quotedValue(value),
      settings: factChange(under, { favourable: inSettings[at] }),
      options: { favourable: asFlag[at] },
    })),
    isOffer: true,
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
