import type { Part } from '../../../cohort/people/parts';
import { clamp, sum } from '../../../common/arithmetic';
import { chancesOf, type LearnerInput, outputsFor, weightsOf } from '../learner';
import { type BinnedColumn, type BinnedRows, binRows } from './binning';
import { growTree, leavesOf, Router, type TreeNode, type TreeShape } from './grower';

/** Examples whose features are binned. */
export interface BinnedExamples extends Omit<LearnerInput, 'features'> {
  columns: BinnedColumn[];
  /** The scores before any tree. */
  base: number[];
}

export interface Pace {
  rate: number;
  rounds: number;
  /** How many rounds without a gain end the fit. */
  patience: number;
}

/** A gain in mean log-loss that is too small to go on for. */
const LEAST_GAIN = 1e-4;
/** The log-loss of a chance of 0 must stay finite. */
const LEAST_CHANCE = 1e-12;
/** Where a class is rare its curvature is tiny, and a full Newton step overshoots. */
const LONGEST_STEP = 4;

export const logLoss = (chance: number): number => -Math.log(Math.max(chance, LEAST_CHANCE));

/** Few people cannot fill many leaves. */
export function shapeFor(people: number): TreeShape {
  return { leaves: clamp(Math.round(Math.sqrt(people) / 6), 4, 31), ridge: 1, leastCurvature: 0.5 };
}

/** The log of each class's share. Half a person more in each keeps an absent class finite. */
export function baseScores(examples: Omit<LearnerInput, 'features'>, part: Part): number[] {
  const people = new Array<number>(examples.classes).fill(0.5);
  weightsOf(examples, part).forEach((weight, at) => (people[examples.labels[part.rows[at]]] += weight));
  return people.length === 2 ? [Math.log(people[1] / people[0])] : people.map(Math.log);
}

/** Some people, and the scores that the trees so far give them. */
export class Scored {
  readonly rows: BinnedRows;
  readonly weights: Float64Array;
  readonly labels: Int32Array;
  readonly scores: Float64Array;
  private readonly classes: number;
  private readonly buffer: Float64Array;

  /** `start` holds scores to go on from, in place of the base. */
  constructor(examples: BinnedExamples, part: Part, start?: Float64Array) {
    const { columns, labels, classes, base } = examples;
    const { rows } = part;
    this.rows = binRows(columns, rows);
    this.weights = weightsOf(examples, part);
    this.classes = classes;
    this.buffer = new Float64Array(rows.length * classes);
    this.labels = new Int32Array(rows.length);
    for (let at = 0; at < rows.length; at++) this.labels[at] = labels[rows[at]];
    this.scores = start?.slice() ?? new Float64Array(rows.length * base.length);
    if (!start) for (let at = 0; at < this.scores.length; at++) this.scores[at] = base[at % base.length];
  }

  /** The next call overwrites them. */
  chances(): Float64Array {
    return chancesOf(this.scores, this.classes, this.buffer);
  }

  totalLoss(): number {
    const { labels, weights, classes } = this;
    const chances = this.chances();
    let total = 0;
    for (let row = 0; row < labels.length; row++)
      total += weights[row] * logLoss(chances[row * classes + labels[row]]);
    return total;
  }

  /** The trees of whole rounds, one after another. */
  addTrees(trees: TreeNode[]): this {
    const router = new Router(this.rows);
    const outputs = outputsFor(this.classes);
    trees.forEach((tree, at) =>
      router.route(tree, ({ value }, from, to) => this.add(value, at % outputs, router.order, from, to)),
    );
    return this;
  }

  add(value: number, output: number, order: Int32Array, from: number, to: number): void {
    const { scores } = this;
    const outputs = outputsFor(this.classes);
    for (let at = from; at < to; at++) scores[order[at] * outputs + output] += value;
  }
}

/** Newton boosting of the log-loss. A round adds one tree for each output. */
export class Booster {
  readonly trees: TreeNode[] = [];
  private readonly slopes: Float64Array;

  constructor(
    private readonly fitted: Scored,
    private readonly classes: number,
    private readonly shape: TreeShape,
  ) {
    this.slopes = new Float64Array(2 * fitted.rows.size);
  }

  round(rate: number, tick: () => void): TreeNode[] {
    const { fitted, classes } = this;
    const chances = fitted.chances();
    const trees = Array.from({ length: outputsFor(classes) }, (_, output) => {
      tick();
      this.setSlopes(chances, classes === 2 ? 1 : output);
      const { root, order } = growTree(fitted.rows, this.slopes, this.shape);
      for (const leaf of leavesOf(root)) {
        leaf.value = rate * clamp(leaf.value, -LONGEST_STEP, LONGEST_STEP);
        fitted.add(leaf.value, output, order, leaf.from, leaf.to);
      }
      return root;
    });
    this.trees.push(...trees);
    return trees;
  }

  private setSlopes(chances: Float64Array, target: number): void {
    const { labels, weights } = this.fitted;
    const { classes, slopes } = this;
    for (let row = 0; row < labels.length; row++) {
      const chance = chances[row * classes + target];
      slopes[2 * row] = weights[row] * (Number(labels[row] === target) - chance);
      slopes[2 * row + 1] = weights[row] * chance * (1 - chance);
    }
  }
}

/**
 * Boosts every fold in step until their checked people stop gaining, and returns each fold's trees up to the best
 * round. One stopping point for all folds flatters their checked people far less than one for each would.
 */
export function boostFolds(
  folds: { fitted: Scored; checked: Scored }[],
  classes: number,
  shape: TreeShape,
  { rate, rounds, patience }: Pace,
  tick: () => void,
): { trees: TreeNode[][]; rounds: number } {
  const people = sum(folds.map(({ checked }) => sum(checked.weights)));
  const meanLoss = (): number => sum(folds.map(({ checked }) => checked.totalLoss())) / people;
  const boosters = folds.map(({ fitted }) => new Booster(fitted, classes, shape));
  let best = { round: 0, loss: meanLoss() };
  for (let round = 1; round <= Math.min(rounds, best.round + patience); round++) {
    boosters.forEach((booster, at) => folds[at].checked.addTrees(booster.round(rate, tick)));
    const loss = meanLoss();
    if (loss < best.loss - LEAST_GAIN) best = { round, loss };
  }
  const trees = boosters.map((booster) => booster.trees.slice(0, best.round * outputsFor(classes)));
  return { trees, rounds: best.round };
}
