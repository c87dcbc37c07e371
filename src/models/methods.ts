import { type Groups, singleReports } from '../cohort/groups/groups';
import { type Part, splitPeople } from '../cohort/people/parts';
import { labelWeights } from '../cohort/totals/memberships';
import { tally } from '../cohort/totals/tally';
import { clamp } from '../common/arithmetic';
import { cached, remembered } from '../common/cache';
import { UserError } from '../common/errors';
import { flagHint, say } from '../common/message';
import type { Random } from '../common/random';
import { plainChannel } from '../stats/channels/channel';
import type { Tally } from '../stats/rates/tally';
import type { ClassifierOptions, Classifiers } from './classifiers/classifiers';
import { linearClassifiers } from './classifiers/linear';
import { treeClassifiers, treesCanLearn } from './classifiers/trees';
import type { Fit } from './fit';
import { type LearnerName, type Method, USUAL_TOLERANCE } from '../options/training';
import { scoreTrainer } from './scores/trainer';
import { marginsOf, type Tolerance, widestAllowed } from './solvers/constraint';
import { postProcess } from './solvers/post-process';
import type { TrainingSet } from './training-set';

export interface TrainerOptions extends Omit<ClassifierOptions, 'volume'> {
  /** "baseline" is the share that the baseline gives by itself, which the impact ratio holds unless told another. */
  volume?: number | 'baseline';
  learner: LearnerName;
  /** It splits the people between two steps. */
  random: Random;
}

export interface Trained extends Fit {
  /** The largest difference that its tolerance permits. */
  allowed: number;
  /** Where it decides nobody by chance and misses that: its gap on the training rows, and whether a mixture meets it. */
  missed?: { gap: number; mixtureMeets: boolean };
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

export function trainerOf(set: TrainingSet, part: Part, wishes: TrainerOptions): Trainer {
  const options = { ...wishes, volume: wishes.volume === 'baseline' ? undefined : wishes.volume };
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
  const fromScore = source.kind === 'scores' ? scoreTrainer(set, source, part, options) : undefined;
  const baseline = (): Fit => {
    if (source.kind === 'features') return whole().plain();
    if (source.kind === 'scores') return fromScore!.baseline;
    return { base: source, chances: set.decisions[0].chances, postProcessing: null };
  };
  const tallyOf = ({ chances }: Fit, groups: Groups, some: Part): Tally =>
    tally({ ...set, decisions: [{ chances }] }, groups, some);

  const fit: Trainer['fit'] = (method, asked, groups = set.groupings[0]) => {
    const within = (noisy: () => Tally, train: (tolerance: Tolerance) => Fit): Trained => {
      const tolerance =
        asked === null
          ? { tolerance: USUAL_TOLERANCE, margins: marginsOf(noisy(), criterion) }
          : { tolerance: asked };
      return { ...train(tolerance), allowed: widestAllowed(tolerance) };
    };
    // The paper's solver bounds the gap between reports, which has only the noise of sampling.
    const bounded =
      solver === 'column-generation' ? groups : { ...groups, channel: plainChannel(groups.names.length) };
    const fair = (classifiers: Classifiers): Trained =>
      within(
        () => classifiers.plainTally(bounded),
        (tolerance) => classifiers.fair(groups, tolerance),
      );

    if (method === 'one-step') return fair(whole());
    if (method !== 'two-step')
      return within(
        () => tallyOf(baseline(), groups, part),
        (tolerance) => fromScore![method](tolerance),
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
      (tolerance) => ({
        ...first,
        postProcessing: postProcess(counted, { ...tolerance, criterion, names: groups.names }),
      }),
    );
  };
  return {
    volume: () => options.volume,
    baseline,
    plainWithout: (columns) => classifiersOf(part, columns).plain(),
    baselineTally: () =>
      source.kind === 'features'
        ? whole().plainTally(set.groupings[0])
        : tallyOf(baseline(), set.groupings[0], part),
    fit,
  };
}

type ChanceOf = (row: number) => number;

function meanOver(
  { surveyWeights }: Pick<TrainingSet, 'surveyWeights'>,
  { rows, counts }: Part,
  of: ChanceOf,
): number {
  let [total, people] = [0, 0];
  rows.forEach((row, at) => {
    const weight = (counts?.[at] ?? 1) * (surveyWeights?.[row] ?? 1);
    total += weight * of(row);
    people += weight;
  });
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
