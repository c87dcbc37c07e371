import { costOf, costsOf } from '../../cohort/costs';
import type { Dataset } from '../../cohort/dataset';
import type { GroupMean } from '../../cohort/group-means';
import { namesOf } from '../../common/names-of';
import type { Notice } from '../../common/notice';
import type { Assignment, FeatureSet, Searched } from '../../tradeoff/answers';
import type { BudgetOptions } from '../../tradeoff/budget';
import { Refiner } from '../../tradeoff/cells';
import { splitSteps } from '../../tradeoff/partition';
import { unequalPrivacy } from '../../tradeoff/per-row/unequal-privacy';
import type { FractionText } from '../../tradeoff/verification';
import { beyondNeed } from '../../tradeoff/ways-out/beyond-need';
import { levelled } from '../../tradeoff/ways-out/levelled';
import { unequalAccuracy } from '../../tradeoff/ways-out/unequal-accuracy';
import { Allowance, type Effort, limitNotices } from '../allowance';
import { groupedBy } from '../by-group';
import { aloneShare, type FeatureRequests, smallCellShare, summarizeRequests } from '../feature-requests';
import { datasetOf, featureSet } from '../feature-sets';
import { leakNotices } from '../leaks';
import type { WaysOutContext } from './index';
import { figuresOf, type SetFigures, SMALL_CELL } from './set-figures';
import { type Binned, binnedColumns, type VerdictWitness, verdictWitness, withWitness } from './unbinned';

/** The verdict's, and one for each way out. */
const SEARCHES = 5;
/** For each search, in a unit of work. */
const STEPS = 1e7 / 3;
/** On a large table the steps are raised to this many splits for each feature, so that a search gets started. */
const PASSES = 5;
/** The rest of the seconds are for the figures. */
const SEARCHING_TIME = 0.7;

export type Cards = Pick<WaysOutResult, 'levelled' | 'unequalPrivacy' | 'beyondNeed' | 'unequalAccuracy'>;

export interface WaysOutResult extends Effort {
  rows: number;
  label: string;
  features: string[];
  groupColumns: string[];
  /** What is proven holds with these bins. */
  binned: Binned[];
  witness: VerdictWitness | null;
  /** For scale: asking nothing, and asking everything. */
  nothing: SetFigures;
  everything: SetFigures;
  levelled: SetFigures & Searched & { gamma: FractionText; price: FractionText };
  unequalPrivacy: FeatureRequests &
    Searched & {
      gamma: FractionText | null;
      alone: number;
      /** The share who are predicted from a cell of under `SMALL_CELL` people. */
      inSmallCells: number;
      isUnbinned?: true;
      cost: { least: number; mean: number; most: number };
      costByGroup: GroupMean[] | null;
    };
  beyondNeed: Searched & {
    sets: (SetFigures & { gamma: FractionText; overGiving: number; isExact: boolean })[];
  };
  unequalAccuracy: Searched & { sets: (SetFigures & { neededBy: number })[] };
  notices: Notice[];
}

export async function waysOut(context: WaysOutContext): Promise<WaysOutResult> {
  const { frame, settings } = context;
  const dataset = await datasetOf(context, 'bins');
  const grouped = await groupedBy(context, dataset);
  const costs = costsOf(frame, settings, dataset.features);
  const refiner = new Refiner(dataset);
  const buffer = refiner.allocate();
  const figures = (set: FeatureSet): SetFigures => figuresOf(dataset, set, refiner.cellsOf(set, buffer));
  const withFigures = <Entry extends { set: FeatureSet }>({
    set,
    ...rest
  }: Entry): SetFigures & Omit<Entry, 'set'> => ({ ...figures(set), ...rest });
  const asking = (assignment: Assignment) => {
    const { paidBy, ...cost } = costSpread(dataset, assignment, costs);
    return { ...summarizeRequests(dataset, assignment), cost, costByGroup: grouped.means(paidBy, cost.most) };
  };
  const askingEveryone = (names: string[]) =>
    asking({ sets: [featureSet(frame, dataset, names)], setOf: new Int32Array(dataset.rows.length) });

  const onePass = dataset.features.length * splitSteps(dataset.rows.length);
  const allowance = new Allowance(context, SEARCHES * Math.max(STEPS, PASSES * onePass), SEARCHING_TIME);
  const next = (): BudgetOptions => allowance.next(1 / SEARCHES);
  const witness = await verdictWitness(context, next());
  const beyond = beyondNeed(dataset, next());
  const needed = unequalAccuracy(dataset, next());
  const level = levelled(dataset, next());
  const { assignment, ...privacy } = unequalPrivacy(dataset, costs, next());
  const cards: Cards = {
    levelled: withFigures(level),
    unequalPrivacy: {
      ...privacy,
      ...asking(assignment),
      alone: aloneShare(dataset, assignment),
      inSmallCells: smallCellShare(dataset, assignment, SMALL_CELL),
    },
    beyondNeed: { proven: beyond.proven, sets: beyond.sets.map(withFigures) },
    unequalAccuracy: { proven: needed.proven, sets: needed.sets.map(withFigures) },
  };

  return {
    rows: dataset.total,
    label: dataset.label.name,
    features: namesOf(dataset.features),
    groupColumns: namesOf(grouped.groups?.columns),
    ...allowance.effort,
    notices: [
      ...leakNotices(dataset),
      ...dataset.notices,
      ...grouped.notices,
      ...limitNotices(allowance.effort),
    ],
    binned: binnedColumns(dataset),
    witness,
    nothing: figures([]),
    everything: figures([...dataset.features.keys()]),
    ...(witness ? withWitness(cards, witness, dataset.total, askingEveryone) : cards),
  };
}

function costSpread(
  { counts, total }: Dataset,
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
