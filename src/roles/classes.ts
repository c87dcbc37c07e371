import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say, settingHint } from '../common/message';
import { grouped } from '../common/words';
import { findCategory, sorted } from '../table/values/categories';
import type { Column } from './column';
import {
  type CountedRows,
  distinctWords,
  filled,
  holdsScores,
  isSpeltLike,
  strayValues,
} from './outcome-values';
import { MOST_CLASSES } from './ranking';

/**
 * The classes of a decision that has more than two, where the user has picked none: the label's, if the decisions are in
 * its words. A rare value beside two common ones is a class only if the label and the decisions both have it.
 */
export function classesOf(
  prediction: Column,
  label: Column | undefined,
  people: CountedRows,
): string[] | undefined {
  const { threshold, below, predicted, positive } = prediction.facts;
  if (threshold !== undefined || below || predicted?.length || positive !== undefined) return undefined;

  const [decisions, labels] = [prediction.outcomes(), label?.outcomes()];
  if (holdsScores(decisions, labels) || (labels && !isSpeltLike(decisions, labels))) return undefined;
  const classes = sorted(distinctWords(filled(labels ?? decisions)));
  const isStray = (value: string): boolean => !labels || findCategory(decisions, value) < 0;
  if (classes.length < 3 || strayValues(labels ?? decisions, people).some(isStray)) return undefined;
  if (classes.length <= MOST_CLASSES) return classes;
  throw new UserError(
    'too-many-classes',
    say`${quotedColumn((labels ?? decisions).name)} has ${grouped(classes.length)} values, and at most ${MOST_CLASSES} classes are audited.`,
    say`Pick one${flagHint('positive')}, merge some${settingHint('recode')}, or choose another column${flagHint('prediction')}.`,
  );
}
