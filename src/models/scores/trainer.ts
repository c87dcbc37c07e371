import { singleReports } from '../../cohort/groups/groups';
import type { Part } from '../../cohort/people/parts';
import { remembered } from '../../common/cache';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import type { ClassifierOptions } from '../classifiers/classifiers';
import { treeClassifiers } from '../classifiers/trees';
import type { Fit } from '../fit';
import type { SCORE_METHODS } from '../../options/training';
import type { Tolerance } from '../solvers/constraint';
import type { ScoreSource, TrainingSet } from '../training-set';
import { calibrated } from './calibration';
import { bestSingleCutOff, fitCutOffs } from './cut-offs';
import { scoreThresholds } from './thresholds';

const MOST_THRESHOLDS = 1000;
/** A chance is estimated within each, which takes more people than to place a threshold. */
const CALIBRATION_BINS = 100;

type ScoreTrainer = { baseline: Fit } & Record<(typeof SCORE_METHODS)[number], (tolerance: Tolerance) => Fit>;

/** The baseline is the user's own cut-off, or with none, the best single one. */
export function scoreTrainer(
  set: TrainingSet,
  source: ScoreSource,
  part: Part,
  options: ClassifierOptions,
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
  const single = cutAt(bestSingleCutOff(banded, set));
  const baseline = source.threshold === undefined ? single : cutAt(source.threshold);
  const blind = remembered(() =>
    treeClassifiers(set, [score, ...features], part, options, (some) =>
      calibrated(scoreThresholds(scores, below, some, CALIBRATION_BINS), below, set),
    ),
  );
  return {
    baseline,
    'one-cut-off': () => single,
    'group-blind': (tolerance) => blind().fair(groups, tolerance),
    'cut-offs'(tolerance) {
      singleReports(groups, 'A cut-off for each group');
      return { ...baseline, postProcessing: fitCutOffs(set, banded, options.criterion, tolerance) };
    },
  };
}
