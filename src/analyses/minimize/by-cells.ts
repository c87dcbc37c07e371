import { type Feature, withBins } from '../../cohort/bins';
import { costsOf } from '../../cohort/costs';
import { type Attribute, attributeOf } from '../../cohort/people';
import { holdOut, peopleIn } from '../../cohort/split';
import { namesOf } from '../../common/names-of';
import { type Notice, noticeIf } from '../../common/notice';
import { percent } from '../../common/words';
import { HELD_OUT } from '../../policies/study';
import { Budget } from '../../tradeoff/budget';
import { STEPS_PER_SCORED_ROW } from '../../tradeoff/leave-one-out';
import { alternativesTo, type Choice, frontierOf, ROUNDING } from '../../tradeoff/minimize/choices';
import { coarsen } from '../../tradeoff/minimize/coarsen';
import { creditByRow, meanCredit, sampleOf } from '../../tradeoff/minimize/held-out';
import { searchSets } from '../../tradeoff/minimize/search';
import { restrict } from '../../tradeoff/partition';
import { Allowance, limitNotices } from '../allowance';
import { datasetOf, featureNames, featureSet } from '../feature-sets';
import { leakNotices } from '../leaks';
import { fewHeldOut } from '../selection';
import { groupLosses, readProtection } from './groups';
import type { MinimizeContext } from './index';
import {
  adviceFor,
  exposureOf,
  type FrontierPoint,
  type MinimizeResult,
  type Recommendation,
  type ScoredSet,
  SEARCHING_TIME,
} from './result';

const STEPS_PER_WORK = 1.5e9;

/** Each person is given the commonest label among those with the same values. */
export async function minimizeByCells(context: MinimizeContext): Promise<MinimizeResult> {
  const { frame, settings } = context;
  const { maxLoss, seed } = settings;
  const allowance = new Allowance(context, STEPS_PER_WORK, SEARCHING_TIME);
  // All three start now, so that reading the file counts against their time.
  const searching = new Budget('Trying sets of columns', allowance.next(0.76));
  const coarsening = new Budget('Trying fewer bins', allowance.next(0.12));
  const comparing = new Budget('Scoring the alternatives', allowance.next(0.12));

  const dataset = await datasetOf(context, 'bins');
  const { features, label } = dataset;
  const keep = featureSet(frame, dataset, settings.keep ?? [], 'keep');
  const costs = costsOf(frame, settings, features);
  const { groups, attributes, notices: groupNotices } = await readProtection(context, dataset);
  const [training, held] = holdOut(dataset, HELD_OUT, seed);

  const { tried, proven } = searchSets(sampleOf(dataset, training), costs, keep, searching);
  const choices = frontierOf(tried);
  const best = choices.at(-1)!;
  const floor = best.leaveOneOut - maxLoss - ROUNDING;
  const point = choices.findIndex(({ leaveOneOut }) => leaveOneOut >= floor);
  const chosen = choices[point];

  const featuresOf = ({ set }: Choice): Feature[] => set.map((feature) => features[feature]);
  const unbinned = ({ field }: Feature): Attribute => attributeOf(dataset.columns.categories(field), dataset);
  const coarsened = coarsen(
    sampleOf({ features: featuresOf(chosen), label }, training),
    featuresOf(chosen).flatMap((feature, at) =>
      feature.bins && !keep.includes(chosen.set[at])
        ? [{ feature: at, unbinned: restrict(unbinned(feature), training.rows), bins: feature.bins }]
        : [],
    ),
    floor,
    coarsening,
  );
  const kept = featuresOf(chosen).map((feature, at) => {
    const bins = coarsened.bins.get(at);
    return bins ? withBins(unbinned(feature), bins) : feature;
  });

  const creditOf = (some: Feature[]): Float64Array => creditByRow(some, label, training);
  const scored = (choice: Choice): ScoredSet => ({
    cost: choice.cost,
    features: featureNames(dataset, choice.set),
    accuracy: meanCredit(creditOf(featuresOf(choice)), held),
    leaveOneOut: choice.leaveOneOut,
  });
  const frontier = choices.map((choice): FrontierPoint => ({ ...scored(choice), alternatives: [] }));
  const credit = creditOf(kept);
  const accuracy = meanCredit(credit, held);
  const recommendation: Recommendation = {
    cost: chosen.cost,
    features: frontier[point].features,
    accuracy,
    leaveOneOut: coarsened.leaveOneOut,
    point,
    columns: features.map(({ name }) => adviceFor(name, kept)),
    loss: frontier.at(-1)!.accuracy - accuracy,
    groups: groups ? groupLosses(groups, held, creditOf(featuresOf(best)), credit) : [],
    ...exposureOf(dataset, kept, attributes),
  };
  const baseline = meanCredit(creditOf([]), held);
  comparing.spendOn(() => {
    for (const at of new Set([point, ...choices.keys()])) {
      for (const other of alternativesTo(choices, at, tried)) {
        comparing.checkpoint((other.set.length + STEPS_PER_SCORED_ROW) * label.codes.length);
        frontier[at].alternatives.push(scored(other));
      }
    }
  });

  const result = {
    rows: dataset.total,
    heldOut: peopleIn(held),
    label: label.name,
    seed,
    maxLoss,
    mustKeep: featureNames(dataset, keep),
    groupColumns: namesOf(groups?.columns),
    learner: 'cells' as const,
    metric: 'accuracy' as const,
    ranOut: !proven && allowance.effort.stoppedBy !== null && choices.length === 1,
    proven,
    setsTried: tried.length,
    baseline,
    frontier,
    recommendation,
    ...allowance.effort,
  };
  return {
    ...result,
    notices: [
      ...leakNotices(dataset),
      ...cautions(result),
      ...limitNotices(result),
      ...dataset.notices,
      ...groupNotices,
    ],
  };
}

function cautions({ heldOut, baseline, frontier, stoppedBy }: Omit<MinimizeResult, 'notices'>): Notice[] {
  return [
    ...fewHeldOut(heldOut),
    ...noticeIf(
      !stoppedBy && frontier.every(({ accuracy }) => accuracy <= baseline + ROUNDING),
      'nothing-helps',
      `On the held-out rows, no choice of columns beats asking nothing and giving everyone the commonest answer, which is right for ${percent(baseline)}.`,
    ),
  ];
}
