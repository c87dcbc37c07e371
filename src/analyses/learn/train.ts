import type { Labelled } from '../../cohort/cohort';
import { inputNotices } from '../../cohort/features/inputs';
import { nonReporterNotices } from '../../cohort/groups/groups';
import { holdOut, type Part, peopleIn, those } from '../../cohort/people/parts';
import { headcountOf } from '../../cohort/people/persons';
import { tally } from '../../cohort/totals/tally';
import { remembered } from '../../common/cache';
import { CROWD } from '../../common/crowd';
import { type Problem, toProblem, UserError } from '../../common/errors';
import { noticeIf } from '../../common/notice';
import type { Progress } from '../../common/progress';
import { seededRandom } from '../../common/random';
import { namesOf } from '../../common/words';
import { MODEL_VERSION } from '../../models/files/model';
import { finalChance, type Fit } from '../../models/fit';
import { defaultLearner, trainerOf, volumeOf } from '../../models/methods';
import { type Method, USUAL_TOLERANCE } from '../../options/training';
import { loadSolver } from '../../models/solvers/linear-program';
import { type TrainingSet, trainingSetOf } from '../../models/training-set';
import { firstReports } from '../../stats/channels/reports';
import { auditCriterion } from '../../stats/rates/audit';
import type { Chosen, Host } from '../analysis';
import { criterionOf } from '../audit/options';
import { summarizeColumns } from '../audit/summaries';
import { unreadNotices } from '../by-group';
import { groupsToCompare, volumeToHold } from './aims';
import {
  type Candidate,
  type CandidateFigures,
  constantError,
  harmsOf,
  measure,
  otherGaps,
} from './candidate';
import { checkInputs } from './checks';
import { type Search, searchColumns } from './fewer-columns';
import { modelHeader, refuseRareOutcomes } from './model-file';
import { subsamplesOf } from './noise';
import type { LEARNING } from './options';
import type { LearnResult } from './result';
import type { LearnParams } from './runs';
import { shortfallOf } from './shortfall';
import { todaysDecisions } from './today';

const MANY_OF_EACH_LABEL = 20_000;

const hasMany = ({ label }: TrainingSet, part: Part): boolean =>
  [0, 1].every((bit) => peopleIn(those(part, (row) => label.bits[row] === bit)) >= MANY_OF_EACH_LABEL);

