import { sum } from '../../common/arithmetic';
import { seededRandom } from '../../common/random';
import type { Fold } from '../../models/learners/folds';
import { outputsFor } from '../../models/learners/learner';
import { Booster, Scored } from '../../models/learners/trees/booster';
import { sampled, type SetFit, type Study } from './study';

/** Past this many features, each step adds several. */
export const ONE_BY_ONE = 12;

/** Forward selection: a model for each longer prefix of one order of the features. */
export class ForwardSelection {
  readonly nothing: SetFit;
  readonly everything: SetFit;
  /** The first holds only what must be kept. */
  readonly fits: SetFit[];

  private readonly ranking: Ranking;

  constructor(
    readonly study: Study,
    costs: number[],
    keep: number[],
    /** The features that a step may add. */
    private readonly candidates: number[],
  ) {
    this.nothing = study.fit([]);
    this.everything = study.fit([...costs.keys()]);
    this.fits = [keep.length > 0 ? study.fit(keep) : this.nothing];
    this.ranking = new Ranking(study, costs, this.candidates);
  }

  /** Whether it has every feature that could tell anything. */
  isWhole({ set }: SetFit): boolean {
    return this.candidates.every((feature) => set.includes(feature));
  }

  /** The fit that follows the last, which must not be whole. `isLast` adds all that are left. */
  next(isLast: boolean): SetFit {
    const top = this.fits.at(-1)!;
    const count = top.set.length < ONE_BY_ONE ? 1 : Math.ceil(top.set.length / 4);
    return this.study.fit([...top.set, ...this.ranking.next(top, isLast ? Infinity : count)]);
  }
}

const TRIAL = { rounds: 3, rate: 0.5, shape: { leaves: 6, ridge: 2, leastCurvature: 1 } };
const ROWS_IN_TRIALS = 5000;
const FOLDS_IN_TRIALS = 3;
/** A trial may also split on the first features of the set, which is how it finds what matters only with them. */
const PARTNERS = 3;
/** Gains mostly shrink as the set grows, so only the most promising are tried again, except at these sizes. */
const RETRIED = 12;
const ALL_TRIED_AT = [2, 6];
/** So that a free feature still ranks by its gain. */
const LEAST_COST = 1e-9;

/** Ranks features by what a few small trees gain from them, on the residuals of a subsample, for each unit of cost. */
class Ranking {
  private readonly folds: Fold[];
  private readonly worth: number[];

  constructor(
    private readonly study: Study,
    private readonly costs: number[],
    private readonly candidates: number[],
  ) {
    const random = seededRandom(study.options.seed);
    const folds = study.folds.slice(0, FOLDS_IN_TRIALS);
    const most = ROWS_IN_TRIALS / folds.length / Math.sqrt(outputsFor(study.classes));
    this.folds = folds.map(({ fitted, checked }) => ({
      fitted: sampled(fitted, most, random),
      checked: sampled(checked, most, random),
    }));
    this.worth = costs.map(() => Number.MAX_VALUE);
  }

  /** The best so many features to add to a fit. */
  next(fit: SetFit, count: number): number[] {
    const { worth, costs } = this;
    const ranked = (): number[] =>
      this.candidates.filter((feature) => !fit.set.includes(feature)).sort((a, b) => worth[b] - worth[a]);
    const isFresh =
      worth.every((value) => value === Number.MAX_VALUE) || ALL_TRIED_AT.includes(fit.set.length);
    const tried = ranked().slice(0, isFresh ? Infinity : RETRIED + 2 * count);
    const lossWith = this.trialOf(fit);
    const partners = fit.set.slice(0, PARTNERS);
    const without = lossWith(partners);
    for (const feature of tried) {
      // With all its values in one bin it gains exactly 0, which would beat a weak feature's bad luck.
      const isReadable = this.study.columns[feature].bins > 1;
      const gain = isReadable ? without - lossWith([...partners, feature]) : -Number.MAX_VALUE;
      worth[feature] = gain > 0 ? gain / Math.max(costs[feature], LEAST_COST) : gain;
    }
    return tried.sort((a, b) => worth[b] - worth[a]).slice(0, count);
  }

  private trialOf(fit: SetFit): (set: number[]) => number {
    const { study, folds } = this;
    const starts = folds.map(({ fitted, checked }, at) =>
      [fitted, checked].map((part) => new Scored(fit.examples, part).addTrees(fit.trees[at]).scores),
    );
    return (set) => {
      const examples = study.examplesOf(set.map((feature) => study.columns[feature]));
      const losses = folds.map(({ fitted, checked }, at) => {
        const booster = new Booster(new Scored(examples, fitted, starts[at][0]), study.classes, TRIAL.shape);
        for (let round = 0; round < TRIAL.rounds && set.length > 0; round++)
          booster.round(TRIAL.rate, study.tick);
        return new Scored(examples, checked, starts[at][1]).addTrees(booster.trees).totalLoss();
      });
      return sum(losses);
    };
  }
}
