import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Settings } from '../options/settings';
import type { Categories } from '../table/values/categories';
import { typedQuantity } from '../table/values/numbers';
import { likeliestLabel, needsCutOff } from './audited-label';
import type { Column } from './column';
import type { DeclaredRoles } from './declared';
import { factsInRole } from './facts';
import { asLabel, outcomeCandidates } from './label';
import { holdsScores } from './outcome-values';
import { possibleControls } from './possible-controls';
import { declaredAs, modelsChoice, recordedOutcome } from './prediction';
import { type AuditView, type Needs, type OutcomeRoles, VIEWS } from './roles';
import { FEW, holdsAmounts, shapeOf } from './shapes';
import type { Survey } from './survey';

export { withUnreached } from './unreached';

/** For an audit, or for mending decisions: a prediction, and a label if there is one. */
export function auditedOutcomes(survey: Survey, needs: Needs, groups: Column[]): OutcomeRoles {
  const found = outcomesOf(survey, needs, groups);
  return { ...found, possibleControls: possibleControls(survey, needs, found) };
}

function outcomesOf(survey: Survey, needs: Needs, groups: Column[]): OutcomeRoles {
  const { declared } = survey;
  const { settings, shown: columns } = declared;
  const named = settings.unlabelled ? undefined : declared.named('label');
  const by = declared.named('by');
  const [score, amount, against] = VIEWS.map((view) => declared.named(view, !!needs.views?.includes(view)));
  const wanted = (view: AuditView): Column | undefined =>
    needs.views?.includes(view) ? { score, amount, against }[view] : undefined;
  const views = { score: wanted('score'), amount: wanted('amount'), against: wanted('against') };
  if (by) by.facts = factsInRole(settings, 'by', by);
  const controls = [...new Set(declared.listed('controls', !!needs.controls))];
  const strata = {
    by: needs.strata ? by : undefined,
    controls: needs.controls && controls.length > 0 ? controls : undefined,
  };

  const model = needs.model
    ? undefined
    : modelsChoice(survey, [...groups, ...controls, named], score, against);
  const among = outcomeCandidates(survey, [
    ...groups,
    ...controls,
    model?.column,
    by,
    score,
    amount,
    against,
  ]);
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
      isAmountFirst: true,
      questions: question ? [question] : [],
    };
  }

  const chosen = model ?? record;
  const prediction = chosen?.column.takeRole('prediction', chosen.basis, chosen.why);
  if (prediction) prediction.facts = factsInRole(settings, 'prediction', prediction);

  const truth =
    views.amount && !settings.unlabelled
      ? (named ?? columns.findLast((each) => each.suggests('label') && !controls.includes(each)))
      : undefined;
  const trueAmount = truth && truth !== amount && holdsTrueAmounts(truth.values()) ? truth : undefined;
  const hasNoLabel =
    settings.unlabelled ||
    (trueAmount && !against) ||
    (record && (!named || prediction === named) && !record.label);
  const isCut = prediction?.facts.threshold !== undefined;
  if (isCut && named && !hasNoLabel) requireClasses(named, settings);
  const truthful = hasNoLabel
    ? undefined
    : (declaredAs(named) ?? record?.label ?? likeliestLabel(survey, among, prediction));
  const label = truthful && asLabel(truthful.column, truthful.basis, truthful.why, settings);

  const isNamed = prediction?.basis === 'declared' && prediction !== score && prediction !== amount;
  // A word among scores is a fault in them, and does not make them decisions.
  const isScore = (column: Column): boolean => column === views.score && !isCut && !column.values().numbers;
  const lacksCutOff = (column: Column): boolean =>
    isScore(column) || (needs.standard !== 'll144' && needsCutOff(column, label));
  const decided = prediction && isOptional && !isNamed && lacksCutOff(prediction) ? undefined : prediction;
  // With no label, what is said of the outcome is said of the decisions. With one, they are read in its words.
  if (decided)
    decided.facts = label
      ? { ...decided.facts, positive: label.facts.positive }
      : factsInRole(settings, 'label', decided);
  else if (views.score && !needs.model) views.score.facts = factsInRole(settings, 'prediction', views.score);

  const isAmountFirst =
    !!views.amount && !needs.model && (!decided || isOnlyGuessed(decided, label, settings, needs));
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
    isAmountFirst,
    trueAmount,
    questions,
  };
}

/** A cut-off makes decisions, and no one of many amounts is what they predict. */
function requireClasses(label: Column, settings: Settings): void {
  const { distinct, holds } = shapeOf(label);
  if (holds === 'text' || distinct <= FEW || factsInRole(settings, 'label', label).positive !== undefined)
    return;
  throw new UserError(
    'bad-threshold',
    say`A cut-off gives a yes or a no, and the label ${quotedColumn(label.name)} holds amounts, which cannot say whether that was right.`,
    say`To compare who reaches the cut-off, do without the label${flagHint('unlabelled')}. To compare the errors, remove the cut-off${flagHint('threshold')} and audit the predictions as an amount.`,
    undefined,
    [{ title: 'Do without a label', settings: { unlabelled: true } }],
  );
}

/** A table of pay may say who was promoted. A model's predictions, or decisions with an outcome, are more than such a column. */
function isOnlyGuessed(
  decided: Column,
  label: Column | undefined,
  settings: Settings,
  needs: Needs,
): boolean {
  const isAskedAbout =
    [decided.basis, label?.basis].includes('declared') ||
    (settings.criterion ?? settings.against ?? decided.facts.threshold ?? needs.standard) !== undefined;
  const isModel = decided.suggests('prediction') || label?.basis === 'evident';
  return !isAskedAbout && (!isModel || !!settings.controls?.length);
}

/** The columns that may never be needed as text. */
export function numericOutcomes(declared: DeclaredRoles, { views = [], controls }: Needs): Column[] {
  const { settings, shown: columns } = declared;
  const [score, amount] = (['score', 'amount'] as const).map((view) =>
    declared.named(view, views.includes(view)),
  );
  const [prediction] = [
    declared.named('prediction') ?? score ?? [],
    columns.filter((column) => column.suggests('prediction') || column.suggests('model-score')),
  ].flat();
  const isCut = prediction && factsInRole(settings, 'prediction', prediction).threshold !== undefined;
  return [
    isCut && prediction,
    views.includes('score') && score,
    views.includes('amount') && amount,
    ...((controls && declared.listed('controls')) || []),
  ].filter((column) => !!column);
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

/** A word among many numbers is a fault to be shown. */
function holdsTrueAmounts({ numbers, values }: Categories): boolean {
  const finite = numbers?.filter(Number.isFinite);
  return (
    (!!finite && (finite.length > 2 || !finite.every(Number.isInteger))) ||
    values.filter((value) => Number(typedQuantity(value)?.number)).length > FEW
  );
}
