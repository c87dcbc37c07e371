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
import { above, type Design, scoresOf } from '../learners/design';
import { asSpelt, weightsOf } from '../learners/learner';
import { boostedTrees } from '../learners/trees';
import { binColumn } from '../learners/trees/binning';
import { treeScorer } from '../learners/trees/scoring';
import { changeVariances, missedBy } from '../solvers/aim';
import { columnGeneration } from '../solvers/column-generation';
import { constraintOf } from '../solvers/constraint';
import { likelierLabel, oracleOf, plugIn, rescaled } from '../solvers/oracle';
import { singleClassifier } from '../solvers/single-classifier';
import type { TrainingData, TrainingSet } from '../training-set';
import { atShare, cutNearest } from '../volume';
import { type ClassifierOptions, type Classifiers, trainingData } from './classifiers';
import { type Mixture, probabilities, treeInputs } from './mixture';

const FOLDS = 3;
const PEOPLE_OF_A_KIND = 30;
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
  const fitting = { seed, leastNamed, tick: () => monitor({ stage: 'Growing trees' }) };
  const folds = remembered(() => crossFolds(part, FOLDS, seededRandom(seed ^ 0x2545f491)));
  const checked = remembered(() => joinParts(folds().map((fold) => fold.checked)));
  const chancesAt = (forest: Forest, { rows }: Part): Float64Array =>
    treeScorer([forest], features, asSpelt)(rows)[0];
  const crossFitted = (fit: (part: Part) => Forest): CrossFitted => {
    const forest = fit(part);
    return {
      forest,
      everyone: chancesAt(forest, wholePart(set.rows.length)),
      unseen: remembered(() =>
        concatenated(folds().map((fold) => chancesAt(fit(fold.fitted), fold.checked))),
      ),
    };
  };

  const examples = { features, labels: label.bits, classes: 2, weights };
  const labels = remembered(() => crossFitted(fitLabel ?? ((some) => boostedTrees(examples, some, fitting))));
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

  const learnt = remembered((groups: Groups) => {
    const reports = reportsToLearn(groups, seededRandom(~seed));
    const { channel, names } = groups;
    const byLabel = [0, 1].map((own) =>
      crossFitted((some) =>
        boostedTrees(
          { features, labels: reports, classes: names.length, weights },
          those(some, (row) => label.bits[row] === own && reports[row] < names.length),
          { ...fitting, ...SMALL_TREES },
        ),
      ),
    );
    const correction = names.map((_, a) => names.map((_, report) => channel.w(a, report)));
    const inputs = (ofLabels: Float64Array, of: (fitted: CrossFitted) => Float64Array): Design =>
      treeInputs(ofLabels, byLabel.map(of), correction);
    return {
      unseen: inputs(labels().unseen(), ({ unseen }) => unseen()),
      everyone: inputs(labels().everyone, ({ everyone }) => everyone),
      /** With the final trees of the groups, and these chances of the labels. */
      final: (ofLabels: Float64Array) => inputs(ofLabels, ({ forest }) => chancesAt(forest, checked())),
      parts: { reports: byLabel.map(({ forest }) => forest), correction },
    };
  });

  const people = remembered(() => weightsOf({ weights }, checked()));
  const trainedOn = (byRow: ArrayLike<number>): Float64Array =>
    new Float64Array(checked().rows).map((row) => byRow[row]);
  const fitOf = (
    found: Mixture,
    { everyone, parts }: Pick<ReturnType<typeof learnt>, 'everyone' | 'parts'>,
    ones?: number,
  ): Fit => {
    // The folds' forests spread their scores otherwise than the final ones, so the volume is set on the final ones' own.
    const mixture = found.map((member) =>
      ones === undefined || member.weights.every((weight) => weight === 0)
        ? member
        : atShare(member, trainedOn(scoresOf(member, everyone)), people(), ones),
    );
    return {
      base: { kind: 'trees', encoding, label: labels().forest, ...parts, mixture },
      chances: probabilities(mixture, everyone),
      postProcessing: null,
    };
  };
  const unconstrained = { probability: 1, ...likelierLabel(label.channel) };
  const plain = (ones?: number): Fit =>
    fitOf(
      [unconstrained],
      { everyone: treeInputs(labels().everyone, [], []), parts: { reports: [], correction: [] } },
      ones,
    );
  const labelsOnly = (groups: Groups): TrainingData =>
    trainingData(set, groups, checked(), treeInputs(labels().unseen(), [], []), options);
  return {
    plain,
    plainTally(groups, ones) {
      const data = labelsOnly(groups);
      const scores = scoresOf(unconstrained, data.design);
      const decisions = [
        { chances: above(scores, ones === undefined ? 0 : cutNearest(scores, people(), ones)[0]) },
      ];
      const own = { bits: data.labels, channel: data.labelChannel };
      return tally({ ...data, label: own, decisions, favourable: set.favourable }, data);
    },
    fair(groups, aim) {
      const { compared, ones, ratio } = aim;
      const rest = { ...labelsOnly(groups), compared };
      // It refuses groups that are lost in the noise, before any trees are grown for them.
      const constraint = constraintOf(rest);
      const inputs = learnt(groups);
      if (aim.randomized && !ratio) {
        const data = { ...rest, design: inputs.unseen };
        const oracle = oracleOf(data, constraint, rescaled(plugIn(data, constraint)), ones);
        const { members, rates } = columnGeneration(oracle, aim);
        return { ...fitOf(members, inputs, ones), ...missedBy(rates, aim, rates) };
      }
      // Three folds score each kind of person in three ways, so a rule could part people whom the final trees cannot.
      // Where each kind is many people that matters, and the final trees hardly overfit.
      const [design, second] =
        new Set(trainedOn(kindsOf(inputs.everyone))).size * PEOPLE_OF_A_KIND <= aim.people
          ? [inputs.final(chancesAt(labels().forest, checked()))]
          : [inputs.unseen, inputs.final(labels().unseen())];
      const { classifier, ...missed } = singleClassifier({ ...rest, design }, constraint, aim, {
        variances: trainedOn(changeVariances(set, part)).map(
          (each, at) => each * (checked().counts?.[at] ?? 1),
        ),
        from: ratio?.baseline && new Uint8Array(trainedOn(ratio.baseline.chances)),
        second,
      });
      if (!classifier) return ratio?.baseline ?? plain(ones);
      return { ...fitOf([{ probability: 1, ...classifier }], inputs, ones), ...missed };
    },
  };
}

/** A number for each row, which is the same only for those that the trees cannot tell apart. */
const kindsOf = (design: Design): Float64Array =>
  scoresOf(
    { intercept: 0, weights: Array.from({ length: design.width }, (_, at) => Math.log(Math.PI + at)) },
    design,
  );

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
