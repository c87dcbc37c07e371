import { UserError } from '../common/errors';
import { flagHint, hint, quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import type { Notice } from '../common/notice';
import type { Facts } from '../options/settings';
import { findCategory } from '../table/values/categories';
import { rejectDoubt } from '../table/values/number-columns';
import { askAboutBlanks } from './blanks';
import type { Column } from './column';
import { favourableSide } from './favourable';
import { nameSuggests } from './names';
import { distinctWords, filled, holdsScores, isSpeltLike } from './outcome-values';
import { binaryOf, type Sides, valueOf } from './sides';
import { isFavourableWord, plainTruthOf, truthOf } from './vocabulary';

/** So many standard errors of disagreement show that a decision predicts the other label. */
export const CLEARLY = 2;

/** Decisions in other words than the label's, such as approved and denied beside yes and no. */
function pairedWithLabel(source: Column, label: Sides): Sides {
  const column = source.outcomes();
  const values = distinctWords(filled(column));
  const truths = values.map(truthOf);
  if (truths.includes(undefined) || new Set(truths).size < values.length) {
    const odd = values.find((value) => truthOf(value) === undefined && findCategory(label.column, value) < 0);
    throw new UserError(
      'unmatched-predictions',
      say`${quotedColumn(column.name)} holds ${quotedValues(values)}, and it is not clear which predict the label ${quotedValue(label.names[1])}.`,
      say`Name those values${flagHint('predicted')}${column.numbers ? say` or give a cut-off${flagHint('threshold')}` : ''}, and count any that mean "no prediction" as empty${flagHint('missing')}.`,
      source.placeOfValue(column, column.values.indexOf(odd ?? values[0])),
    );
  }
  // A 1 predicts the positive label, whichever that is. Two words for yes go together, as do two for no.
  const wanted =
    !column.numbers && label.names.every((name) => truthOf(name) !== undefined)
      ? truthOf(label.names[1])
      : true;
  const one = values[truths.indexOf(wanted)] ?? `not ${values[0]}`;
  const paired = binaryOf(column, [one]);
  return { ...paired, notices: [pairingNotice(paired, label)] };
}

/**
 * "Approved" goes with repaid = 1 and with default = 0, and the words alone cannot say which. So a decision is
 * paired with the label that it goes with in the data, or where that is unclear, by what the label is called.
 * `association` is their correlation, in standard errors.
 */
export function pairedByData(decisions: Sides, label: Sides, association: () => number): Sides {
  const favourable = favourableSide(decisions);
  const isInOwnWords =
    isFavourableWord(decisions.names[1]) === undefined &&
    isSpeltLike(decisions.column, label.column) &&
    (nameSuggests(decisions.column.name, 'prediction') || plainTruthOf(decisions.names[1]) === undefined);
  if (favourable === undefined || isInOwnWords || isFavourableWord(label.names[1]) !== undefined)
    return decisions;
  const z = association();
  const good = favourableSide(label);
  const isOpposite = Math.abs(z) > CLEARLY ? z < 0 : good !== undefined && good !== favourable;
  if (!isOpposite) return decisions;
  const { column, sides } = decisions;
  const zeros = column.values.filter((_, category) => sides[category] === 0);
  const flipped = binaryOf(column, zeros.length > 0 ? zeros : [decisions.names[0]]);
  return { ...flipped, notices: [pairingNotice(flipped, label)] };
}

function pairingNotice({ column, names }: Sides, label: Sides): Notice {
  const message = say`${quotedValue(names[1])} in ${quotedColumn(column.name)} is taken to predict ${quotedValue(label.names[1])} in ${quotedColumn(label.column.name)}.`;
  return { code: 'prediction-matched', message };
}

/** The values of a column of decisions that count as 1. */
export function decisionSides(
  source: Column,
  { predicted, below }: Facts,
  label: Sides | undefined,
  unlabelled: () => Sides,
): Sides {
  const column = source.outcomes();
  askAboutBlanks(source);
  if (below)
    throw new UserError(
      'score-without-threshold',
      say`Low scores are to predict 1${flagHint('below')}, but no cut-off is set.`,
      say`Give one${flagHint('threshold')}.`,
    );
  if (predicted?.length)
    return binaryOf(
      column,
      predicted.map((value) => valueOf(column, value, 'predicted')),
    );
  if (holdsScores(column, label?.column)) {
    rejectDoubt(column);
    throw new UserError(
      'score-without-threshold',
      say`${quotedColumn(column.name)} holds scores, and no cut-off is set.`,
      say`Give the score from which the model predicts 1${hint('--threshold, with --below if low scores do')}.`,
      source.placeOf(),
    );
  }
  if (!label) return unlabelled();
  const isOurOwn = filled(column).every((value) => label.names.includes(value));
  if (isOurOwn || isSpeltLike(column, label.column))
    return {
      ...binaryOf(
        column,
        label.column.values.filter((_, at) => label.sides[at] === 1).concat(label.names[1]),
      ),
      names: label.names,
    };
  return pairedWithLabel(source, label);
}
