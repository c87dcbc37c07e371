import type { Feature } from '../../cohort/features/bins';
import { type Part, wholePart } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { remembered } from '../../common/cache';
import { flagHint, say } from '../../common/message';
import { plainChannel } from '../../stats/channels/channel';
import { foldCase } from '../../table/values/categories';
import type { Fit } from '../fit';
import { costFitter, errorCosts } from '../learners/cost-sensitive';
import { scoresOf } from '../learners/design';
import { encoder, fitEncoding } from '../learners/encoding';
import { weightsOf } from '../learners/learner';
import type { Solver } from '../../options/training';
import { columnGeneration } from '../solvers/column-generation';
import { constraintOf, type Tolerance } from '../solvers/constraint';
import { exponentiatedGradient } from '../solvers/exponentiated-gradient';
import { oracleOf } from '../solvers/oracle';
import type { TrainingData, TrainingSet } from '../training-set';
import { atShare, refuseVolume } from '../volume';
import { type ClassifierOptions, type Classifiers, trainingData } from './classifiers';
import { type Mixture, probabilities } from './mixture';

const asWritten = (text: string): string => foldCase(text, true);

/** The paper's learner: mixtures of logistic regressions. */
export function linearClassifiers(
  set: TrainingSet,
  features: Feature[],
  part: Part,
  options: ClassifierOptions,
): Classifiers {
  const encoding = fitEncoding(features, part.rows, part.counts, options.leastNamed, part.persons).map(
    (feature, at) => ({
      ...feature,
      ...(features[at].bins && { bins: features[at].bins }),
    }),
  );
  const [design, everyone] = [part, wholePart(set.rows.length)].map(({ rows }) =>
    encoder(encoding, features, asWritten)(rows),
  );
  const fitOf = (mixture: Mixture): Fit => ({
    base: { kind: 'mixture', encoding, mixture },
    chances: probabilities(mixture, everyone),
    postProcessing: null,
  });
  const fitted = remembered(() => trainPlain(trainingData(set, set.groupings[0], part, design, options)));
  const weights = weightsOf({ weights: set.surveyWeights }, part);
  const plain = (ones?: number): Fit =>
    fitOf(
      fitted().map((member) =>
        ones === undefined ? member : atShare(member, scoresOf(member, design), weights, ones),
      ),
    );
  return {
    plain,
    plainTally: (groups, ones) =>
      tally({ ...set, decisions: [{ chances: plain(ones).chances }] }, groups, part),
    fair(groups, aim) {
      refuseVolume(aim, 'The linear learner', say`Train trees${flagHint('learner', 'trees')}`);
      const data = { ...trainingData(set, groups, part, design, options), compared: aim.compared };
      return fitOf(trainFair(data, { ...options, ...aim }));
    },
  };
}

/** Logistic regression, with no constraint. */
export function trainPlain(data: TrainingData): Mixture {
  const tick = (): void => data.monitor({ stage: 'Training an unconstrained model' });
  return [{ probability: 1, ...costFitter(data.design)(errorCosts(data), tick) }];
}

/**
 * On the training rows, the gap among those who reported is within the tolerance: the de-biased gap,
 * or with the paper's solver the gap between reports. The error counts every row, and is low but not
 * proven least.
 */
export function trainFair(
  data: TrainingData,
  { tolerance: gap, margins, solver }: Tolerance & { solver: Solver },
): Mixture {
  const tolerance = { tolerance: gap, margins };
  // Made for either solver, because it refuses groups that are lost in the noise.
  const debiased = constraintOf(data);
  if (solver === 'column-generation') return columnGeneration(oracleOf(data, debiased), tolerance).members;
  const asReported = {
    ...data,
    channel: plainChannel(data.channel.groups),
  };
  return exponentiatedGradient(oracleOf(asReported, constraintOf(asReported)), tolerance);
}
