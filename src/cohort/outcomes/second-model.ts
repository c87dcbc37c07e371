import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { headcount, plural } from '../../common/words';
import { twoRoles } from '../../roles/declared';
import { factsInRole } from '../../roles/facts';
import { holdsScores } from '../../roles/outcome-values';
import type { Roles } from '../../roles/roles';
import { categoryAt, findCategory } from '../../table/values/categories';
import type { Cohort, Decisions } from '../cohort';
import type { People } from '../people/people';
import { areOpposed, labelPredicted, readDecisions } from './decisions';

/** The cohort with another model's decisions beside its own. Only those whom both decided count. */
export function withSecondModel(cohort: Cohort, everyone: People, roles: Roles): Cohort {
  const { label, rows, decisions } = cohort;
  const [source, { settings, prediction }] = [roles.against!, roles];
  const { name } = source;
  const { againstThreshold } = factsInRole(settings, 'against', source);
  const isItself = source === prediction && againstThreshold === undefined;
  if (isItself || source === roles.label || roles.protected.includes(source)) {
    throw twoRoles(
      source,
      say`Choose the column of another model${flagHint('against')}, or another cut-off for the same score${flagHint('againstThreshold')}.`,
    );
  }
  const column = source.outcomes();
  // Where nothing is said of its own values, what was said of the first model's holds, if they are of the same kind.
  const hasOwn = (source.facts.threshold ?? source.facts.predicted) !== undefined;
  const said = hasOwn ? source.facts : factsInRole(settings, 'prediction', prediction);
  const predicted = said.predicted?.filter((value) => findCategory(column, value) >= 0);
  const isScore =
    againstThreshold !== undefined ||
    (!predicted?.length &&
      holdsScores({ ...column, areScores: said.threshold !== undefined }, label?.column));
  // The cut-off of a library's chances says nothing of points from 300 to 850.
  const isOtherScale =
    !hasOwn &&
    roles.modelClasses?.areChances === true &&
    column.numbers?.some((score) => score < 0 || score > 1);
  const threshold = isScore ? (againstThreshold ?? (isOtherScale ? undefined : said.threshold)) : undefined;
  if (isScore && threshold === undefined) {
    throw new UserError(
      'against-without-threshold',
      say`${quotedColumn(name)} holds scores, and no cut-off is set for it.`,
      say`Give the score from which that model predicts 1${flagHint('againstThreshold')}.`,
      source.placeOf(),
    );
  }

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
  if (!label) source.facts = { positive: prediction?.facts.positive, ...source.facts };
  const read = (below?: boolean): Decisions =>
    readDecisions(source, { threshold, predicted, below }, { people: decided, label, roles });
  const below = isScore && (source.facts.below ?? said.below);
  const usual = read(below);
  // A chance of default and a credit score rank the same people from opposite ends.
  const isReversed =
    isScore &&
    source !== prediction &&
    source.facts.below === undefined &&
    areOpposed(usual, decisions[0], decided) &&
    // It may be the first that is the wrong way round.
    (label ? labelPredicted(usual, label, decided) === 0 : !!roles.modelClasses);
  const second = isReversed ? read(!below) : usual;
  const reversal = say`${quotedColumn(name)} runs the other way from the first model, so its scores ${below ? 'from' : 'under'} ${threshold ?? ''} count as the same decision.`;
  const left = cohort.total - decided.total;
  const ofSecond = everyone.rows.reduce(
    (people, row, at) => people + (categoryAt(column, row) === blank ? 0 : (everyone.counts?.[at] ?? 1)),
    0,
  );
  const undecided = left + ofSecond - decided.total;
  const message = say`Left out ${cohort.persons ? plural(left, 'row') : headcount(left)} with an empty ${quotedColumn(name)}, for both models.`;
  const chances = second.chances.map((chance, at) => (counts[at] === 0 ? 0 : chance));
  const notices = [
    ...second.notices,
    ...noticeIf(isReversed, 'score-reversed', reversal),
    ...noticeIf(left > 0, 'empty-prediction', message),
  ];
  return { ...decided, undecided, decisions: [decisions[0], { ...second, chances, notices }] };
}
