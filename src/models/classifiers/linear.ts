import type { Feature } from '../../cohort/features/bins';
import { type Part, wholePart } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { remembered } from '../../common/cache';
import { foldCase } from '../../table/values/categories';
import { encoder, fitEncoding } from '../learners/encoding';
import type { Fit } from '../fit';
import { type Mixture, probabilities } from './mixture';
import { trainFair, trainPlain } from '../train';
import type { TrainingSet } from '../training-set';
import { type ClassifierOptions, type Classifiers, trainingData } from './classifiers';

const asWritten = (text: string): string => foldCase(text, true);

/** The paper's learner: mixtures of logistic regressions. */
export function linearClassifiers(
  set: TrainingSet,
  features: Feature[],
  part: Part,
  options: ClassifierOptions,
): Classifiers {
  const encoding = fitEncoding(features, part.rows, part.counts, options.leastNamed).map((feature, at) => ({
    ...feature,
    ...(features[at].bins && { bins: features[at].bins }),
  }));
  const [design, everyone] = [part, wholePart(set.rows.length)].map(({ rows }) =>
    encoder(encoding, features, asWritten)(rows),
  );
  const fitOf = (mixture: Mixture): Fit => ({
    base: { kind: 'mixture', encoding, mixture },
    chances: probabilities(mixture, everyone),
    postProcessing: null,
  });
  const plain = remembered(() =>
    fitOf(trainPlain(trainingData(set, set.groupings[0], part, design, options))),
  );
  return {
    plain,
    plainTally: (groups) => tally({ ...set, decisions: [{ chances: plain().chances }] }, groups, part),
    fair: (groups, tolerance) =>
      fitOf(trainFair(trainingData(set, groups, part, design, options), { ...options, ...tolerance })),
  };
}
