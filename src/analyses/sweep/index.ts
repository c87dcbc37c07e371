import type { Labelled } from '../../cohort/cohort';
import { inputNotices } from '../../cohort/features/inputs';
import { type Groups, nonReporterNotices } from '../../cohort/groups/groups';
import { oncePerPerson } from '../../cohort/people/by-person';
import { holdOut, type Part } from '../../cohort/people/parts';
import { headcountOf } from '../../cohort/people/persons';
import { tally } from '../../cohort/totals/tally';
import { respond } from '../../collect/draw';
import { sum } from '../../common/arithmetic';
import { CROWD } from '../../common/crowd';
import { UserError } from '../../common/errors';
import { quotedColumns, say } from '../../common/message';
import type { Progress } from '../../common/progress';
import { seededRandom } from '../../common/random';
import { namesOf } from '../../common/words';
import { finalChances, type Fit } from '../../models/fit';
import { defaultLearner, errorRate, trainerOf } from '../../models/methods';
import { loadSolver } from '../../models/solvers/linear-program';
import { STARTS, type TrainingSet, trainingSetOf } from '../../models/training-set';
import { type Channel, channelOf } from '../../stats/channels/channel';
import { seededEntropy } from '../../stats/channels/entropy';
import { firstReports } from '../../stats/channels/reports';
import { priceOfPrivacy } from '../../stats/planning/planner';
import { auditCriterion } from '../../stats/rates/audit';
import type { Criterion } from '../../stats/rates/criteria';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { gapCriterionOf } from '../audit/options';
import { groupsToCompare } from '../learn/aims';
import { figuresOf } from '../learn/candidate';
import { checkInputs } from '../learn/checks';
import { changeOf, type Figures, subsamplesOf } from '../learn/noise';
import { LEARNING, SWEEPING } from '../learn/options';
import { describeSweep } from './describe';
import { type ErrorAndGap, leastEpsilonOf, type Spread, type SweepResult } from './result';

export default command(analysis({ options: SWEEPING, needs: STARTS.features, run: sweep }), {
  summary: 'measure the price of privacy: privatize true groups at several ε, train, and score',
  examples: [
    ['What does privacy cost a learner, at two values of ε?', 'sweep loans.csv --group sex --epsilons 1,4'],
    [
      'A quicker look, with the linear learner',
      'sweep loans.csv --group sex --learner linear --epsilons 1,4 --seeds 2',
    ],
  ],
  mainFlags: [
    'epsilons',
    'seeds',
    'tolerance',
    'learner',
    'label',
    'features',
    'exclude',
    'group',
    'criterion',
  ],
  describe: describeSweep,
});

const SWEPT = ['one-step', 'two-step'] as const;
const MOST_SEEDS = 100;
const CONFIDENCE = 0.95;

