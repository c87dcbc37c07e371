import type { Labelled } from '../../cohort/cohort';
import { binned, DEFAULT_BINS, type Feature, wantsBins } from '../../cohort/features/bins';
import { type Classes, costOf } from '../../cohort/features/features';
import { inputNotices, requireInputs, withInputs } from '../../cohort/features/inputs';
import { headcountOf } from '../../cohort/people/persons';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { grouped, namesOf, percent } from '../../common/words';
import { limitsOf } from '../../options/limits';
import { MOST_CLASSES } from '../../roles/ranking';
import { type Coarsened, coarsenings } from '../../tradeoff/held-out/coarsen';
import type { SetFit } from '../../tradeoff/held-out/study';
import { type Effort, limitNotices } from '../allowance';
import type { Chosen, Host } from '../analysis';
import { groupColumnNames, groupingNotices } from '../by-group';
import { featureNames } from '../examples';
import { stopAtEvidentLeaks } from '../leak-stops';
import { leakNotices, openLeaks } from '../leaks';
import { Selection, type SELECTION_FLAGS } from '../selection';
import { groupLosses } from './groups';
import { adviceFor, type ColumnAdvice, exposureOf, type MinimizeResult, type ScoredSet } from './result';

/** The rest of the seconds are for scoring, which cannot be cut short. */
const SEARCHING_TIME = 0.85;

/** Keeps the shortest prefix of the columns, in order of worth, with which boosted trees do about as well as with all. */
export function minimizeByTrees(
  cohort: Labelled<Classes>,
  options: Chosen<typeof SELECTION_FLAGS>,
  { monitor }: Host,
): MinimizeResult {
  const { maxLoss, seed } = options;
  const examples = withInputs(cohort);
  const { features, label, counts } = examples;
  checkLabel(label);
  requireInputs(examples);
  stopAtEvidentLeaks(examples);
  const attributes = examples.protectedAttributes();
  const selection = new Selection(examples, options, monitor, { ofTheTime: SEARCHING_TIME });
  const { study, forward, costs, keep } = selection;
  const {
    tester,
    held,
    options: { metric },
  } = study;
  const few = selection.few();
  const fits =
    forward.fits.at(-1)!.set.length < features.length ? [...forward.fits, forward.everything] : forward.fits;
  const point = few < 0 ? fits.length - 1 : few;

  let chosen: Coarsened = { fit: fits[point], features: fits[point].set.map((feature) => features[feature]) };
  selection.attempt(
    () => 'Trying ranges in place of numbers',
    () => {
      for (const coarser of coarsenings(study, chosen, forward.everything, keep)) chosen = coarser;
    },
  );

  const scored = (fit: SetFit, chances = study.chances(fit)): ScoredSet => ({
    cost: costOf(fit.set, costs),
    features: featureNames(
      examples,
      fit.set.toSorted((a, b) => a - b),
    ),
    accuracy: tester.measure('accuracy', chances).estimate,
    auc: study.classes === 2 ? tester.measure('auc', chances).estimate : undefined,
  });
  const byRow = (chances: Float64Array): Float64Array => {
    const credits = new Float64Array(examples.rows.length);
    tester.credits(chances).forEach((credit, at) => (credits[held.rows[at]] = credit));
    return credits;
  };
  const frontier = fits.map((fit) => scored(fit));
  const [ofChosen, ofAll] = [chosen.fit, fits.at(-1)!].map((fit) => study.chances(fit));
  const figures = scored(chosen.fit, ofChosen);
  const leaks = namesOf(openLeaks(examples));
  const columns = cohort.withFeatures('numbers').features.map((column): ColumnAdvice => {
    const [{ name }, feature] = [column, features.indexOf(column)];
    if (feature < 0) return { name, action: 'drop', isProtected: true };
    const at = fits.findIndex(({ set }) => set.includes(feature));
    const isAlone = at > 0 && at <= point && fits[at].set.length === fits[at - 1].set.length + 1;
    const adds = isAlone ? frontier[at][metric]! - frontier[at - 1][metric]! : undefined;
    return { ...adviceFor(name, chosen.features), adds, isLeak: leaks.includes(name) || undefined };
  });
  const fewValued = chosen.features.map((feature) =>
    wantsBins(feature) ? binned(feature, DEFAULT_BINS, counts) : feature,
  );
  const baseline = scored(forward.nothing).accuracy;
  const effort: Effort = { ...limitsOf(options), stoppedBy: selection.isCutShort ? 'time' : null };
  return {
    rows: headcountOf(examples),
    heldOut: tester.people,
    label: label.name,
    seed,
    maxLoss,
    mustKeep: featureNames(examples, keep),
    groupColumns: groupColumnNames(examples),
    metric,
    ranOut: few < 0,
    baseline,
    frontier,
    recommendation: {
      ...figures,
      point,
      columns,
      loss: frontier.at(-1)!.accuracy - figures.accuracy,
      metricLoss: tester.difference(
        tester.measure(metric, ofAll),
        tester.measure(metric, ofChosen),
        study.z,
        metric,
      ),
      groups: groupLosses(examples, held, byRow(ofAll), byRow(ofChosen)),
      ...exposureOf(examples, chosen.features, attributes, fewValued),
    },
    ...effort,
    notices: [
      ...leakNotices(examples),
      ...inputNotices(examples, figures.features, 'This advice'),
      ...selection.notices(),
      ...noticeIf(
        few === 0 && keep.length === 0,
        'nothing-helps',
        `No choice of columns was shown to beat asking nothing and giving everyone the commonest answer, which is right for ${percent(baseline)}.`,
      ),
      ...limitNotices(effort),
      ...examples.notices,
      ...groupingNotices(examples),
    ],
  };
}

function checkLabel({ name, categories, numbers, bins }: Feature): void {
  if (categories.length <= MOST_CLASSES) return;
  const mend = bins
    ? say`Give it fewer bins${flagHint('bins')}`
    : numbers
      ? say`Group its numbers into bins${flagHint('bins', `COLUMN=${DEFAULT_BINS}`)}`
      : 'Only numbers can go into bins, so merge its values in the table';
  throw new UserError(
    'too-many-labels',
    say`The label ${quotedColumn(name)} has ${grouped(categories.length)} values, and columns can be chosen for at most ${MOST_CLASSES}.`,
    say`${mend}, or choose another label${flagHint('label')}.`,
  );
}