export async function train(
  cohort: Labelled,
  options: Chosen<typeof LEARNING> & LearnParams,
  host: Host<typeof LEARNING>,
): Promise<LearnResult> {
  const { seed, solver, holdout, confidence, randomized, maxLoss } = options;
  const namesRareValues = !!options.includeRows;
  const set = trainingSetOf(cohort, namesRareValues);
  if (!namesRareValues) refuseRareOutcomes(set);
  checkInputs(set, host.given.keep);
  const { source, inputs } = set;
  const [groups] = set.groupings;
  const learner = options.learner ?? defaultLearner(groups);
  const [training, test] = holdOut(set, holdout, seed);
  const criterion = criterionOf(options, true);
  const isRatio = criterion === 'impact-ratio';
  const judging = { criterion, confidence, compared: groupsToCompare(cohort, set, options) };
  const held = volumeToHold(set, options);
  const isCurrent =
    source.kind === 'scores'
      ? source.threshold !== undefined && typeof held !== 'number'
      : source.kind !== 'features';
  const isToday = held === 'baseline' && isCurrent;
  // A volume that nobody asked for gives way to a method that cannot hold one.
  const floats = (method: Method): boolean =>
    isToday && !isRatio && (method === 'one-cut-off' || (method === 'one-step' && learner === 'linear'));
  // With no cut-off of the user's own, or at one volume, the best single cut-off is the baseline.
  const runs = options.runs.filter(
    ({ method }, at) =>
      method !== 'one-cut-off' || (isCurrent && (held === undefined || (at === 0 && floats(method)))),
  );
  if (runs.length > 0) await loadSolver();

  let progress: Progress = { stage: 'Training the baseline', fraction: 0 };
  const monitor = (): void => host.monitor(progress);
  const random = seededRandom(seed ^ 0x5bd1e995);
  const leastNamed = namesRareValues ? 0 : CROWD;
  const wishes = { ...judging, learner, solver, seed, random, monitor, leastNamed, randomized, maxLoss };
  const trainer = trainerOf(set, training, { ...wishes, volume: held });
  const floating = remembered(() => trainerOf(set, training, wishes));
  const volume = trainer.volume();
  const samples = subsamplesOf(test, seed);
  const constant = samples.map((part) => constantError(set, part, volume, test));
  const reports = firstReports(groups.reports);
  const candidates: Candidate[] = [];
  let baseline: CandidateFigures | undefined;
  const add = (method: Method, fit: Fit, own: Partial<Candidate> = {}): void => {
    const { figures, measured } = measure(set, samples, fit, judging);
    baseline ??= figures;
    const { base, postProcessing } = fit;
    const parts = { method, solver, criterion, tolerance: own.tolerance ?? 1, seed };
    candidates.push({
      method,
      tolerance: null,
      widenedTo: null,
      ...own,
      ...measured,
      holdsVolume: volume !== undefined && !floats(method),
      trainingVolume: volumeOf(set, training, (row) => finalChance(fit, row, reports[row])),
      otherGaps: otherGaps(set, test, fit, judging),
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

  const current = trainer.baseline();
  add('none', current);
  // With so many people the baseline hardly overfits, and folds would treble the work only to describe it.
  const counted =
    runs.length === 0 && hasMany(set, training)
      ? tally({ ...set, decisions: [{ chances: current.chances }] }, groups, training)
      : trainer.baselineTally();
  const trainingGap = auditCriterion(counted, criterion, { ...judging, tolerance: 0 }).gap;
  const [first] = runs;
  const isOptional =
    !options.isPicked && first?.method !== 'one-cut-off' && (isRatio || first?.tolerance === null);
  const keepsBaseline =
    first === options.runs.at(0) && isOptional && trainingGap.low === 0 && runs.length > 0;
  const isUnchanged = (fit: Fit): boolean =>
    training.rows.every((row) => finalChance(fit, row, reports[row]) === current.chances[row]);

  const refusals = new Map<Method, Problem>();
  let search: Search | null = null;
  let [chosen, isFruitless] = [0, false];
  for (const [at, { method, tolerance, isBrief }] of runs.entries()) {
    if (refusals.has(method) || (isBrief && chosen === 0)) continue;
    const stage =
      method === 'fewer-columns'
        ? 'Searching for columns to leave out'
        : `Training model ${at + 1} of ${runs.length}`;
    progress = { stage, fraction: (at + 1) / (runs.length + 1) };
    const position = candidates.length;
    let isWorthSaving: boolean;
    try {
      if (method === 'fewer-columns') {
        const { finalists, ...found } = searchColumns(set, [training, test], current, {
          ...wishes,
          volume,
          isBrief,
        });
        const score = source.kind === 'scores' ? [source.score.name] : [];
        for (const own of finalists) add(method, trainer.plainWithout([...score, ...own.without]), own);
        search = found;
        isWorthSaving = finalists.at(0)?.isOverLoss === false;
      } else {
        const fit = (floats(method) ? floating() : trainer).fit(method, isRatio ? null : tolerance);
        const { allowed, missed, leftOut = [] } = fit;
        add(method, fit, {
          ...(!isRatio &&
            method !== 'one-cut-off' && {
              tolerance: tolerance ?? USUAL_TOLERANCE,
              widenedTo: tolerance === null ? allowed : null,
            }),
          ...(missed && { missed }),
          ...(leftOut.length > 0 && { tooNoisy: leftOut.map((group) => groups.names[group]) }),
        });
        isWorthSaving = !((isRatio || missed) && isUnchanged(fit));
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      refusals.set(method, toProblem(error));
      continue;
    }
    if (runs[at] !== options.runs[0] || keepsBaseline) continue;
    if (isWorthSaving) chosen = position;
    else isFruitless = true;
  }

  const today = await todaysDecisions(set, host);
  const read = candidates.flatMap(({ model: { base } }) =>
    'encoding' in base ? base.encoding.map(({ column }) => column) : [],
  );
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
    constantError: constantError(set, test),
    favourable: set.isFavourableKnown ? set.label.names[set.favourable] : null,
    heldVolume:
      volume === undefined
        ? null
        : {
            share: volume,
            basis: isToday ? 'today' : held === 'baseline' ? held : 'given',
            lotteryError: constant[0],
          },
    maxLoss,
    groups: groups.names.map((name, at) => ({ name, compared: judging.compared?.includes(at) ?? true })),
    isCurrent,
    today: today
      ? {
          column: today.column,
          ...measure(set, [test], { ...current, chances: today.chances }, judging).measured,
        }
      : null,
    candidates,
    search,
    chosen,
    trainingGap,
    keepsBaseline: keepsBaseline && !refusals.has(first.method),
    isFruitless,
    shortfall: shortfallOf(counted, groups, { ...judging, rows: set.total }),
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
