import type { Labelled } from '../../cohort/cohort';
import { inputNotices } from '../../cohort/features/inputs';
import { nonReporterNotices } from '../../cohort/groups/groups';
import { holdOut, peopleIn } from '../../cohort/people/parts';
import { headcountOf } from '../../cohort/people/persons';
import { CROWD } from '../../common/crowd';
import { type Problem, toProblem, UserError } from '../../common/errors';
import { type Notice, noticeIf } from '../../common/notice';
import type { Progress } from '../../common/progress';
import { seededRandom } from '../../common/random';
import { namesOf } from '../../common/words';
import { MODEL_VERSION } from '../../models/files/model';
import type { Fit } from '../../models/fit';
import { defaultLearner, errorRate, trainerOf } from '../../models/methods';
import { type LearnerName, type Method, type Start, USUAL_TOLERANCE } from '../../options/training';
import { loadSolver } from '../../models/solvers/linear-program';
import { trainingSetOf } from '../../models/training-set';
import { auditCriterion } from '../../stats/rates/audit';
import type { Criterion } from '../../stats/rates/criteria';
import type { Interval } from '../../stats/rates/results';
import type { Chosen, Host } from '../analysis';
import { criterionOf } from '../audit/options';
import { type GroupColumnSummary, summarizeColumns } from '../audit/summaries';
import { unreadNotices } from '../by-group';
import { type Candidate, harmsOf, measure, otherGaps } from './candidate';
import { checkInputs } from './checks';
import { modelHeader, refuseRareOutcomes } from './model-file';
import { type Figures, subsamplesOf } from './noise';
import type { LEARNING } from './options';
import type { LearnParams } from './runs';
import { type Shortfall, shortfallOf } from './shortfall';

export interface LearnResult {
  criterion: Criterion;
  confidence: number;
  seed: number;
  learner: LearnerName;
  start: Start;
  label: string;
  features: string[];
  groupColumns: GroupColumnSummary[];
  /** Where anyone has several rows: the column that says whose. `rows` and `heldOut` count each once. */
  person?: string;
  rows: number;
  /** The people on whom the candidates are scored; if there are none, they are scored on their training rows. */
  heldOut: number;
  constantError: number;
  /** The baseline comes first. */
  candidates: Candidate[];
  /** A position among the candidates. The held-out rows have no say in it, so they stay a fair test. */
  chosen: number;
  /** The baseline's gap on the training rows. */
  trainingGap: Interval;
  /** Whether the baseline is chosen because those rows show no gap to close. */
  keepsBaseline: boolean;
  shortfall: Shortfall | null;
  refusals: { method: Method; problem: Problem }[];
  notices: Notice[];
}

export async function train(
  cohort: Labelled,
  options: Chosen<typeof LEARNING> & LearnParams,
  host: Host<typeof LEARNING>,
): Promise<LearnResult> {
  const { seed, solver, holdout, confidence } = options;
  const namesRareValues = !!options.includeRows;
  const set = trainingSetOf(cohort, namesRareValues);
  if (!namesRareValues) refuseRareOutcomes(set);
  checkInputs(set, host.given.keep);
  const { source, inputs } = set;
  const [groups] = set.groupings;
  const learner = options.learner ?? defaultLearner(groups);
  const [training, test] = holdOut(set, holdout, seed);
  const criterion = criterionOf(options, true);
  const samples = subsamplesOf(test, seed);
  const commoner = Number(errorRate(set, test, () => 0) > 0.5);
  const constant = samples.map((part) => errorRate(set, part, () => commoner));
  // With no cut-off of the user's own, the best single one is the baseline.
  const isBaseline = (method: Method): boolean =>
    method === 'one-cut-off' && cohort.score?.threshold === undefined;
  const runs = options.runs.filter(({ method }) => !isBaseline(method));
  if (runs.length > 0) await loadSolver();

  let progress: Progress = { stage: 'Training the baseline', fraction: 0 };
  const monitor = (): void => host.monitor(progress);
  const random = seededRandom(seed ^ 0x5bd1e995);
  const leastNamed = namesRareValues ? 0 : CROWD;
  const trainer = trainerOf(set, training, { criterion, learner, solver, seed, random, monitor, leastNamed });
  const candidates: Candidate[] = [];
  let baseline: Figures | undefined;
  const add = (method: Method, fit: Fit, tolerance: number | null, widenedTo: number | null): void => {
    const { figures, ...measured } = measure(set, samples, fit, { criterion, confidence });
    baseline ??= figures;
    const { base, postProcessing } = fit;
    const parts = { method, solver, criterion, tolerance: tolerance ?? 1, seed };
    candidates.push({
      method,
      tolerance,
      widenedTo,
      ...measured,
      otherGaps: otherGaps(set, test, fit, { criterion, confidence }),
      ...harmsOf(figures, baseline, constant, confidence),
      model: {
        format: 'fair-audit-model',
        version: MODEL_VERSION,
        ...parts,
        ...modelHeader(set, training, base, namesRareValues),
        base,
        postProcessing,
      },
    });
  };

  add('none', trainer.baseline(), null, null);
  const refusals = new Map<Method, Problem>();
  runs.forEach(({ method, tolerance }, at) => {
    if (refusals.has(method)) return;
    progress = {
      stage: `Training model ${at + 1} of ${runs.length}`,
      fraction: (at + 1) / (runs.length + 1),
    };
    try {
      const fit = trainer.fit(method, tolerance);
      if (method === 'one-cut-off') add(method, fit, null, null);
      else add(method, fit, tolerance ?? USUAL_TOLERANCE, tolerance === null ? fit.allowed : null);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusals.set(method, toProblem(error));
    }
  });

  const counted = trainer.baselineTally();
  const trainingGap = auditCriterion(counted, criterion, { confidence, tolerance: 0 }).gap;
  const wanted = candidates.at(1)?.method === options.runs.at(0)?.method ? candidates.at(1) : undefined;
  const read = candidates.flatMap(({ model: { base } }) =>
    'encoding' in base ? base.encoding.map(({ column }) => column) : [],
  );
  const keepsBaseline = !!wanted && !options.isPicked && wanted.widenedTo !== null && trainingGap.low === 0;
  return {
    criterion,
    confidence,
    seed,
    learner,
    start: options.start,
    label: set.label.column.name,
    features: 'features' in source ? namesOf(source.features) : [],
    groupColumns: summarizeColumns(groups),
    ...(set.persons && { person: set.persons.column }),
    rows: headcountOf(set),
    heldOut: holdout === 0 ? 0 : peopleIn(test),
    constantError: constant[0],
    candidates,
    chosen: wanted && !keepsBaseline ? 1 : 0,
    trainingGap,
    keepsBaseline,
    shortfall: shortfallOf(counted, groups, { criterion, confidence, rows: set.total }),
    refusals: [...refusals].map(([method, problem]) => ({ method, problem })),
    notices: [
      ...(inputs
        ? inputNotices(
            inputs,
            read,
            options.start === 'score' ? 'A model here that uses other columns than the score' : 'The model',
          )
        : []),
      ...set.notices,
      ...unreadNotices(set),
      ...nonReporterNotices(
        groups,
        set,
        'The error is learnt from all rows, and the gap from those who reported, who are assumed to stand for the rest.',
      ),
      ...noticeIf(
        solver === 'exponentiated-gradient' && !groups.channel.isPlain,
        'reported-gap',
        'This solver bounds the gap between reported groups, so the corrected gap can exceed the tolerance.',
      ),
    ],
  };
}
