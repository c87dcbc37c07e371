import type { Question } from '../common/errors';
import type { Basis, Column } from './column';
import { outcomeQuestion } from './label';
import { isSpeltLike } from './outcome-values';
import { whichColumn } from './questions';
import { rankOutcomes } from './ranking';
import { agreementOf, areSame, FEW, holdsAmounts, shapeOf } from './shapes';
import { mayBeDecision, STANDING, standingOf } from './standing';
import type { Survey } from './survey';

/** A column that was chosen for a role, and what must be asked if that choice is open. */
export interface Choice {
  column: Column;
  basis: Basis;
  why: string;
  question?: Question;
}

export const declaredAs = (column?: Column): Choice | undefined =>
  column && { column, basis: 'declared', why: '' };

/** A model's decisions, else people's decisions that have a label or a cut-off beside them, else a model's score. */
export function modelsChoice(
  survey: Survey,
  taken: (Column | undefined)[],
  score?: Column,
  against?: Column,
): Choice | undefined {
  const { declared, outputs, rest } = survey;
  const isCut = (declared.settings.threshold ?? score?.facts.threshold) !== undefined;
  const named = declared.named('prediction') ?? (isCut ? score : undefined);
  if (named) return declaredAs(named);

  const free = [...outputs, ...rest].filter((column) => column.isLoaded && !taken.includes(column));
  const scores = outputs.filter(
    (column) => free.includes(column) && (column.suggests('model-score') || column === score),
  );
  const predictions = outputs.filter(
    (column) => free.includes(column) && column.suggests('prediction') && !scores.includes(column),
  );
  const decisions = free
    .filter(
      (column) =>
        !outputs.includes(column) && !column.facts.feature && standingOf(column) === STANDING.decision,
    )
    .reverse();
  const isNumeric = (column: Column): boolean => shapeOf(column).holds !== 'text';
  const hasCutOff = (column: Column): boolean => isCut || column.facts.threshold !== undefined;
  const kinds = [
    predictions.filter((column) => !holdsAmounts(column)),
    predictions.slice(0, 1),
    scores.filter((column) => hasCutOff(column) && isNumeric(column)),
    decisions.length > 0
      ? [...decisions, ...free.filter((column) => !outputs.includes(column) && mayBeDecision(column))]
      : [],
    scores.filter(isNumeric),
  ];
  const found =
    kinds.map((kind) => kind.filter((column) => column !== against)).find((kind) => kind.length > 0) ??
    [...kinds.flat(), ...scores].slice(0, 1);
  const [column, ...others] = found;
  if (!column) return undefined;
  const why =
    column.suggests('decision') || outputs.includes(column) ? 'its name says so' : 'its values say so';
  if (others.every((other) => areSame(column, other))) return { column, basis: 'evident', why };
  return {
    column,
    basis: 'open',
    why: 'it is only the likeliest',
    question: decisionQuestion(survey, found),
  };
}

const decisionQuestion = (survey: Survey, candidates: Column[], outcome?: Column): Question =>
  whichColumn(candidates, survey.count, {
    about: 'prediction',
    text: 'Which column holds the decisions to audit?',
    settingsFor: (column) => ({
      prediction: column.name,
      ...(column === outcome && { label: null, unlabelled: true }),
    }),
  });

/** A trait seldom agrees with an outcome this well, and a model's predictions usually do. */
const AGREES = 0.5;

/** With no model, the outcome is audited as a record of decisions, unless another column may be a model's after all. */
export function recordedOutcome(
  survey: Survey,
  named: Column | undefined,
  among: Column[],
  amount?: Column,
): (Choice & { label?: Choice }) | undefined {
  const { candidates, evidence } = rankOutcomes(survey, among);
  const column = named ?? candidates.at(0) ?? (amount?.isLoaded ? amount : undefined);
  if (!column) return undefined;
  if (!named && !evidence && column !== amount)
    return {
      column,
      basis: 'open',
      why: 'it is only the likeliest',
      question: outcomeQuestion(survey, candidates),
    };

  const outcome = declaredAs(named) ?? { column, basis: 'evident', why: evidence ?? '' };
  const isClasses = (each: Column): boolean => shapeOf(each).distinct > 1 && shapeOf(each).distinct <= FEW;
  const isTruth = column.suggests('truth');
  const alike = among
    .filter(
      (other) =>
        other !== column &&
        isClasses(column) &&
        isClasses(other) &&
        isSpeltLike(other.outcomes(), column.outcomes()),
    )
    .map((other) => ({ other, agreement: agreementOf(column, other) }))
    .filter(({ agreement }) => isTruth || (agreement >= AGREES && agreement < 1))
    .sort((a, b) => b.agreement - a.agreement)
    .map(({ other }) => other);
  if (alike.length === 0) return outcome;
  const [likeliest, ...others] = isTruth ? [...alike, column] : [column, ...alike];
  const question = decisionQuestion(survey, [likeliest, ...others], column);
  return {
    column: likeliest,
    basis: 'open',
    why: 'it is only the likeliest',
    question,
    label: isTruth ? outcome : undefined,
  };
}
