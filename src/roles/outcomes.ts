import type { Categories } from '../table/values/categories';
import type { Column } from './column';
import type { DeclaredRoles } from './declared';
import { factsInRole } from './facts';
import { asLabel, evidentLabel, fitsAsLabel, labelCandidates, protectedTest, toInspect } from './label';
import { namedLike } from './names';
import { holdsScores } from './outcome-values';
import { type AuditView, type Needs, type OutcomeRoles, type PendingOutcomes, VIEWS } from './roles';

/** For an audit, or for mending decisions: a prediction, and a label if there is one. */
export function auditedOutcomes(declared: DeclaredRoles, needs: Needs, groups: Column[]): PendingOutcomes {
  const { settings, columns, count, weighing } = declared;
  const named = settings.unlabelled ? undefined : declared.named('label');
  const by = declared.named('by');
  const [score, amount, against] = VIEWS.map((view) => declared.named(view, !!needs.views?.includes(view)));
  const free = columns.filter((column) => ![...groups, ...weighing, count, named].includes(column));
  const prediction = needs.model ? undefined : likeliestPrediction(declared, free, score, against);
  if (prediction) prediction.facts = factsInRole(settings, 'prediction', prediction);

  const isProtected = protectedTest(declared);
  const candidates = (settings.unlabelled || named ? [] : labelCandidates(declared)).filter(
    (column) =>
      free.includes(column) &&
      !isProtected(column) &&
      ![prediction, by, score, amount, against].includes(column),
  );
  const wanted = (view: AuditView): Column | undefined =>
    needs.views?.includes(view) ? { score, amount, against }[view] : undefined;
  const views = { score: wanted('score'), amount: wanted('amount'), against: wanted('against') };
  const truth =
    views.amount && !settings.unlabelled
      ? (named ?? columns.findLast((each) => each.suggests('label')))
      : undefined;

  function likeliestLabel(): Column | undefined {
    const known = named ?? evidentLabel(candidates);
    const label = known ?? candidates.at(0);
    // A label is optional here, so a column that is merely last is considered only if its values fit.
    if (!label || !(known || fitsAsLabel(label.outcomes(), prediction))) return undefined;
    return asLabel(label, named ? 'declared' : known ? 'evident' : 'open', settings);
  }

  function settle(): OutcomeRoles {
    const trueAmount = truth && truth !== amount && holdsAmounts(truth.values()) ? truth : undefined;
    const label = trueAmount && !against ? undefined : likeliestLabel();
    if (by) by.facts = factsInRole(settings, 'by', by);
    // Beside a score or an amount there need be no decisions, unless the user named another column for them.
    const isOptional = (views.score ?? views.amount) && !views.against;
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
    else if (views.score && !needs.model)
      views.score.facts = factsInRole(settings, 'prediction', views.score);
    const isLabelUsed = decided ?? needs.model ?? views.score ?? !views.amount;
    return {
      ...views,
      label: isLabelUsed ? label : undefined,
      prediction: decided,
      trueAmount,
      by: needs.strata ? by : undefined,
    };
  }

  const isCut = prediction?.facts.threshold !== undefined;
  return {
    toLoad: [prediction, named, by, views.against, truth, ...toInspect(candidates)],
    numeric: [isCut ? prediction : undefined, views.score, views.amount],
    settle,
  };
}

function likeliestPrediction(
  declared: DeclaredRoles,
  free: Column[],
  score?: Column,
  against?: Column,
): Column | undefined {
  const isCut = (declared.settings.threshold ?? score?.facts.threshold) !== undefined;
  const named = declared.named('prediction') ?? (isCut ? score : undefined);
  const likely = [...declared.outputs(), ...namedLike('decision', free), score ?? []]
    .flat()
    .filter((column) => free.includes(column));
  const prediction = named ?? likely.find((column) => column !== against) ?? likely.at(0);
  return (
    prediction && Object.assign(prediction, { role: 'prediction', basis: named ? 'declared' : 'evident' })
  );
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

/** A column with more numbers than this holds amounts, and a word among them is a fault to be shown. */
const MOST_OUTCOMES = 12;

function holdsAmounts(column: Categories): boolean {
  return holdsScores(column) || column.values.filter((value) => Number(value)).length > MOST_OUTCOMES;
}
