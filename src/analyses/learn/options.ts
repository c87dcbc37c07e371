import { LEARNERS, METHODS, SOLVERS, USUAL_TOLERANCE, VOLUME } from '../../options/training';
import { FEATURE_FLAGS, flags, GROUP_FLAGS, MODEL_FLAGS, PREDICTION_FLAGS } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { SETTINGS } from '../../options/settings';

const LEARNER = option(
  is.oneOf(LEARNERS),
  '<name>',
  'logistic regression, or boosted trees (default: trees, or linear for unary encoding)',
);

const SEED = option(is.NUMBER, '<n>', 'the same seed gives the same result', { default: 1 });

/** What training and the sweep share. Each has its own tolerance: that of the settings is the audit's. */
const TRAINING = {
  ...FEATURE_FLAGS,
  keep: {
    ...SETTINGS.keep,
    heading: 'columns' as const,
    help: 'use these columns, though they are protected or look like leaks',
  },
  ...GROUP_FLAGS,
  ...flags('positive', 'compare'),
  criterion: { ...SETTINGS.criterion, savedAs: 'trainingCriterion' },
};

export const LEARNING = {
  method: option(
    is.oneOf(METHODS),
    '<name>',
    'default: one-step, or with --prediction two-step, which post-processes that column, or with --model group-blind; cut-offs, group-blind and one-cut-off mend a score; fewer-columns searches for columns to leave out',
  ),
  solver: option(is.oneOf(SOLVERS), '<name>', 'how the linear learner is trained', {
    default: 'column-generation',
    implies: { learner: 'linear' },
    savedAs: 'trainingSolver',
  }),
  holdout: option(is.NUMBER, '<share>', 'the share of people kept back to score the model', {
    default: 0.25,
  }),
  tolerance: option(
    is.SHARE,
    '<gap>',
    `the largest gap allowed on the training rows (default: ${USUAL_TOLERANCE} plus its noise, and no change where no gap shows)`,
    { savedAs: 'trainingTolerance' },
  ),
  volume: option(
    VOLUME,
    '<share>',
    'the share who get the favourable decision, or any (default: today’s, for a score with a cut-off)',
    { savedAs: 'trainingVolume' },
  ),
  maxLoss: {
    ...SETTINGS.maxLoss,
    heading: 'own' as const,
    help: 'how much accuracy the impact ratio, or fewer-columns, may cost',
    savedAs: 'trainingMaxLoss',
  },
  randomized: option(is.SWITCH, '', 'let trees and cut-offs decide some people by chance', {
    savedAs: 'trainingRandomized',
  }),
  learner: { ...LEARNER, savedAs: 'trainingLearner' },
  ...TRAINING,
  seed: { ...SEED, savedAs: 'trainingSeed' },
  ...PREDICTION_FLAGS,
  ...MODEL_FLAGS,
  model: { ...MODEL_FLAGS.model, help: 'mend the score of this LightGBM, XGBoost or ONNX model' },
  ...flags('favourable', 'confidence', 'trainingStart', 'trainingModel'),
};

export const SWEEPING = {
  epsilons: option(is.NUMBERS, '<a,b>', 'the values of ε to try', {
    default: [0.5, 1, 2, 4],
    savedAs: 'sweepEpsilons',
  }),
  seeds: option(is.NUMBER, '<n>', 'privatizations at each ε', { default: 5, savedAs: 'sweepSeeds' }),
  tolerance: option(is.SHARE, '<gap>', 'the largest gap allowed on the training rows', {
    default: USUAL_TOLERANCE,
    savedAs: 'sweepTolerance',
  }),
  learner: { ...LEARNER, savedAs: 'sweepLearner' },
  ...TRAINING,
  seed: SEED,
};
