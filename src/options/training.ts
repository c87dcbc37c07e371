import * as v from 'valibot';
import { CRITERIA } from '../stats/rates/criteria';
import * as is from './kinds';
import { option } from './option';

/** These mend a score that the table already has. */
export const SCORE_METHODS = ['one-cut-off', 'group-blind', 'cut-offs'] as const;
export const METHODS = ['none', 'one-step', 'two-step', ...SCORE_METHODS, 'fewer-columns'] as const;
export type Method = (typeof METHODS)[number];

/** What a model is made from: the table's features, or the decisions or the score that it already has. */
const START_NAMES = ['features', 'decisions', 'score'] as const;
export type Start = (typeof START_NAMES)[number];

export const LEARNERS = ['linear', 'trees'] as const;
export type LearnerName = (typeof LEARNERS)[number];

export const SOLVERS = ['column-generation', 'exponentiated-gradient'] as const;
export type Solver = (typeof SOLVERS)[number];

export const USUAL_TOLERANCE = 0.01;

export const VOLUME = is.kind(
  'numberOrWord',
  v.union([is.PROBABILITY.schema, v.literal('any')], 'a share, or "any"'),
);

/** The choices of training and of the price of privacy. No other analysis reads them. */
export const TRAINING = {
  trainingStart: option(is.oneOf(START_NAMES), null, 'what a model is made from', { isOfThisFile: true }),
  trainingModel: option(
    is.kind(
      'json',
      v.strictObject({
        method: is.oneOf(METHODS).schema,
        tolerance: v.optional(is.SHARE.schema),
        without: v.optional(is.NAMES.schema),
      }),
    ),
    null,
    'the model that was picked',
    { isOfThisFile: true },
  ),
  trainingLearner: option(is.oneOf(LEARNERS), null, 'learn --learner'),
  trainingSolver: option(is.oneOf(SOLVERS), null, 'learn --solver'),
  trainingTolerance: option(is.SHARE, null, 'learn --tolerance'),
  trainingVolume: option(VOLUME, null, 'learn --volume'),
  trainingMaxLoss: option(is.SHARE, null, 'learn --max-loss'),
  trainingRandomized: option(is.SWITCH, null, 'learn --randomized'),
  trainingCriterion: option(is.oneOf(CRITERIA), null, 'the criterion of learn and sweep'),
  trainingSeed: option(is.NUMBER, null, 'learn --seed'),
  sweepLearner: option(is.oneOf(LEARNERS), null, 'sweep --learner'),
  sweepTolerance: option(is.SHARE, null, 'sweep --tolerance'),
  sweepEpsilons: option(is.NUMBERS, null, 'sweep --epsilons'),
  sweepSeeds: option(is.NUMBER, null, 'sweep --seeds'),
};
