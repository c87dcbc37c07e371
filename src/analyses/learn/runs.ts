import { UserError } from '../../common/errors';
import { say, settingHint } from '../../common/message';
import { leansOnProxies } from '../../models/use-of-group';
import { type Method, SCORE_METHODS, type Start } from '../../options/training';
import type { Settings } from '../../options/settings';
import type { Criterion } from '../../stats/rates/criteria';

/** A null tolerance is the usual one, widened by its noise. */
export interface Run {
  method: Exclude<Method, 'none'>;
  tolerance: number | null;
  /** For a search that only sets a model beside one that leans on proxies. */
  isBrief?: boolean;
}

export interface LearnParams {
  start: Start;
  /** The first is the one to choose. */
  runs: Run[];
  /** Whether the user picked the first from the plot, so that it is chosen even where no gap shows. */
  isPicked?: boolean;
}

interface Saved extends Pick<Settings, 'trainingStart' | 'trainingModel'> {
  tolerance?: number;
  volume?: number | 'any';
  criterion?: Criterion;
  model?: unknown;
}

/** What can be made from each start. The first is the usual one. */
const METHODS_FROM: Record<Start, Run['method'][]> = {
  features: ['one-step', 'two-step', 'fewer-columns'],
  decisions: ['two-step'],
  score: ['cut-offs', 'group-blind', 'one-cut-off', 'one-step', 'fewer-columns'],
};

/** A model's file is mended with no group, unless the user picks a method that reads one. */
const methodsFrom = (start: Start, { model }: Saved): Run['method'][] =>
  start === 'score' && model !== undefined
    ? [...new Set(['group-blind' as const, ...METHODS_FROM.score])]
    : METHODS_FROM[start];

/** With no tolerance set, the first is widened by its noise, and the others show what a fixed one would do. */
const TOLERANCES = [null, 0.01, 0.05];

const canMake = (start: Start, method: Method): boolean =>
  method === 'none' || METHODS_FROM[start].includes(method);

/** Every model that the panel shows. Picking one of them changes none. */
export function runsToCompare(saved: Saved): Run[] {
  const { trainingStart = 'features', trainingModel: picked, tolerance, volume, criterion } = saved;
  const isRatio = criterion === 'impact-ratio';
  const runs = methodsFrom(trainingStart, saved).flatMap((method): Run[] => {
    const holdsVolume = isRatio || typeof volume === 'number';
    if (method === 'two-step' && trainingStart === 'features' && holdsVolume) return [];
    if (isRatio || method === 'fewer-columns') return [{ method, tolerance: null }];
    const isVaried =
      tolerance === undefined &&
      (trainingStart !== 'score' || method === 'cut-offs' || method === 'group-blind');
    return (isVaried ? TOLERANCES : [tolerance ?? null]).map((each) => ({ method, tolerance: each }));
  });
  if (!picked || picked.method === 'none') return runs;
  const hasTolerance = !isRatio && picked.method !== 'fewer-columns';
  const own = {
    method: picked.method,
    tolerance: hasTolerance ? (picked.tolerance ?? tolerance ?? null) : null,
  };
  return runs.some((run) => run.method === own.method && run.tolerance === own.tolerance)
    ? runs
    : [...runs, own];
}

export function checkPick({ trainingStart = 'features', trainingModel }: Saved): void {
  if (!trainingModel || canMake(trainingStart, trainingModel.method)) return;
  throw new UserError(
    'bad-settings',
    `The settings pick a ${trainingModel.method} model, which cannot be made from the ${trainingStart}.`,
    say`Pick another${settingHint('trainingModel')}.`,
    undefined,
    [{ title: 'Forget that pick', settings: { trainingModel: null } }],
  );
}

/** What one command trains. A method or a prediction that is given for the run takes the place of the saved pick. */
export function runsOfCommand(
  saved: Saved,
  given: { method?: Method; prediction?: string; model?: unknown; tolerance?: number; learner?: string },
): LearnParams & { method: Method } {
  // Only a prediction column that is given for this run is post-processed unasked: the settings' own is the audit's.
  const hasModel = given.model !== undefined;
  const mends = hasModel || given.prediction !== undefined;
  const { trainingStart = 'features' } = saved;
  const usual = mends && trainingStart === 'features' ? (hasModel ? 'score' : 'decisions') : trainingStart;
  const picked = given.method === undefined && usual === trainingStart ? saved.trainingModel : undefined;
  if (picked) checkPick(saved);
  const method = given.method ?? picked?.method ?? methodsFrom(usual, saved)[0];
  const tolerance = given.tolerance ?? picked?.tolerance ?? saved.tolerance ?? null;
  if (method === 'none') return { method, start: hasModel ? usual : trainingStart, runs: [] };

  const other =
    SCORE_METHODS.some((each) => each === method) || (method === 'fewer-columns' && mends)
      ? 'score'
      : method === 'two-step' && mends
        ? 'decisions'
        : 'features';
  const start = canMake(usual, method) ? usual : other;
  // Naming a learner adds its new model to the comparison.
  const beside =
    start === 'score' ? [...SCORE_METHODS, ...(given.learner ? (['one-step'] as const) : [])] : [];
  const runs: Run[] = [...new Set([method, ...beside])].map((each) => ({ method: each, tolerance }));
  if (leansOnProxies(method)) runs.push({ method: 'fewer-columns', tolerance: null, isBrief: true });
  return { method, start, runs, isPicked: !!picked };
}
