import { flagHint, quotedColumn, say } from '../common/message';
import type { Column } from './column';
import { holdsItsWords, isForecastBy, possibleLabels } from './model-classes';
import { holdsScores, isSpeltLike } from './outcome-values';
import type { Choice } from './prediction';
import { whichColumn } from './questions';
import { MOST_CLASSES, rankOutcomes } from './ranking';
import { codesOf, ENOUGH_ROWS, shapeOf } from './shapes';
import { STANDING, standingOf } from './standing';
import type { Survey } from './survey';
import { truthOf } from './vocabulary';

/** A label is optional here, so a column that is merely last is considered only if its values fit. */
export function likeliestLabel(survey: Survey, all: Column[], prediction?: Column): Choice | undefined {
  const { model } = survey.declared.table.frame;
  const among = model ? possibleLabels(model, all) : all;
  if (model && among.length === 1 && holdsItsWords(model, among[0]))
    return { column: among[0], basis: 'evident', why: 'it holds the model’s classes' };
  const { candidates, evidence, spokenFor, last } = rankOutcomes(survey, among, { prediction });
  // An outcome that people's decisions settle, as when the refused never repay, shows no error in them.
  const isSettled = (column: Column): boolean =>
    !!prediction && standingOf(prediction) === STANDING.decision && isSettledBy(column, prediction);
  // One decision may be another's earlier stage, or what a model imitates.
  if (evidence && standingOf(candidates[0]) !== STANDING.decision && !isSettled(candidates[0]))
    return { column: candidates[0], basis: 'evident', why: evidence };

  // Beside a record of approvals or hires, the last column is no likelier a label than any other.
  const isRecord =
    prediction && standingOf(prediction) === STANDING.decision && !prediction.suggests('bare-decision');
  const fitting = [...new Set([...spokenFor, (!isRecord && last) || []].flat())].filter((column) =>
    fitsAsLabel(column, prediction),
  );
  if (fitting.length === 0) return undefined;
  const isLeftOver =
    all.every((column) => column === last || model?.inputs.includes(column.field)) &&
    fitting[0] === last &&
    standingOf(last) !== STANDING.decision;
  if (model?.classes && isLeftOver && isForecastBy({ ...model, count: survey.count }, last.outcomes()))
    return {
      column: last,
      basis: 'evident',
      why: 'the model takes every other column, and predicts this one',
    };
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
  fitting[0].isSurelyOutcome = standingOf(fitting[0]) >= STANDING.outcome && !isSettled(fitting[0]);
  return { column: fitting[0], basis: 'open', why: 'it is only the likeliest', question };
}

/** Whether the predictions could be of this column: it has two values that they can stand for, or the same few. */
function fitsAsLabel(column: Column, prediction?: Column): boolean {
  const { distinct } = shapeOf(column);
  const { threshold, predicted } = prediction?.facts ?? {};
  const classes = column.frame.model?.classes ?? 0;
  if (classes > 2) return distinct === classes;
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

/** Whether, for some value of `source` that many rows hold, all those rows have one value of `target`. */
function isSettledBy(target: Column, source: Column): boolean {
  const [from, to] = [codesOf(source), codesOf(target)];
  const [seen, agreeing] = [new Int32Array(from.size).fill(-1), new Float64Array(from.size)];
  for (let row = 0; row < from.codes.length; row++) {
    const key = from.codes[row];
    if (key === from.blank || to.codes[row] === to.blank) continue;
    if (seen[key] < 0) seen[key] = to.codes[row];
    agreeing[key] += seen[key] === to.codes[row] ? 1 : -Infinity;
  }
  return agreeing.some((rows) => rows >= ENOUGH_ROWS);
}