/** The paper's experiment: privatize the true groups, train, and score against the truth. */
async function sweep(
  cohort: Labelled,
  options: Chosen<typeof SWEEPING>,
  { monitor, given }: Host<typeof SWEEPING>,
): Promise<SweepResult> {
  const { epsilons, seeds, seed, tolerance } = options;
  if (epsilons.length === 0 || !Number.isInteger(seeds) || seeds < 1 || seeds > MOST_SEEDS) {
    throw new UserError(
      'bad-sweep',
      `A sweep needs at least one ε, and from 1 to ${MOST_SEEDS} seeds.`,
      'Correct them.',
    );
  }
  const set = trainingSetOf(cohort);
  const [groups] = set.groupings;
  if (!groups.channel.isPlain || set.counts) {
    const cause = set.counts
      ? 'has a count column'
      : say`has only privatized values of ${quotedColumns(namesOf(groups.columns))}`;
    throw new UserError(
      'cannot-sweep',
      say`This table ${cause}.`,
      'The price of privacy is measured on one row a person, with the true group.',
    );
  }
  checkInputs(set, given.keep);
  const learner = options.learner ?? defaultLearner(groups);
  const criterion = gapCriterionOf(options, true, 'The price of privacy is measured');
  const compared = groupsToCompare(cohort, set, { confidence: CONFIDENCE });
  const [training, test] = holdOut(set, LEARNING.holdout.default, seed);
  await loadSolver();
  let progress: Progress = { stage: 'Training the baseline' };
  const trainer = trainerOf(set, training, {
    criterion,
    compared,
    learner,
    seed,
    leastNamed: CROWD,
    // A mixture meets the tolerance exactly at every ε, so that what differs between the points is privacy alone.
    randomized: true,
    solver: LEARNING.solver.default,
    random: seededRandom(seed + 1),
    monitor: () => monitor(progress),
  });
  const samples = subsamplesOf(test, seed);
  const baseline = trueScore(set, samples, trainer.baseline(), groups.channel, { criterion, compared });
  const scoreOf = (method: (typeof SWEPT)[number], seen: Groups): Figures[] => {
    try {
      return [
        trueScore(set, samples, trainer.fit(method, tolerance, seen), seen.channel, { criterion, compared }),
      ];
    } catch (error) {
      if (error instanceof UserError && error.code === 'too-thin') return [];
      throw error;
    }
  };
  const gapChangeOf = (runs: Figures[]) => changeOf(runs, baseline, CONFIDENCE).gap;
  progress = { stage: 'Training with the true groups' };
  const [best] = scoreOf('one-step', groups) as [Figures?];

  let done = 0;
  const channels = epsilons
    .toSorted((a, b) => a - b)
    .map((epsilon) => channelOf([{ categories: groups.names.length, epsilon }]));
  const points = channels.flatMap((channel) => {
    const [response] = channel.responses;
    return SWEPT.map((method) => {
      const scores = Array.from({ length: seeds }, (_, run) => {
        const entropy = seededEntropy(seed + 2 + run);
        const truths = firstReports(groups.reports);
        const reportOf = oncePerPerson(set.persons, truths, (row) => respond(truths[row], response, entropy));
        const reports = truths.map((group, row) => (group === channel.groups ? group : reportOf(row)));
        const fraction = done++ / (epsilons.length * SWEPT.length * seeds);
        progress = { stage: `Training ${method} at ε = ${response.epsilon}`, fraction };
        return scoreOf(method, { ...groups, channel, reports });
      }).flat();
      return {
        method,
        epsilon: response.epsilon,
        price: priceOfPrivacy(response.epsilon),
        refused: seeds - scores.length,
        error: spreadOf(scores.map(({ error }) => error[0])),
        gap: spreadOf(scores.map(({ gap }) => gap[0])),
        added: best ? changeOf(scores, best, CONFIDENCE) : { error: null, gap: null },
        gapChange: gapChangeOf(scores),
      };
    });
  });
  return {
    criterion,
    learner,
    tolerance,
    seed,
    seeds,
    rows: headcountOf(set),
    label: set.label.column.name,
    groupColumns: namesOf(groups.columns),
    ...(compared && { compared: compared.map((group) => groups.names[group]) }),
    baseline: wholeOf(baseline),
    withTrueGroups: best ? { ...wholeOf(best), gapChange: gapChangeOf([best]) } : null,
    points,
    leastEpsilon: leastEpsilonOf(points),
    notices: [
      ...inputNotices(set.inputs!, namesOf(set.inputs!.features), 'Each model'),
      ...set.notices,
      ...nonReporterNotices(groups, set, 'They count for the error, and not for the gap.'),
    ],
  };
}

/** A two-step model is scored on its mean over the reports that each person might give. */
function trueScore(
  set: TrainingSet,
  samples: Part[],
  fit: Fit,
  channel: Channel,
  { criterion, compared }: { criterion: Criterion; compared?: number[] },
): Figures {
  const [groups] = set.groupings;
  const postProcessing = Array.isArray(fit.postProcessing)
    ? fit.postProcessing.map((byReport) => [...channel.meanByGroup(byReport)])
    : null;
  const final = finalChances({ ...fit, postProcessing }, firstReports(groups.reports));
  const gaps = samples.map((part) => {
    const counted = tally({ ...set, decisions: [{ chances: final }] }, groups, part);
    return auditCriterion(counted, criterion, { confidence: CONFIDENCE, tolerance: 0, compared }).gap;
  });
  if (gaps[0].estimate === null)
    throw new UserError(
      'too-thin',
      'The held-out rows hold too few of the groups to measure a gap.',
      'Add rows.',
    );
  return figuresOf(
    gaps,
    samples.map((part) => errorRate(set, part, (row) => final[row])),
  );
}

const wholeOf = ({ error, gap }: Figures): ErrorAndGap => ({ error: error[0], gap: gap[0] });

function spreadOf(values: number[]): Spread | null {
  if (values.length === 0) return null;
  return {
    mean: sum(values) / values.length,
    low: Math.min(...values),
    high: Math.max(...values),
  };
}
