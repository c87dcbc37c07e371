import type { Labelled } from '../../cohort/cohort';
import { DEFAULT_BINS, type Feature } from '../../cohort/features/bins';
import { type Classes, costOf } from '../../cohort/features/features';
import { inputNotices, requireInputs, withInputs } from '../../cohort/features/inputs';
import { headcountOf } from '../../cohort/people/persons';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { grouped, namesOf } from '../../common/words';
import { limitsOf } from '../../options/limits';
import { MOST_CLASSES } from '../../roles/ranking';
import { type Coarsened, coarsenings } from '../../tradeoff/held-out/coarsen';
import type { Fits } from '../../tradeoff/held-out/test-set';
import { adviceFrom } from '../advice';
import { type Effort, limitNotices } from '../allowance';
import type { Chosen, Host } from '../analysis';
import { groupColumnNames, groupingNotices } from '../by-group';
import { featureNames } from '../examples';
import { stopAtEvidentLeaks } from '../leak-stops';
import { leakNotices, openLeaks } from '../leaks';
import { lackOfPeople, Selection, type SELECTION_FLAGS } from '../selection';
import { groupLosses } from './groups';
import { judgementsOf } from './judgements';
import { type REGISTER_FLAGS, registerOf } from './register/register';
import { adviceFor, type ColumnAdvice, exposureOf, type MinimizeResult, type ScoredSet } from './result';

/** The rest of the seconds are for scoring, which cannot be cut short. */
const SEARCHING_TIME = 0.85;

/** Keeps the shortest prefix of the columns, in order of worth, with which boosted trees do about as well as with all. */
export async function minimizeByTrees(
  cohort: Labelled<Classes>,
  options: Chosen<typeof SELECTION_FLAGS & typeof REGISTER_FLAGS>,
  { monitor }: Host,
): Promise<MinimizeResult> {
  const { maxLoss, seed } = options;
  const examples = withInputs(cohort);
  const { features, label } = examples;
  const lack = lackOfPeople(examples);
  if (lack)
    throw new UserError(
      'too-few-rows',
      lack,
      'Use a table with more rows: a few thousand can show which columns are not needed.',
    );
  checkLabel(label);
  requireInputs(examples);
  stopAtEvidentLeaks(examples);
  const attributes = examples.protectedAttributes();
  const selection = new Selection(examples, options, monitor, { ofTheTime: SEARCHING_TIME });
  const { search, costs, keep, few, metric } = selection;
  const { measured } = search;
  const advice = adviceFrom(selection);
  const steps = search.steps;
  if (steps.at(-1)![0].set.length < features.length) steps.push(search.everything);
  const point = few < 0 ? steps.length - 1 : few;
  const sets = steps.map(([{ set }]) => set);

  let chosen: Coarsened = { fits: steps[point], features: sets[point].map((feature) => features[feature]) };
  if (advice.kind === 'drop' || advice.kind === 'keep-all')
    selection.attempt(
      () => 'Trying ranges in place of numbers',
      () => {
        for (const coarser of coarsenings(search, chosen, keep)) chosen = coarser;
      },
    );
  const losses = chosen.fits === steps[point] ? advice.losses : search.losses(chosen.fits);

  const scored = (fits: Fits): ScoredSet => ({
    cost: costOf(fits[0].set, costs),
    features: featureNames(
      examples,
      fits[0].set.toSorted((a, b) => a - b),
    ),
    accuracy: measured.measure('accuracy', fits).estimate,
    auc: measured.measure('auc', fits).estimate,
  });
  const creditOf = (fits: Fits) => measured.byRow(measured.evaluator.credits(measured.chances(fits)));
  const frontier = steps.map(scored);
  const figures = scored(chosen.fits);
  const leaks = namesOf(openLeaks(examples));
  const columns = cohort.withFeatures('numbers').features.map((column): ColumnAdvice => {
    const [{ name }, feature] = [column, features.indexOf(column)];
    if (feature < 0) return { name, action: 'drop', isProtected: true };
    const at = sets.findIndex((set) => set.includes(feature));
    const isAlone = at > 0 && at <= point && sets[at].length === sets[at - 1].length + 1;
    const adds = isAlone ? frontier[at][metric] - frontier[at - 1][metric] : undefined;
    return { ...adviceFor(name, chosen.features), adds, isLeak: leaks.includes(name) || undefined };
  });
  const register = await registerOf(cohort, judgementsOf(selection, columns), options, monitor);
  const baseline = scored(search.nothing).accuracy;
  const effort: Effort = { ...limitsOf(options), stoppedBy: selection.isCutShort ? 'time' : null };
  return {
    rows: headcountOf(examples),
    heldOut: measured.evaluator.people,
    label: label.name,
    seed,
    maxLoss,
    mustKeep: featureNames(examples, keep),
    groupColumns: groupColumnNames(examples),
    metric,
    ranOut: few < 0,
    baseline,
    frontier,
    advice,
    recommendation: {
      ...figures,
      point,
      columns,
      loss: frontier.at(-1)!.accuracy - figures.accuracy,
      metricLoss: losses[metric]!,
      losses,
      groups: groupLosses(examples, measured.part, creditOf(steps.at(-1)!), creditOf(chosen.fits)),
      ...exposureOf(examples, chosen.features, attributes, register),
    },
    ...register,
    ...effort,
    notices: [
      ...leakNotices(examples),
      ...inputNotices(examples, figures.features, 'This advice'),
      ...selection.notices(),
      ...noticeIf(
        advice.kind === 'nothing-helps',
        'nothing-helps',
        'Even together, the columns were not shown to beat asking nothing.',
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
