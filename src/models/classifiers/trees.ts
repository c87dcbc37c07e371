import type { Feature } from '../../cohort/features/bins';
import type { Groups } from '../../cohort/groups/groups';
import { type Part, those, wholePart } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { concatenated } from '../../common/arithmetic';
import { remembered } from '../../common/cache';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { type Random, seededRandom } from '../../common/random';
import { isSpread, type SingleReports } from '../../stats/channels/reports';
import type { Forest, TreeBase } from '../files/model';
import type { Fit } from '../fit';
import { crossFolds, joinParts } from '../learners/folds';
import { asSpelt } from '../learners/learner';
import { boostedTrees } from '../learners/trees';
import { binColumn } from '../learners/trees/binning';
import { treeScorer } from '../learners/trees/scoring';
import { columnGeneration } from '../solvers/column-generation';
import { constraintOf } from '../solvers/constraint';
import { likelierLabel, oracleOf, plugIn } from '../solvers/oracle';
import type { TrainingSet } from '../training-set';
import { type ClassifierOptions, type Classifiers, trainingData } from './classifiers';
import { type Mixture, probabilities, treeInputs } from './mixture';

const FOLDS = 3;
/** Reports are noisy, and only their broad shape moves a decision. */
const SMALL_TREES = { leaves: 8, rate: 0.3, rounds: 60, patience: 4 };

/** A forest of all the part's people, with its chances for every row, and for the part by forests that never saw them. */
interface CrossFitted {
  forest: Forest;
  everyone: Float64Array;
  unseen(): Float64Array;
}

/**
 * Trees estimate each person's chance of each label, and of each group given the label. The best decision under any
 * prices follows from those, so the trees are fitted once. `fitLabel` stands in for the trees of the label.
 */
export function treeClassifiers(
  set: TrainingSet,
  features: Feature[],
  part: Part,
  options: ClassifierOptions,
  fitLabel?: (part: Part) => Forest,
): Classifiers {
  const { seed, monitor, leastNamed } = options;
  const { label, surveyWeights: weights } = set;
  const fitting = { seed, tick: () => monitor({ stage: 'Growing trees' }) };
  const folds = crossFolds(part, FOLDS, seededRandom(seed ^ 0x2545f491));
  const checked = joinParts(folds.map((fold) => fold.checked));
  const chancesAt = (forest: Forest, { rows }: Part): Float64Array =>
    treeScorer([forest], features, asSpelt)(rows)[0];
  const crossFitted = (fit: (part: Part) => Forest): CrossFitted => {
    const forest = fit(part);
    return {
      forest,
      everyone: chancesAt(forest, wholePart(set.rows.length)),
      unseen: remembered(() => concatenated(folds.map((fold) => chancesAt(fit(fold.fitted), fold.checked)))),
    };
  };

  const examples = { features, labels: label.bits, classes: 2, weights };
  const labels = remembered(() =>
    crossFitted(fitLabel ?? ((some) => boostedTrees({ leastNamed }).fit(examples, some, fitting))),
  );
  const encoding = features.map((feature): TreeBase['encoding'][number] => {
    const binned = binColumn(feature, part, leastNamed);
    return binned.kind === 'number'
      ? { column: feature.name, kind: 'number' }
      : {
          column: feature.name,
          kind: 'category',
          levels: binned.levels,
          ...(feature.bins && { bins: feature.bins }),
        };
  });

  const prepared = remembered((groups: Groups) => {
    const reports = reportsToLearn(groups, seededRandom(~seed));
    const { channel, names } = groups;
    const labelsOnly = trainingData(set, groups, checked, treeInputs(labels().unseen(), [], []), options);
    // It refuses groups that are lost in the noise, before any trees are grown for them.
    const constraint = constraintOf(labelsOnly);
    const byLabel = [0, 1].map((own) =>
      crossFitted((some) =>
        boostedTrees({ ...SMALL_TREES, leastNamed }).fit(
          { features, labels: reports, classes: names.length, weights },
          those(some, (row) => label.bits[row] === own && reports[row] < names.length),
          fitting,
        ),
      ),
    );
    const correction = names.map((_, a) => names.map((_, report) => channel.w(a, report)));
    const inputs = (of: (fitted: CrossFitted) => Float64Array) =>
      treeInputs(of(labels()), byLabel.map(of), correction);
    const data = { ...labelsOnly, design: inputs(({ unseen }) => unseen()) };
    return {
      oracle: oracleOf(data, constraint, plugIn(data, constraint)),
      design: inputs(({ everyone }) => everyone),
      parts: { reports: byLabel.map(({ forest }) => forest), correction },
    };
  });

  const unconstrained = [{ probability: 1, ...likelierLabel(label.channel) }];
  const fitOf = (mixture: Mixture, { design, parts }: Omit<ReturnType<typeof prepared>, 'oracle'>): Fit => ({
    base: { kind: 'trees', encoding, label: labels().forest, ...parts, mixture },
    chances: probabilities(mixture, design),
    postProcessing: null,
  });
  return {
    plain: () =>
      fitOf(unconstrained, {
        design: treeInputs(labels().everyone, [], []),
        parts: { reports: [], correction: [] },
      }),
    plainTally(groups) {
      const data = trainingData(set, groups, checked, treeInputs(labels().unseen(), [], []), options);
      const decisions = [{ chances: probabilities(unconstrained, data.design) }];
      const own = { bits: data.labels, channel: data.labelChannel };
      return tally({ ...data, label: own, decisions, favourable: set.favourable }, data);
    },
    fair: (groups, tolerance) =>
      fitOf(columnGeneration(prepared(groups).oracle, tolerance), prepared(groups)),
  };
}

export const treesCanLearn = ({ reports, channel }: Groups): boolean =>
  !isSpread(reports) || channel.responses.every(({ design }) => design !== 'unary');

/** Trees learn one class for each row. One that is drawn by the row's probabilities has those as its mean. */
function reportsToLearn(groups: Groups, random: Random): SingleReports {
  const { reports, channel } = groups;
  if (!isSpread(reports)) return reports;
  if (!treesCanLearn(groups))
    throw new UserError(
      'needs-one-group',
      'Trees cannot learn a group from unary encoding.',
      say`Train a linear model${flagHint('learner', 'linear')} in one step${flagHint('method', 'one-step')}.`,
    );
  const { first, width, shares } = reports;
  return Uint32Array.from(first, (report, row) => {
    if (report === channel.groups) return report;
    let [at, left] = [0, random()];
    while (at < width - 1 && (left -= shares[row * width + at]) > 0) at++;
    return report + at;
  });
}
