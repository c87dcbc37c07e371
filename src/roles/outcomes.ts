import type { Question } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Settings } from '../options/settings';
import type { Categories } from '../table/values/categories';
import type { Basis, Column } from './column';
import type { DeclaredRoles } from './declared';
import { factsInRole } from './facts';
import { asLabel, outcomeCandidates, outcomeQuestion } from './label';
import { namedLike } from './names';
import { holdsScores, isSpeltLike } from './outcome-values';
import { whichColumn } from './questions';
import { MOST_CLASSES, rankOutcomes } from './ranking';
import { type AuditView, type Needs, type OutcomeRoles, VIEWS } from './roles';
import { agreementOf, areSame, FEW, holdsAmounts, shapeOf } from './shapes';
import { STANDING, standingOf } from './standing';
import type { Survey } from './survey';
import { truthOf } from './vocabulary';

/** A column that was chosen for a role, and what must be asked if that choice is open. */
interface Choice {
  column: Column;
  basis: Basis;
  why: string;
  question?: Question;
}

const declaredAs = (column?: Column): Choice | undefined => column && { column, basis: 'declared', why: '' };

/** For an audit, or for mending decisions: a prediction, and a label if there is one. */
export function auditedOutcomes(survey: Survey, needs: Needs, groups: Column[]): OutcomeRoles {
  const { declared } = survey;
  const { settings, columns } = declared;
  const named = settings.unlabelled ? undefined : declared.named('label');
  const by = declared.named('by');
  const [score, amount, against] = VIEWS.map((view) => declared.named(view, !!needs.views?.includes(view)));
  const wanted = (view: AuditView): Column | undefined =>
    needs.views?.includes(view) ? { score, amount, against }[view] : undefined;
  const views = { score: wanted('score'), amount: wanted('amount'), against: wanted('against') };
  if (by) by.facts = factsInRole(settings, 'by', by);
  const strata = { by: needs.strata ? by : undefined };

  const model = needs.model ? undefined : modelsChoice(survey, [...groups, named], score, against);
  const among = outcomeCandidates(survey, [...groups, model?.column, by, score, amount, against]);
  // Beside a score or an amount there need be no decisions, unless the user named another column for them.
  const isOptional = (views.score ?? views.amount) && !views.against;
  const record =
    model || needs.model || needs.label || isOptional
      ? undefined
      : recordedOutcome(survey, named, among, amount);
  if (record?.column && holdsAmountsAlone(record.column, settings) && needs.views && !views.against) {
    const { column, basis, why, question } = record;
    return {
      ...views,
      ...strata,
      amount: column.takeRole('label', basis, why),
      isRecord: true,
      questions: question ? [question] : [],
    };
  }

  const chosen = model ?? record;
  const prediction = chosen?.column.takeRole('prediction', chosen.basis, chosen.why);
  if (prediction) prediction.facts = factsInRole(settings, 'prediction', prediction);

  const truth =
    views.amount && !settings.unlabelled
      ? (named ?? columns.findLast((each) => each.suggests('label')))
      : undefined;
  const trueAmount = truth && truth !== amount && holdsTrueAmounts(truth.values()) ? truth : undefined;
  const hasNoLabel =
    settings.unlabelled ||
    (trueAmount && !against) ||
    (record && (!named || prediction === named) && !record.label);
  const truthful = hasNoLabel
    ? undefined
    : (declaredAs(named) ?? record?.label ?? likeliestLabel(survey, among, prediction));
  const label = truthful && asLabel(truthful.column, truthful.basis, truthful.why, settings);

  const isCut = prediction?.facts.threshold !== undefined;
  const isNamed = prediction?.basis === 'declared' && prediction !== score && prediction !== amount;
  // A word among scores is a fault in them, and does not make them decisions.
  const isScore = (column: Column): boolean => column === views.score && !isCut && !column.values().numbers;
  const lacksCutOff = (column: Column): boolean =>
    isScore(column) || (needs.standard !== 'll144' && needsCutOff(column, label));
  const decided =
    prediction && isOptional && (trueAmount || (!isNamed && lacksCutOff(prediction)))
      ? undefined
      : prediction;
  // With no label, what is said of the outcome is said of the decisions. With one, they are read in its words.
  if (decided)
    decided.facts = label
      ? { ...decided.facts, positive: label.facts.positive }
      : factsInRole(settings, 'label', decided);
  else if (views.score && !needs.model) views.score.facts = factsInRole(settings, 'prediction', views.score);

  const isLabelUsed = decided ?? needs.model ?? views.score ?? !views.amount;
  const questions = [decided && chosen?.question, isLabelUsed && truthful?.question].filter(
    (question) => !!question,
  );
  return {
    ...views,
    ...strata,
    label: isLabelUsed ? label : undefined,
    prediction: decided,
    isRecord: !!record && !label,
    trueAmount,
    questions,
  };
}

