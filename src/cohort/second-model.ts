import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import { noticeIf } from '../common/notice';
import { headcount } from '../common/words';
import { categoryAt, findCategory } from '../data/categories';
import { loadColumns } from '../data/columns';
import { HEADER } from '../data/frame';
import { findField } from '../data/names';
import type { Cohort } from './cohort';
import type { TableInput } from './input';
import { withOutcomes } from './outcome-column';
import { holdsScores, readDecisions } from './predictions';
import { groupFields, twoRoles } from './roles';

/** The cohort with another model's decisions beside its own. Only those whom both decided count. */
export async function withSecondModel(input: TableInput, cohort: Cohort, against: string): Promise<Cohort> {
  const { frame, settings } = input;
  const { label, rows, models } = cohort;
  const field = findField(frame, against, 'against');
  const name = frame.names[field];
  const isItself = name === models[0].name && settings.againstThreshold === undefined;
  if (isItself || field === label?.column.field || groupFields(frame, settings).includes(field)) {
    throw twoRoles(
      name,
      say`Choose the column of another model${flagHint('against')}, or another cut-off for the same score${flagHint('againstThreshold')}.`,
    );
  }
  const columns = withOutcomes(await loadColumns(input, [field]), [field], settings);
  const column = columns.categories(field);
  // What was said of the first model holds for the second only where its values are of the same kind.
  const isPredicted = settings.predicted?.some((value) => findCategory(column, value) >= 0);
  const isScore =
    settings.againstThreshold !== undefined || (!isPredicted && holdsScores(column, label?.column));
  const threshold = isScore ? (settings.againstThreshold ?? settings.threshold) : undefined;
  if (isScore && threshold === undefined) {
    throw new UserError(
      'against-without-threshold',
      say`${quotedColumn(name)} holds scores, and no cut-off is set for it.`,
      say`Give the score from which that model predicts 1${flagHint('againstThreshold')}.`,
      frame.placeOf(HEADER, field),
    );
  }
  const predicted = settings.predicted?.filter((value) => findCategory(column, value) >= 0);
  const blank = column.values.indexOf('');
  const counts = new Float64Array(rows.length).map((_, at) =>
    categoryAt(column, rows[at]) === blank ? 0 : (cohort.counts?.[at] ?? 1),
  );
  const decided = { ...cohort, counts, total: sum(counts) };
  if (decided.total === 0)
    throw new UserError(
      'no-rows',
      say`${quotedColumn(name)} is empty for all of these people.`,
      'Choose another column.',
    );
  const own = { ...settings, threshold, predicted, below: isScore && settings.below };
  const second = readDecisions({ ...input, settings: own }, columns, field, decided, label);
  const left = cohort.total - decided.total;
  const message = say`Left out ${headcount(left)} with an empty ${quotedColumn(name)}, for both models.`;
  const chances = second.chances.map((chance, at) => (counts[at] === 0 ? 0 : chance));
  const notices = [...second.notices, ...noticeIf(left > 0, 'empty-prediction', message)];
  return { ...decided, models: [models[0], { ...second, chances, notices }] };
}
