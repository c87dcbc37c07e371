import type { Problem } from '../../src/common/errors';
import { partsOf } from '../../src/common/message';
import { quoted } from '../../src/common/words';
import type { View } from '../../src/editor/panels/protocol';
import type { FactsChange, SettingsChange } from '../../src/options/changes';
import type { Facts, Settings } from '../../src/options/settings';
import { bareName } from '../../src/table/names';
import { forgetting, headerName, namedColumns } from '../columns/role-change';

/** A button's title, and the change that it makes. */
export type Undoing = [title: string, change: SettingsChange];

type Rule = (settings: Settings, problem: Problem, view: View) => Undoing[];

export const NO_JOIN: SettingsChange = { join: null, on: null, joinSheet: null };

export const columnsIn = ({ message }: Problem): string[] =>
  partsOf(message).flatMap((part) => ('column' in part ? part.column : []));

const valuesIn = ({ message }: Problem): string[] =>
  partsOf(message).flatMap((part) => ('value' in part ? part.value : []));

const without = (keys: string[]): object => Object.fromEntries(keys.map((key) => [key, null]));

/** Removes these settings, if any of them is there. */
const removing =
  (title: string, ...keys: (keyof Settings)[]): Rule =>
  (settings) =>
    keys.some((key) => settings[key] !== undefined) ? [[title, without(keys)]] : [];

/** Takes a column out of a role, unless the error is about other columns. */
const dismissing =
  (key: 'by' | 'against' | 'amount' | 'score' | 'weight', title: (column: string) => string): Rule =>
  ({ [key]: column }, problem) =>
    column && isAbout(problem, column) ? [[title(quoted(column)), { [key]: null }]] : [];

function isAbout(problem: Problem, column: string): boolean {
  const named = columnsIn(problem);
  return named.length === 0 || !!headerName(named, column);
}

/** One for each place that holds such facts: the top of the settings, and each column that the error may be about. */
function ofFacts(
  settings: Settings,
  problem: Problem,
  title: (where: string) => string,
  changeOf: (facts: Facts) => FactsChange,
): Undoing[] {
  const changes = (facts: Facts): FactsChange[] =>
    [changeOf(facts)].filter((each) => Object.keys(each).length);
  return [
    ...changes(settings).map((change): Undoing => [title(''), change]),
    ...Object.entries(settings.columns ?? {})
      .filter(([column]) => isAbout(problem, column))
      .flatMap(([column, facts]) =>
        changes(facts).map((change): Undoing => [
          title(` in ${quoted(bareName(column))}`),
          { columns: { [column]: change } },
        ]),
      ),
  ];
}

const removingFacts =
  (title: string, ...keys: (keyof Facts)[]): Rule =>
  (settings, problem) =>
    ofFacts(
      settings,
      problem,
      (where) => title + where,
      (facts) => without(keys.filter((key) => facts[key] !== undefined)),
    );

function withoutValue(facts: Facts, value: string): FactsChange {
  const change: FactsChange = {};
  for (const key of ['positive', 'favourable', 'reference'] as const)
    if (key in facts && String(facts[key]) === value) change[key] = null;
  for (const key of ['predicted', 'compare', 'didNotSay'] as const) {
    const rest = facts[key]?.filter((each) => String(each) !== value) ?? [];
    if (rest.length < (facts[key]?.length ?? 0))
      change[key] = rest.length > (key === 'compare' ? 1 : 0) ? rest : null;
  }
  // That a value means "did not say" may be why it is no group, and is a choice of its own.
  if (Object.keys(change).length > 1) delete change.didNotSay;
  return change;
}

/** The ways to take back a choice that an error may have come from. Each gives nothing where it was not made. */
export const TAKE_BACKS = {
  'absent-column': (settings, problem) =>
    [...columnsIn(problem), ...valuesIn(problem)]
      .slice(0, 1)
      .filter((name) => namedColumns(settings).includes(name))
      .map((name) => [`Forget ${quoted(name)}`, forgetting(settings, name)]),
  'absent-value': (settings, problem) =>
    valuesIn(problem)
      .slice(0, 1)
      .flatMap((value) =>
        ofFacts(
          settings,
          problem,
          (where) => `Forget ${quoted(value)}${where}`,
          (facts) => withoutValue(facts, value),
        ),
      ),
  against: dismissing('against', (column) => `Stop comparing with ${column}`),
  amount: dismissing('amount', (column) => `Stop comparing the means of ${column}`),
  by: dismissing('by', (column) => `Stop splitting by ${column}`),
  controls: ({ controls = [] }, problem) => {
    const faulty = controls.filter((column) => isAbout(problem, column));
    if (columnsIn(problem).length === 0)
      return faulty.length > 0 ? [['Use no controls', { controls: null }]] : [];
    return faulty
      .slice(-3)
      .map((column) => [
        `Stop controlling for ${quoted(column)}`,
        { controls: controls.length > 1 ? controls.filter((other) => other !== column) : null },
      ]);
  },
  score: dismissing('score', (column) => `Stop reading ${column} as a score`),
  weight: dismissing('weight', (column) => `Stop weighting by ${column}`),
  // These two may have been guessed, and would be again if they were only removed.
  count: ({ count }) => (count === '' ? [] : [['Count each row once', { count: '' }]]),
  person: ({ person }) => (person === '' ? [] : [['Take each row for a different person', { person: '' }]]),
  bins: removingFacts('Remove the bins', 'bins'),
  compare: removingFacts('Compare all groups', 'compare'),
  positive: removingFacts('Forget which value is positive', 'positive'),
  recode: removingFacts('Undo merging and renaming', 'recode'),
  threshold: removingFacts('Remove the cut-off', 'threshold', 'below'),
  // Training follows the audit's criterion until it has its own, and must not change that one.
  criterion: ({ criterion, trainingCriterion = criterion }, _, view) => {
    const title = 'Use the usual criterion';
    if (view !== 'trainer' && view !== 'sweep') return criterion ? [[title, { criterion: null }]] : [];
    const usual = 'equalized-odds';
    return (trainingCriterion ?? usual) === usual ? [] : [[title, { trainingCriterion: usual }]];
  },
  sweep: removing('Go back to the usual values', 'sweepEpsilons', 'sweepSeeds'),
  seed: removing('Use the usual seed', 'trainingSeed'),
  solver: removing('Use the usual solver', 'trainingSolver'),
  features: removing('Use every column again', 'features', 'exclude'),
  layout: removing('Find the header and separator again', 'header', 'headerRow', 'skipRows', 'delimiter'),
  missing: removing('Count only blanks as empty', 'missing'),
  // An empty list of groups says that the shares stand in for them.
  shares: ({ shares, group }) =>
    shares
      ? [
          [
            'Forget the shares',
            without([
              'shares',
              'positiveShares',
              'negativeShares',
              ...(group?.length === 0 ? ['group'] : []),
            ]),
          ],
        ]
      : [],
  spread: ({ groupProbabilities, groupBits }) => {
    const columns = Object.fromEntries((groupBits ?? []).map((bit) => [bit, { privatized: null }]));
    const change = { groupProbabilities: null, groupBits: null, trueGroup: null, columns };
    return (groupProbabilities ?? groupBits) ? [['Take the groups from one column', change]] : [];
  },
  standard: removing('Audit without the filing rule', 'standard', 'excludeSmall'),
  'stop-joining': () => [['Stop joining', NO_JOIN]],
  unlabelled: removing('Use the outcome again', 'unlabelled'),
} satisfies Record<string, Rule>;

export type TakeBack = keyof typeof TAKE_BACKS;
