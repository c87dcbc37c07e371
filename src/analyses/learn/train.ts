import type { Labelled } from '../../cohort/cohort';
import { inputNotices } from '../../cohort/features/inputs';
import { nonReporterNotices } from '../../cohort/groups/groups';
import { peopleIn } from '../../cohort/people/parts';
import { headcountOf } from '../../cohort/people/persons';
import { type Notice, noticeIf } from '../../common/notice';
import { namesOf } from '../../common/words';
import { loadSolver } from '../../models/solvers/linear-program';
import type { TrainingSet } from '../../models/training-set';
import { auditCriterion } from '../../stats/rates/audit';
import type { Host } from '../analysis';
import { summarizeColumns } from '../audit/summaries';
import { unreadNotices } from '../by-group';
import { type Plan, planOf, type TrainOptions } from './aims';
import { type Candidate, constantErrors, measure } from './candidate';
import type { LEARNING } from './options';
import type { LearnResult } from './result';
import { Runner } from './runner';
import { shortfallOf } from './shortfall';
import { todaysDecisions } from './today';

export async function train(
  cohort: Labelled,
  options: TrainOptions,
  host: Host<typeof LEARNING>,
): Promise<LearnResult> {
  const plan = planOf(cohort, options, host.given.keep);
  const { set, test, judging, held, runs } = plan;
  const { criterion, confidence } = judging;
  const [groups] = set.groupings;
  if (runs.length > 0) await loadSolver();

  const runner = new Runner(plan, options, host.monitor);
  const counted = runner.baselineTally();
  const trainingGap = auditCriterion(counted, criterion, { ...judging, tolerance: 0 }).gap;
  const keepsBaseline = mayKeepBaseline(plan, options) && trainingGap.low === 0;
  const choice = runner.runAll(keepsBaseline);
  const { trainer, comparison, refusals, search } = runner;
  const { candidates, volume, constant } = comparison;

  const today = await todaysDecisions(set, host);
  return {
    criterion,
    confidence,
    seed: options.seed,
    learner: plan.learner,
    start: options.start,
    label: set.label.column.name,
    features: 'features' in set.source ? namesOf(set.source.features) : [],
    groupColumns: summarizeColumns(groups),
    ...(set.persons && { person: set.persons.column }),
    rows: headcountOf(set),
    heldOut: options.holdout === 0 ? 0 : peopleIn(test),
    constantError: constantErrors(set, [test])[0],
    favourable: set.isFavourableKnown ? set.label.names[set.favourable] : null,
    heldVolume:
      volume === undefined
        ? null
        : {
            share: volume,
            basis: held !== 'baseline' ? 'given' : plan.isCurrent ? 'today' : held,
            lotteryError: constant[0],
          },
    maxLoss: options.maxLoss,
    groups: groups.names.map((name, at) => ({ name, compared: judging.compared?.includes(at) ?? true })),
    isCurrent: plan.isCurrent,
    today: today
      ? {
          column: today.column,
          ...measure(set, [test], { ...trainer.baseline(), chances: today.chances }, judging).measured,
        }
      : null,
    candidates,
    search,
    chosen: choice.chosen,
    trainingGap,
    keepsBaseline: keepsBaseline && !refusals.has(runs[0].method),
    isFruitless: choice.isFruitless,
    shortfall: shortfallOf(counted, groups, { ...judging, rows: set.total }),
    refusals: [...refusals].map(([method, problem]) => ({ method, problem })),
    notices: noticesOf(set, candidates, options),
  };
}

/** Unless the user asks for a tolerance or picks a model, nothing is changed where no gap shows. */
function mayKeepBaseline({ runs, isRatio }: Plan, options: TrainOptions): boolean {
  const first = runs.at(0);
  if (!first || first !== options.runs[0] || options.isPicked) return false;
  return first.method !== 'one-cut-off' && (isRatio || first.tolerance === null);
}

function noticesOf(set: TrainingSet, candidates: Candidate[], { start, solver }: TrainOptions): Notice[] {
  const [groups] = set.groupings;
  const read = candidates.flatMap(({ model: { base } }) =>
    'encoding' in base ? base.encoding.map(({ column }) => column) : [],
  );
  const reader = start === 'score' ? 'A model here that uses other columns than the score' : 'The model';
  return [
    ...(set.inputs ? inputNotices(set.inputs, read, reader) : []),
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
  ];
}
