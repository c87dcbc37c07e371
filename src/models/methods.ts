import { type Groups, singleReports } from '../cohort/groups/groups';
import { type Part, peopleIn, splitPeople } from '../cohort/people/parts';
import { labelWeights } from '../cohort/totals/memberships';
import { tally } from '../cohort/totals/tally';
import { clamp } from '../common/arithmetic';
import { cached, remembered } from '../common/cache';
import { UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import type { Random } from '../common/random';
import { plainChannel } from '../stats/channels/channel';
import { comparedGroups } from '../stats/rates/comparisons';
import type { Criterion } from '../stats/rates/criteria';
import type { Tally } from '../stats/rates/tally';
import type { ClassifierOptions, Classifiers } from './classifiers/classifiers';
import { linearClassifiers } from './classifiers/linear';
import { treeClassifiers, treesCanLearn } from './classifiers/trees';
import type { Fit } from './fit';
import { type LearnerName, type Method, USUAL_TOLERANCE } from '../options/training';
import { scoreTrainer } from './scores/trainer';
import type { Aim, Missed } from './solvers/aim';
import { marginsOf, tellingGroups, type Tolerance, widestAllowed } from './solvers/constraint';
import { postProcess } from './solvers/post-process';
import type { TrainingSet } from './training-set';
import { refuseVolume } from './volume';

export interface TrainerOptions extends ClassifierOptions {
  /** Whether trees and cut-offs may decide people by chance. The linear learner and two-step always may. */
  randomized?: boolean;
  /**
   * The share who get the favourable decision. "baseline" is the share that the baseline gives by itself. With none it
   * floats, but for the impact ratio, which approving everyone would raise: that holds the baseline's.
   */
  volume?: number | 'baseline';
  /** For the impact ratio: how much of the baseline's accuracy may be given up. */
  maxLoss?: number;
  /** The positions of the groups whose rates must be close. By default, all. */
  compared?: number[];
  learner: LearnerName;
  /** It splits the people between two steps. */
  random: Random;
}

export interface Trained extends Fit {
  /** The largest difference that its tolerance permits. */
  allowed: number;
  /** Where it misses that on the training rows. */
  missed?: Missed;
  /** For the impact ratio: the positions of compared groups that were too small or too noisy to train for. */
  leftOut?: number[];
}

/** Every method for one part of a training set. `groups` stand in for the set's own. */
export interface Trainer {
  /** The share of favourable decisions that every model here aims at, if any. */
  volume(): number | undefined;
  baseline(): Fit;
  /** The learner's model with no constraint, at that volume, from all the features but these. */
  plainWithout(columns: string[]): Fit;
  /** The baseline's decisions about the people trained on. */
  baselineTally(): Tally;
  /** A null tolerance is the usual one, widened by its noise. The impact ratio has none. */
  fit(method: Exclude<Method, 'none' | 'fewer-columns'>, tolerance: number | null, groups?: Groups): Trained;
}

export const defaultLearner = (groups: Groups): LearnerName => (treesCanLearn(groups) ? 'trees' : 'linear');

export function trainerOf(set: TrainingSet, part: Part, options: TrainerOptions): Trainer {
  const { source } = set;
  const { criterion, learner, solver, random } = options;
  if (learner === 'trees' && solver !== 'column-generation')
    throw new UserError(
      'bad-flag',
      'The paper’s solver trains only the linear learner.',
      say`Choose the linear learner${flagHint('learner', 'linear')}, or the other solver${flagHint('solver', 'column-generation')}.`,
    );
  const classifiersOf = (some: Part, without: string[] = []): Classifiers => {
    if (!('features' in source)) throw new Error('decisions have no features to train on');
    const all = source.kind === 'scores' ? [source.score, ...source.features] : source.features;
    const features = all.filter(({ name }) => !without.includes(name));
    return (learner === 'trees' ? treeClassifiers : linearClassifiers)(set, features, some, options);
  };
  const whole = remembered(() => classifiersOf(part));
  // Each privatization of a sweep gets a split of its own.
  const halves = remembered<{ classifiers: Classifiers; second: Part }, Groups>(() => {
    const [first, second] = splitPeople(part, 0.5, random);
    return { classifiers: classifiersOf(first), second };
  });
  const isRatio = criterion === 'impact-ratio';
  const onesAt = (share?: number): number | undefined =>
    share === undefined || set.favourable ? share : 1 - share;
  const told = typeof options.volume === 'number' ? options.volume : undefined;
  const fromScore =
    source.kind === 'scores' ? scoreTrainer(set, source, part, options, onesAt(told)) : undefined;
  const baseline = remembered((): Fit => {
    if (source.kind === 'features') return whole().plain(onesAt(told));
    if (source.kind === 'scores') return fromScore!.baseline;
    return { base: source, chances: set.decisions[0].chances, postProcessing: null };
  });
  const volume = (): number | undefined => {
    if (told !== undefined || (options.volume === undefined && !isRatio)) return told;
    const { chances } = baseline();
    return volumeOf(set, part, (row) => chances[row]);
  };
  const tallyOf = ({ chances }: Fit, groups: Groups, some: Part): Tally =>
    tally({ ...set, decisions: [{ chances }] }, groups, some);

  const fit: Trainer['fit'] = (method, asked, groups = set.groupings[0]) => {
    const wanted = {
      compared: comparedGroups(options, groups.names.length),
      randomized: !!options.randomized || method === 'two-step',
      people: peopleIn(part),
      ones: onesAt(volume()),
      ratio: isRatio
        ? { maxLoss: options.maxLoss ?? 0, favourable: set.favourable, baseline: fromScore?.baseline }
        : undefined,
    };
    const within = (noisy: () => Tally, train: (aim: Aim) => Omit<Trained, 'allowed'>): Trained => {
      const aim = { ...wanted, ...toleranceOf(noisy, criterion, asked, wanted.compared) };
      const leftOut = wanted.compared.filter((group) => !aim.compared.includes(group));
      return { ...train(aim), allowed: widestAllowed(aim), ...(leftOut.length > 0 && { leftOut }) };
    };
    // The paper's solver bounds the gap between reports, which has only the noise of sampling.
    const bounded =
      solver === 'column-generation' ? groups : { ...groups, channel: plainChannel(groups.names.length) };
    const fair = (classifiers: Classifiers): Trained =>
      within(
        () => classifiers.plainTally(bounded, wanted.ones),
        (aim) => classifiers.fair(groups, aim),
      );

    if (method === 'one-step') return fair(whole());
    if (method !== 'two-step')
      return within(
        () => tallyOf(baseline(), groups, part),
        (aim) => fromScore![method](aim),
      );
    refuseVolume(
      wanted,
      'Two-step training',
      source.kind === 'features'
        ? say`Train in one step${flagHint('method', 'one-step')}`
        : say`Mend the score behind these decisions${flagHint('method', 'cut-offs')}`,
    );
    singleReports(groups, 'A two-step model');
    // Predictions that were given need no half of their own.
    const [first, rest] =
      source.kind === 'features'
        ? [fair(halves(groups).classifiers), halves(groups).second]
        : [baseline(), part];
    const counted = tallyOf(first, groups, rest);
    return within(
      () => counted,
      (aim) => ({
        ...first,
        postProcessing: postProcess(counted, { ...aim, criterion, names: groups.names }),
      }),
    );
  };
  return {
    volume,
    baseline,
    plainWithout: (columns) => classifiersOf(part, columns).plain(onesAt(volume())),
    baselineTally: () =>
      source.kind === 'features'
        ? whole().plainTally(set.groupings[0], onesAt(volume()))
        : tallyOf(baseline(), set.groupings[0], part),
    fit,
  };
}

/** `noisy` is the tally of decisions whose rates are about as noisy as the model's will be. */
function toleranceOf(
  noisy: () => Tally,
  criterion: Criterion,
  asked: number | null,
  all: number[],
): Tolerance & { compared: number[] } {
  if (criterion !== 'impact-ratio')
    return asked === null
      ? { tolerance: USUAL_TOLERANCE, margins: marginsOf(noisy(), criterion, all), compared: all }
      : { tolerance: asked, compared: all };
  const counted = noisy();
  const compared = tellingGroups(counted, all);
  // About how far the luckiest of so many rates strays, in standard errors.
  const reach = Math.sqrt(2 * Math.log(compared.length));
  const margins = marginsOf(counted, criterion, compared).map((own) => own.map((margin) => reach * margin));
  return { tolerance: 0, margins, compared };
}

type ChanceOf = (row: number) => number;

function meanOver(
  { surveyWeights }: Pick<TrainingSet, 'surveyWeights'>,
  { rows, counts }: Part,
  of: ChanceOf,
): number {
  let total = 0;
  let people = 0;
  for (let at = 0; at < rows.length; at++) {
    const weight = (counts ? counts[at] : 1) * (surveyWeights ? surveyWeights[rows[at]] : 1);
    total += weight * of(rows[at]);
    people += weight;
  }
  return total / people;
}

/** Weighted, and corrected where the labels are privatized. */
export function errorRate(
  set: Pick<TrainingSet, 'label' | 'surveyWeights'>,
  part: Part,
  chanceOf: ChanceOf,
): number {
  const labels = cached(set.label, 'weights', '', () => labelWeights(set.label));
  const wrong = (row: number): number =>
    labels[row] * (1 - chanceOf(row)) + (1 - labels[row]) * chanceOf(row);
  return clamp(meanOver(set, part, wrong), 0, 1);
}

/** The share who get the favourable decision. */
export const volumeOf = (set: TrainingSet, part: Part, chanceOf: ChanceOf): number =>
  meanOver(set, part, (row) => (set.favourable ? chanceOf(row) : 1 - chanceOf(row)));

/** The share whose decision takes a draw. */
export const shareByChance = (set: TrainingSet, part: Part, chanceOf: ChanceOf): number =>
  meanOver(set, part, (row) => Number(chanceOf(row) > 0 && chanceOf(row) < 1));
