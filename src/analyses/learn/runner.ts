import { peopleIn, those } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { remembered } from '../../common/cache';
import { CROWD } from '../../common/crowd';
import { type Problem, toProblem, UserError } from '../../common/errors';
import type { Monitor, Progress } from '../../common/progress';
import { seededRandom } from '../../common/random';
import { type Trainer, trainerOf, type TrainerOptions } from '../../models/methods';
import { type Method, USUAL_TOLERANCE } from '../../options/training';
import type { Tally } from '../../stats/rates/tally';
import type { Plan, TrainOptions } from './aims';
import { chanceByRow, Comparison } from './comparison';
import { type Search, searchColumns } from './fewer-columns';
import type { LearnResult } from './result';
import type { Run } from './runs';

/** With so many people of each label, a baseline treats those whom it was trained on much as it would new ones. */
const MANY_OF_EACH_LABEL = 20_000;

/** It trains the baseline at once, and then the plan's runs. */
export class Runner {
  readonly trainer: Trainer;
  readonly comparison: Comparison;
  readonly refusals = new Map<Method, Problem>();
  search: Search | null = null;
  private progress: Progress = { stage: 'Training the baseline', fraction: 0 };
  private readonly wishes: TrainerOptions & Plan['judging'] & { maxLoss: number };
  /** For the methods that hold no volume. */
  private readonly floating: () => Trainer;

  constructor(
    private readonly plan: Plan,
    private readonly options: TrainOptions,
    monitor: Monitor,
  ) {
    const { set, training, judging, learner, held } = plan;
    const { solver, seed, randomized, maxLoss, includeRows } = options;
    this.wishes = {
      ...judging,
      learner,
      solver,
      seed,
      randomized,
      maxLoss,
      random: seededRandom(seed ^ 0x5bd1e995),
      monitor: () => monitor(this.progress),
      leastNamed: includeRows ? 0 : CROWD,
    };
    this.trainer = trainerOf(set, training, { ...this.wishes, volume: held });
    this.floating = remembered(() => trainerOf(set, training, this.wishes));
    this.comparison = new Comparison(plan, options, this.trainer.volume());
    this.comparison.add('none', this.trainer.baseline());
  }

  /** Where nothing else needs folds, they would treble the work of a large table only to describe its baseline. */
  baselineTally(): Tally {
    const { set, training, runs } = this.plan;
    const hasMany = (bit: number): boolean =>
      peopleIn(those(training, (row) => set.label.bits[row] === bit)) >= MANY_OF_EACH_LABEL;
    if (runs.length > 0 || !hasMany(0) || !hasMany(1)) return this.trainer.baselineTally();
    const { chances } = this.trainer.baseline();
    return tally({ ...set, decisions: [{ chances }] }, set.groupings[0], training);
  }

  runAll(keepsBaseline: boolean): Pick<LearnResult, 'chosen' | 'isFruitless'> {
    const { runs } = this.plan;
    const choice = { chosen: 0, isFruitless: false };
    for (const [at, run] of runs.entries()) {
      if (this.refusals.has(run.method) || (run.isBrief && choice.chosen === 0)) continue;
      const { method, tolerance, isBrief } = run;
      const isSearch = method === 'fewer-columns';
      const stage = isSearch
        ? 'Searching for columns to leave out'
        : `Training model ${at + 1} of ${runs.length}`;
      this.progress = { stage, fraction: (at + 1) / (runs.length + 1) };
      const position = this.comparison.candidates.length;
      try {
        const isWorthSaving = isSearch ? this.addFinalists(isBrief) : this.addModel(method, tolerance);
        if (run !== this.options.runs[0] || keepsBaseline) continue;
        if (isWorthSaving) choice.chosen = position;
        else choice.isFruitless = true;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.refusals.set(method, toProblem(error));
      }
    }
    return choice;
  }

  /** Returns whether the first is worth saving. */
  private addFinalists(isBrief?: boolean): boolean {
    const { plan, trainer, comparison } = this;
    const { set, training, test } = plan;
    const { finalists, ...found } = searchColumns(set, [training, test], trainer.baseline(), {
      ...this.wishes,
      volume: comparison.volume,
      isBrief,
    });
    const score = set.source.kind === 'scores' ? [set.source.score.name] : [];
    for (const own of finalists)
      comparison.add('fewer-columns', trainer.plainWithout([...score, ...own.without]), own);
    this.search = found;
    return finalists.at(0)?.isOverLoss === false;
  }

  /** Returns whether it is worth saving. */
  private addModel(method: Exclude<Run['method'], 'fewer-columns'>, tolerance: number | null): boolean {
    const { set, training, isRatio, floats } = this.plan;
    const fit = (floats(method) ? this.floating() : this.trainer).fit(method, isRatio ? null : tolerance);
    const { allowed, missed, leftOut = [] } = fit;
    this.comparison.add(method, fit, {
      ...(!isRatio &&
        method !== 'one-cut-off' && {
          tolerance: tolerance ?? USUAL_TOLERANCE,
          widenedTo: tolerance === null ? allowed : null,
        }),
      ...(missed && { missed }),
      ...(leftOut.length > 0 && { tooNoisy: leftOut.map((group) => set.groupings[0].names[group]) }),
    });
    if (!isRatio && !missed) return true;
    const [chanceOf, { chances }] = [chanceByRow(set, fit), this.trainer.baseline()];
    return training.rows.some((row) => chanceOf(row) !== chances[row]);
  }
}
