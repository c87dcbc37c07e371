import { singleReports } from '../../cohort/groups/groups';
import type { Part } from '../../cohort/people/parts';
import { roundest } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import type { ClassifierOptions, Classifiers } from '../classifiers/classifiers';
import { treeClassifiers } from '../classifiers/trees';
import type { Fit } from '../fit';
import type { SCORE_METHODS } from '../../options/training';
import { weightsOf } from '../learners/learner';
import type { Aim, Missed } from '../solvers/aim';
import type { ScoreSource, TrainingSet } from '../training-set';
import { cutNearest } from '../volume';
import { calibrated } from './calibration';
import { bestSingleCutOff, fitCutOffs } from './cut-offs';
import { scoreThresholds } from './thresholds';

const MOST_THRESHOLDS = 1000;
/** A chance is estimated within each, which takes more people than to place a threshold. */
const CALIBRATION_BINS = 100;

type ScoreTrainer = { baseline: Fit } & Record<
  (typeof SCORE_METHODS)[number],
  (aim: Aim) => Fit & { missed?: Missed }
>;

/** The baseline is the cut-off that predicts 1 for the share `ones`, or else the user's own, or else the best single one. */
export function scoreTrainer(
  set: TrainingSet,
  source: ScoreSource,
  part: Part,
  options: ClassifierOptions,
  ones?: number,
): ScoreTrainer {
  const { score, scores, below, features } = source;
  const [groups] = set.groupings;
  const banded = scoreThresholds(scores, below, part, MOST_THRESHOLDS);
  if (banded.bands.length < 2)
    throw new UserError(
      'not-scores',
      say`Everyone in the training rows has the same ${quotedColumn(score.name)}, so no cut-off can part them.`,
      say`Add rows, or choose another score${flagHint('prediction')}.`,
    );
  const cutAt = (threshold: number): Fit => ({
    base: { kind: 'score', column: score.name, threshold, below },
    chances: Uint8Array.from(scores, (value) => Number(value >= threshold !== below)),
    scores,
    postProcessing: null,
  });
  const atShare = (share: number): number => {
    const own = Float64Array.from(part.rows, (row) => scores[row]);
    return roundest(
      ...cutNearest(own, weightsOf({ weights: set.surveyWeights }, part), below ? 1 - share : share),
    );
  };
  const best = bestSingleCutOff(banded, set);
  const threshold = ones === undefined ? (source.threshold ?? best) : atShare(ones);
  const baseline = cutAt(threshold);
  // A mixture for all groups, with no volume, needs no cut in any one place.
  const isExact = (aim: Aim): boolean =>
    !aim.randomized || aim.ones !== undefined || aim.compared.length < groups.names.length;
  let blind: Classifiers | undefined;
  return {
    baseline,
    'one-cut-off': (aim) => (aim.ones === undefined ? cutAt(best) : baseline),
    'group-blind'(aim) {
      blind ??= treeClassifiers(set, [score, ...features], part, options, (some) =>
        calibrated(scoreThresholds(scores, below, some, CALIBRATION_BINS), below, set, isExact(aim)),
      );
      return blind.fair(groups, aim);
    },
    'cut-offs'(aim) {
      singleReports(groups, 'A cut-off for each group');
      const bands = isExact(aim) ? scoreThresholds(scores, below, part, MOST_THRESHOLDS, threshold) : banded;
      return { ...baseline, ...fitCutOffs(set, part, bands, baseline, options.criterion, aim) };
    },
  };
}
