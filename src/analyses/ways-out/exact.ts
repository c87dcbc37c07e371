import type { Examples, Labelled } from '../../cohort/cohort';
import { type Classes, costOf, costsOf } from '../../cohort/features/features';
import { everyoneIn } from '../../cohort/people/parts';
import { namesOf } from '../../common/words';
import type { BudgetOptions } from '../../tradeoff/exact/budget';
import { Refiner } from '../../tradeoff/exact/cells';
import { splitSteps } from '../../tradeoff/exact/partition';
import { unequalPrivacy } from '../../tradeoff/exact/per-row/unequal-privacy';
import type { Assignment, FeatureSet } from '../../tradeoff/exact/results';
import { beyondNeed } from '../../tradeoff/exact/ways-out/beyond-need';
import { levelled } from '../../tradeoff/exact/ways-out/levelled';
import { unequalAccuracy } from '../../tradeoff/exact/ways-out/unequal-accuracy';
import { Allowance, limitNotices } from '../allowance';
import type { Host } from '../analysis';
import { groupColumnNames, groupingNotices, meansByGroup } from '../by-group';
import { aloneShare, smallCellShare, summarizeRequests } from '../feature-requests';
import { stopAtEvidentLeaks } from '../leak-stops';
import { leakNotices } from '../leaks';
import type { PolicyOptions } from './choice';
import type { ExactWays, SetFigures, WaysOutResult } from './result';
import { binnedColumns, figuresOf, SMALL_CELL, verdictWitness, withWitness } from './unbinned';

/** The verdict's, and one for each way out. */
const SEARCHES = 5;
/** For each search, in a unit of work. */
const STEPS = 1e7 / 3;
/** On a large table the steps are raised to this many splits for each feature, so that a search gets started. */
const PASSES = 5;
/** The rest of the seconds are for the figures. */
const SEARCHING_TIME = 0.7;

export function exactWaysOut(
  cohort: Labelled<Classes>,
  options: PolicyOptions,
  { monitor }: Host,
): WaysOutResult {
  const examples = cohort.withFeatures('bins');
  stopAtEvidentLeaks(examples);
  const everyone = everyoneIn(examples);
  const costs = costsOf(examples, options.privacy);
  const refiner = new Refiner(examples);
  const buffer = refiner.allocate();
  const figures = (set: FeatureSet): SetFigures => figuresOf(examples, set, refiner.cellsOf(set, buffer));
  const withFigures = <Entry extends { set: FeatureSet }>({
    set,
    ...rest
  }: Entry): SetFigures & Omit<Entry, 'set'> => ({ ...figures(set), ...rest });
  const asking = (assignment: Assignment) => {
    const { paidBy, ...cost } = costSpread(examples, assignment, costs);
    return {
      ...summarizeRequests(examples, assignment),
      cost,
      costByGroup: examples.groupings.length > 0 ? meansByGroup(examples, everyone, paidBy, cost.most) : null,
    };
  };
  const askingEveryone = (names: string[]) =>
    asking({ sets: [examples.featureSet(names, 'set')], setOf: new Int32Array(examples.rows.length) });

  const onePass = examples.features.length * splitSteps(examples.rows.length);
  const allowance = new Allowance(
    options,
    monitor,
    SEARCHES * Math.max(STEPS, PASSES * onePass),
    SEARCHING_TIME,
  );
  const next = (): BudgetOptions => allowance.next(1 / SEARCHES);
  const witness = verdictWitness(cohort, next());
  const beyond = beyondNeed(examples, next());
  const needed = unequalAccuracy(examples, next());
  const level = levelled(examples, next());
  const { assignment, ...privacy } = unequalPrivacy(examples, costs, next());
  const ways: ExactWays = {
    levelled: withFigures(level),
    unequalPrivacy: {
      ...privacy,
      ...asking(assignment),
      alone: aloneShare(examples, assignment),
      inSmallCells: smallCellShare(examples, assignment, SMALL_CELL),
    },
    beyondNeed: { proven: beyond.proven, sets: beyond.sets.map(withFigures) },
    unequalAccuracy: { proven: needed.proven, sets: needed.sets.map(withFigures) },
  };

  return {
    rows: examples.total,
    ...(examples.persons && { person: examples.persons.column }),
    label: examples.label.name,
    features: namesOf(examples.features),
    groupColumns: groupColumnNames(examples),
    ...allowance.effort,
    notices: [
      ...leakNotices(examples),
      ...examples.notices,
      ...groupingNotices(examples),
      ...limitNotices(allowance.effort),
    ],
    binned: binnedColumns(examples),
    witness,
    nothing: figures([]),
    everything: figures([...examples.features.keys()]),
    ...(witness ? withWitness(ways, witness, examples.total, askingEveryone) : ways),
  };
}

function costSpread(
  { counts, total }: Examples,
  { sets, setOf }: Assignment,
  costs: number[],
): { least: number; mean: number; most: number; paidBy(row: number): number } {
  const ofSet = sets.map((set) => costOf(set, costs));
  const paidBy = (row: number): number => ofSet[setOf[row]];
  let [least, sum, most] = [Infinity, 0, 0];
  for (let row = 0; row < setOf.length; row++) {
    [least, most] = [Math.min(least, paidBy(row)), Math.max(most, paidBy(row))];
    sum += paidBy(row) * (counts?.[row] ?? 1);
  }
  return { least, mean: sum / total, most, paidBy };
}
