import type { Examples } from '../../cohort/cohort';
import { holdOut, type Part, peopleIn, splitPeople } from '../../cohort/people/parts';
import { concatenated } from '../../common/arithmetic';
import { remembered } from '../../common/cache';
import { type Random, seededRandom } from '../../common/random';
import { crossFolds, type Fold, foldsOf, joinParts } from '../../models/learners/folds';
import { outputsFor } from '../../models/learners/learner';
import type { BinnedColumn } from '../../models/learners/trees/binning';
import {
  baseScores,
  type BinnedExamples,
  boostFolds,
  Scored,
  shapeFor,
} from '../../models/learners/trees/booster';
import type { TreeNode } from '../../models/learners/trees/router';
import { singleQuantile } from '../../stats/rates/comparisons';
import type { Metric } from './evaluator';
import { binAgainstNoise } from './thin-categories';

export const HELD_OUT = 0.25;
const SHARE_CHECKED = 0.25;
const PACE = { rate: 0.25, rounds: 80, patience: 4 };
/** Leaves of few people are mostly noise. */
const CAUTIOUS = { ridge: 10, leastCurvature: 1 };
/** A fit's work grows with its rows, times its columns, times its outputs. Larger tables are sampled. */
const MOST = { rows: 60_000, cells: 3e6, heldRows: 100_000 };
const FEWEST_ROWS = 1500;
/** Past this, cross-validation costs more than it tells. */
const MOST_CELLS_IN_FOLDS = 7e5;
/** From here on, a quarter of the people can show a loss to be under a point. With several labels, fits cost too much before then. */
const ENOUGH_FOR_ONE_TEST = 16_000;
/** Within each rotation. The main one chooses the columns that are named, and the others only test the choosing. */
const FOLDS = { main: 3, others: 2 };

export interface StudyOptions {
  /** A set must stay within `maxLoss` in each of these. */
  metrics: readonly Metric[];
  maxLoss: number;
  confidence: number;
  seed: number;
  /** Scales how many rows are used. */
  work: number;
  /** For first figures: few rows, and one split. */
  isRough?: boolean;
}

/** Boosted trees on one set of features: a model for each fold. */
export interface SetFit {
  set: number[];
  examples: BinnedExamples;
  trees: TreeNode[][];
  /** Each fold's chances for the people it was fitted to. */
  fitted: Float64Array[];
  /** For the folds' checked people, one fold after another. */
  checked(): Float64Array;
  /** The mean of the folds' chances for the held-out people. */
  held(): Float64Array;
}

/** Some people to fit models to, others to choose among them, and a held-out quarter that only ever measures. */
export class Study {
  readonly classes: number;
  readonly columns: BinnedColumn[];
  readonly training: Part;
  readonly folds: Fold[];
  readonly held: Part;
  readonly z: number;
  private readonly base: number[];
  private readonly isRotated: boolean;

  constructor(
    readonly examples: Examples,
    readonly options: StudyOptions,
    /** Called many times a second. It throws to cancel. */
    readonly tick: () => void,
    /** Another quarter to hold out. It shares the `base`, so that asking nothing gives everyone one answer. */
    rotation?: { training: Part; held: Part; base: number[] },
  ) {
    const { features, label } = examples;
    const { seed, work, isRough, confidence } = options;
    const classes = (this.classes = label.categories.length);
    const random = seededRandom(seed ^ 0x5bd1e995);
    const [training, held] = rotation
      ? [rotation.training, rotation.held]
      : holdOut(examples, HELD_OUT, seed);
    const perRow = features.length * outputsFor(classes);
    const rows = Math.min(MOST.rows, MOST.cells / perRow) * (isRough ? 0.05 : work);
    this.training = sampled(training, Math.max(rows, isRough ? FEWEST_ROWS / 3 : FEWEST_ROWS), random);
    this.held = sampled(held, isRough ? 2 * FEWEST_ROWS : MOST.heldRows, random);
    const isHeavy =
      this.training.rows.length >= 1000 && this.training.rows.length * perRow > MOST_CELLS_IN_FOLDS;
    const people = peopleIn(training) + peopleIn(held);
    this.isRotated = !isHeavy && !isRough && people * Math.sqrt(outputsFor(classes)) < ENOUGH_FOR_ONE_TEST;
    if (isHeavy || isRough) {
      const [fitted, checked] = splitPeople(this.training, SHARE_CHECKED, random);
      this.folds = [{ fitted, checked }];
    } else if (this.isRotated)
      this.folds = crossFolds(this.training, rotation ? FOLDS.others : FOLDS.main, random);
    else this.folds = foldsOf(this.training, SHARE_CHECKED, random);
    this.columns = features.map((feature) => (tick(), binAgainstNoise(feature, label, this.training)));
    this.base = rotation?.base ?? baseScores({ labels: label.codes, classes }, this.training);
    this.z = singleQuantile(confidence);
  }

  /** For a small table, the same study with each of the other quarters held out. */
  rotations(): Study[] {
    if (!this.isRotated) return [];
    const { examples, options, tick, base } = this;
    return crossFolds(this.training, 1 / HELD_OUT - 1, seededRandom(~options.seed)).map(
      ({ fitted, checked }) =>
        new Study(examples, options, tick, { training: joinParts([fitted, this.held]), held: checked, base }),
    );
  }

  examplesOf(columns: BinnedColumn[]): BinnedExamples {
    return { columns, labels: this.examples.label.codes, classes: this.classes, base: this.base };
  }

  /** `columns` may hold the set's features in coarser bins. */
  fit(set: number[], columns = set.map((feature) => this.columns[feature])): SetFit {
    const examples = this.examplesOf(columns);
    const folds = this.folds.map(({ fitted, checked }) => ({
      fitted: new Scored(examples, fitted),
      checked: new Scored(examples, checked),
    }));
    const pace = set.length > 0 ? PACE : { ...PACE, rounds: 0 };
    const shape = { ...shapeFor(peopleIn(this.folds[0].fitted)), ...(folds.length > 1 && CAUTIOUS) };
    const { trees } = boostFolds(folds, this.classes, shape, pace, this.tick);
    return {
      set,
      examples,
      trees,
      fitted: folds.map(({ fitted }) => fitted.chances()),
      checked: remembered(() =>
        concatenated(
          this.folds.map(({ checked }, at) => new Scored(examples, checked).addTrees(trees[at]).chances()),
        ),
      ),
      held: remembered(() => this.chances({ examples, trees }, this.held)),
    };
  }

  /** The mean of the folds' chances. */
  chances({ examples, trees }: Pick<SetFit, 'examples' | 'trees'>, part: Part): Float64Array {
    const total = new Float64Array(part.rows.length * this.classes);
    for (const ofFold of trees) {
      const chances = new Scored(examples, part).addTrees(ofFold).chances();
      for (let at = 0; at < total.length; at++) total[at] += chances[at] / trees.length;
    }
    return total;
  }
}

/** About so many of the part's rows. */
export function sampled(part: Part, most: number, random: Random): Part {
  const { rows, counts, persons } = part;
  if (rows.length <= most) return part;
  const isKept = Uint8Array.from(rows, () => Number(random() * rows.length < most));
  return { rows: rows.filter((_, at) => isKept[at]), counts: counts?.filter((_, at) => isKept[at]), persons };
}