/** The columns that may never be needed as text. */
export function numericOutcomes(declared: DeclaredRoles, { views = [] }: Needs): Column[] {
  const { settings, columns } = declared;
  const [score, amount] = (['score', 'amount'] as const).map((view) =>
    declared.named(view, views.includes(view)),
  );
  const [prediction] = [
    declared.named('prediction') ?? score ?? [],
    columns.filter((column) => column.suggests('prediction') || column.suggests('model-score')),
  ].flat();
  const isCut = prediction && factsInRole(settings, 'prediction', prediction).threshold !== undefined;
  return [isCut && prediction, views.includes('score') && score, views.includes('amount') && amount].filter(
    (column) => !!column,
  );
}

/** A model's decisions, else people's decisions that have a label or a cut-off beside them, else a model's score. */
function modelsChoice(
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
    namedLike('prediction', predictions).slice(0, 1),
    predictions,
    scores.filter((column) => hasCutOff(column) && isNumeric(column)),
    decisions,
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
function recordedOutcome(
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

function holdsAmountsAlone(column: Column, settings: Settings): boolean {
  const { threshold, predicted, positive } = {
    ...factsInRole(settings, 'label', column),
    ...factsInRole(settings, 'prediction', column),
  };
  return (
    (holdsAmounts(column) || holdsScores(column.outcomes())) &&
    (threshold ?? predicted ?? positive ?? settings.standard) === undefined
  );
}

/** A label is optional here, so a column that is merely last is considered only if its values fit. */
function likeliestLabel(survey: Survey, among: Column[], prediction?: Column): Choice | undefined {
  const { candidates, evidence, spokenFor, last } = rankOutcomes(survey, among, { prediction });
  // One decision may be another's earlier stage, or what a model imitates.
  if (evidence && standingOf(candidates[0]) !== STANDING.decision)
    return { column: candidates[0], basis: 'evident', why: evidence };

  const fitting = [...new Set([...spokenFor, last ?? []].flat())].filter((column) =>
    fitsAsLabel(column, prediction),
  );
  if (fitting.length === 0) return undefined;
  const question = whichColumn(fitting, survey.count, {
    about: 'label',
    text:
      fitting.length > 1
        ? 'Which column says what really became of these people?'
        : say`Is ${quotedColumn(fitting[0].name)} what really became of these people?`,
    otherwise: {
      title: say`No, compare selection rates${flagHint('unlabelled')}`,
      settings: { unlabelled: true, criterion: null },
    },
  });
  fitting[0].isSurelyOutcome = standingOf(fitting[0]) >= STANDING.outcome;
  return { column: fitting[0], basis: 'open', why: 'it is only the likeliest', question };
}

/** Whether the predictions could be of this column: it has two values that they can stand for, or the same few. */
function fitsAsLabel(column: Column, prediction?: Column): boolean {
  const { distinct } = shapeOf(column);
  const { threshold, predicted } = prediction?.facts ?? {};
  if (!prediction || threshold !== undefined || predicted?.length || needsCutOff(prediction, column))
    return distinct === 2;

  const own = shapeOf(prediction);
  const isInItsWords =
    own.values.length > 0 &&
    distinct <= MOST_CLASSES &&
    isSpeltLike(prediction.outcomes(), column.outcomes());
  if (distinct !== 2) return distinct > 2 && own.distinct > 2 && isInItsWords;
  return isInItsWords || (own.distinct <= 2 && own.values.every((value) => truthOf(value) !== undefined));
}

/** Whether a column holds scores, and nothing says which of them predict 1. */
export function needsCutOff(column: Column, label?: Column): boolean {
  const { threshold, predicted, below } = column.facts;
  return (
    threshold === undefined &&
    !predicted?.length &&
    (below || holdsScores(column.outcomes(), label?.outcomes()))
  );
}

/** A word among many numbers is a fault to be shown. */
function holdsTrueAmounts({ numbers, values }: Categories): boolean {
  const finite = numbers?.filter(Number.isFinite);
  return (
    (!!finite && (finite.length > 2 || !finite.every(Number.isInteger))) ||
    values.filter((value) => Number(value)).length > FEW
  );
}
