// What the column that a library's model adds to a table means.
import { UserError } from '../common/errors';
import { flagHint, quotedColumns, quotedValue, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { namesOf } from '../common/words';
import { applyChange, factChange } from '../options/changes';
import type { Settings } from '../options/settings';
import type { Frame } from '../table/frame';
import { MODEL_OUTPUT } from '../table/names';
import { findCategory } from '../table/values/categories';
import type { Column } from './column';
import { isSameValue } from './model';
import { type ClassNames, classNames } from './model-classes';
import { distinctWords, filled } from './outcome-values';
import type { ModelClasses, OutcomeRoles } from './roles';
import { binaryLabel } from './sides';
import type { Survey } from './survey';
import { trainingRowNotices } from './training-rows';

export const USUAL_CUT_OFF = 0.5;

/** That column is the prediction. Of two classes it has a cut-off, and a regression with none gives amounts. */
export function withModelOutput({ model }: Frame, settings: Settings): Settings {
  const { classes, name, isSettled, cutOff = USUAL_CUT_OFF } = model!;
  const own = settings.columns?.[MODEL_OUTPUT];
  const threshold = settings.threshold ?? own?.threshold;
  if (isSettled && ((threshold ?? cutOff) !== cutOff || settings.below))
    throw badCutOff(`${name} is a questionnaire, and decides as its form does, with no cut-off.`);
  if (classes > 2 && (threshold !== undefined || settings.below))
    throw badCutOff(`${name} has ${classes} classes, and decides for the likeliest, with no cut-off.`);
  if (classes === 2 && threshold !== undefined && !(threshold > 0 && threshold < 1))
    throw badCutOff(`${name} gives chances from 0 to 1, so a cut-off of ${threshold} treats everyone alike.`);
  const facts = classes === 2 ? factChange(MODEL_OUTPUT, { threshold: threshold ?? cutOff }) : {};
  const amount = settings.amount ?? (classes === 0 && threshold === undefined ? MODEL_OUTPUT : undefined);
  return {
    ...applyChange(settings, facts),
    prediction: MODEL_OUTPUT,
    ...(amount !== undefined && { amount }),
  };
}

const badCutOff = (message: string): UserError =>
  new UserError('bad-threshold', message, say`Change the cut-off, or remove it${flagHint('threshold')}.`);

/** Puts the model's decisions in the label's words, by facts about the two columns. */
export function readModelOutput(
  { declared, count }: Survey,
  { label }: OutcomeRoles,
): { classes: ModelClasses; favourable?: number; notices: Notice[] } {
  const { columns, settings, table } = declared;
  const model = table.frame.model!;
  const output = columns[model.field];
  const read = model.read.map((field) => columns[field]);
  if (read.some((column) => column.isPrivatized && column.sensitivity))
    output.facts = { ...output.facts, predictionReadsGroup: true };
  const guarded = namesOf(read.filter(({ sensitivity }) => sensitivity === 'protected'));
  const notices = noticeIf(
    guarded.length > 0,
    'model-reads-protected',
    say`${model.name} reads ${quotedColumns(guarded)}, which ${guarded.length > 1 ? 'are' : 'is'} protected.`,
  );

  const named = classNames({ ...model, count }, label, settings.classes);
  notices.push(
    ...named.notices,
    ...trainingRowNotices(model, columns, label, count),
    ...noticeIf(
      model.hasOwnRule,
      'model-own-rule',
      `${model.name} also gives a class, which is not always the one with the highest chance. The decisions here come from its chances. If you act on that class, audit a column that holds it.`,
    ),
  );
  const classes = { names: named.names, areNamed: named.areNamed, areChances: model.classes > 0 };
  if (model.classes > 2) {
    const held = output.written().values;
    const recode = Object.fromEntries(held.map((code) => [named.names[Number(code)], [code]]));
    output.facts = { ...output.facts, recode };
    return { classes: { ...classes, decisions: named.names }, notices };
  }
  if (label && named.areNamed) align(output, label, named);
  const { below } = output.facts;
  const sides =
    label && named.areNamed ? binaryLabel(label.outcomes(), label.facts.positive).names : undefined;
  const decisions = sides ?? (below && model.classes === 2 ? named.names.toReversed() : named.names);
  const { threshold } = output.facts;
  const cut = say`${model.name} predicts ${quotedValue(decisions[below ? 0 : 1])} from a score of ${threshold ?? ''}${flagHint('threshold')}.`;
  notices.push(...noticeIf(model.classes === 2 && !model.isSettled, 'model-cut-off', cut));
  // With no label, the good outcome can still be named as a class.
  const typed = settings.favourable ?? output.facts.favourable;
  const side = typed === undefined || label ? -1 : decisions.findIndex((name) => isSameValue(typed, name));
  const favourable = side >= 0 && named.areNamed ? side : undefined;
  if (favourable !== undefined) output.facts = { ...output.facts, favourable };
  return { classes: { ...classes, decisions }, favourable, notices };
}

/** A decision of 1 must predict the positive label. Whichever of the two the user has left open gives way. */
function align(output: Column, label: Column, { names }: ClassNames): void {
  const column = label.outcomes();
  const { positive } = label.facts;
  const decided = names[output.facts.below ? 0 : 1];
  const isTwoValued = distinctWords(filled(column)).length <= 2;
  if (positive === undefined && findCategory(column, decided) >= 0) {
    label.facts = { ...label.facts, positive: decided };
    return;
  }
  const { sides } = binaryLabel(column, positive);
  const [ofFirst, ofSecond] = names.map((name) => sides[findCategory(column, name)] as number | undefined);
  const isReversed = ofFirst === 1 || (isTwoValued && ofSecond === 0);
  if (isReversed) output.facts = { ...output.facts, below: true };
}
