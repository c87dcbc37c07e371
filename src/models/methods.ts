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

export interface TrainerOptions extends ClassifierOptions {
  learner: LearnerName;
  /** It splits the people between two steps. */
  random: Random;
}

/** Every method for one part of a training set. `groups` stand in for the set's own. */
export interface Trainer {
  baseline(): Fit;
  /** The baseline's decisions about the people trained on. */
  baselineTally(): Tally;
  /** A null tolerance is the usual one, widened by its noise. `allowed` is the largest difference that it permits. */
  fit(method: Exclude<Method, 'none'>, tolerance: number | null, groups?: Groups): Fit & { allowed: number };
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
  const classifiersOf = (some: Part): Classifiers => {
    if (!('features' in source)) throw new Error('decisions have no features to train on');
    const features = source.kind === 'scores' ? [source.score, ...source.features] : source.features;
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
    const within = (noisy: () => Tally, train: (tolerance: Tolerance) => Fit): Fit & { allowed: number } => {
      const tolerance =
        asked === null
          ? { tolerance: USUAL_TOLERANCE, margins: marginsOf(noisy(), criterion) }
          : { tolerance: asked };
      return { ...train(tolerance), allowed: widestAllowed(tolerance) };
    };
    // The paper's solver bounds the gap between reports, which has only the noise of sampling.
    const bounded =
      solver === 'column-generation' ? groups : { ...groups, channel: plainChannel(groups.names.length) };
    const fair = (classifiers: Classifiers): Fit & { allowed: number } =>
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
    baseline,
    baselineTally: () =>
      source.kind === 'features'
        ? whole().plainTally(set.groupings[0])
        : tallyOf(baseline(), set.groupings[0], part),
    fit,
  };
}

/** Weighted, and corrected where the labels are privatized. */
export function errorRate(
  { label, surveyWeights }: Pick<TrainingSet, 'label' | 'surveyWeights'>,
  { rows, counts }: Part,
  chanceOf: (row: number) => number,
): number {
  const labels = cached(label, 'weights', '', () => labelWeights(label));
  let [wrong, people] = [0, 0];
  rows.forEach((row, at) => {
    const [weight, chance] = [(counts?.[at] ?? 1) * (surveyWeights?.[row] ?? 1), chanceOf(row)];
    wrong += weight * (labels[row] * (1 - chance) + (1 - labels[row]) * chance);
    people += weight;
  });
  return clamp(wrong / people, 0, 1);
}
