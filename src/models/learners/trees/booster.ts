import type { Part } from '../../../cohort/people/parts';
import { clamp, sum } from '../../../common/arithmetic';
import { chancesOf, type LearnerInput, outputsFor, weightsOf } from '../learner';
import { type BinnedColumn, type BinnedRows, binRows } from './binning';
import { grow, type TreeShape } from './grower';
import { type Leaves, Router, type TreeNode } from './router';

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

const logLoss = (chance: number): number => -Math.log(Math.max(chance, LEAST_CHANCE));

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

/** What boosting keeps of each row. */
export interface RowScores {
  classes: number;
  labels: Int32Array;
  weights: Float64Array;
  scores: Float64Array;
  /** Room for each class's chance. */
  buffer: Float64Array;
}

/** The people whom trees are fitted to. */
export interface Fitted {
  /** Their slopes in one output, for a tree of at most so many leaves. A round takes the outputs in order. */
  startTree(output: number, leaves: number): Leaves;
  /** Adds each leaf's value to the scores of its rows. */
  endTree(output: number, values: number[]): void;
}

/** All the trees of a round are fitted to the chances from before it. */
export function startTree(rows: RowScores, output: number, router: Router): void {
  const { classes, scores, buffer } = rows;
  if (output === 0) chancesOf(scores, classes, buffer);
  setSlopes(rows, classes === 2 ? 1 : output, router.slopes);
  router.countRoot();
}

function setSlopes(
  { classes, labels, weights, buffer }: RowScores,
  target: number,
  slopes: Float64Array,
): void {
  for (let row = 0; row < labels.length; row++) {
    const chance = buffer[row * classes + target];
    const weight = weights[row];
    // `Number` would nearly double the time of this loop.
    slopes[2 * row] = weight * (+(labels[row] === target) - chance);
    slopes[2 * row + 1] = weight * chance * (1 - chance);
  }
}

export function addLeaves(rows: RowScores, output: number, router: Router, values: ArrayLike<number>): void {
  for (let leaf = 0; leaf < values.length; leaf++)
    add(rows, output, values[leaf], router.order, router.from(leaf), router.to(leaf));
}

function add(
  { scores, classes }: RowScores,
  output: number,
  value: number,
  order: Int32Array,
  from: number,
  to: number,
): void {
  const outputs = outputsFor(classes);
  for (let at = from; at < to; at++) scores[order[at] * outputs + output] += value;
}

/** Some people, and the scores that the trees so far give them. */
export class Scored implements RowScores, Fitted {
  readonly rows: BinnedRows;
  readonly classes: number;
  readonly labels: Int32Array;
  readonly weights: Float64Array;
  readonly scores: Float64Array;
  readonly buffer: Float64Array;
  private growing: Router | undefined;

  /** `start` holds scores to go on from, in place of the base. */
  constructor(examples: BinnedExamples, part: Part, start?: Float64Array) {
    const { columns, labels, classes, base } = examples;
    const { rows } = part;
    this.rows = binRows(columns, rows);
    this.weights = weightsOf(examples, part);
    this.classes = classes;
    this.buffer = new Float64Array(rows.length * classes);
    this.labels = labelsAt(labels, rows);
    this.scores = start?.slice() ?? repeated(base, rows.length);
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
      router.route(tree, ({ value }, from, to) => add(this, at % outputs, value, router.order, from, to)),
    );
    return this;
  }

  startTree(output: number, leaves: number): Leaves {
    this.growing = new Router(this.rows, leaves);
    startTree(this, output, this.growing);
    return this.growing;
  }

  endTree(output: number, values: number[]): void {
    addLeaves(this, output, this.growing!, values);
    this.growing = undefined;
  }
}

function labelsAt(labels: LearnerInput['labels'], rows: Uint32Array): Int32Array {
  const own = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) own[at] = labels[rows[at]];
  return own;
}

function repeated(values: number[], times: number): Float64Array {
  const all = new Float64Array(values.length * times).fill(values[0]);
  for (let at = 1; at < values.length; at++)
    for (let place = at; place < all.length; place += values.length) all[place] = values[at];
  return all;
}

/** Newton boosting of the log-loss. A round adds one tree for each output. */
export class Booster {
  readonly trees: TreeNode[] = [];

  constructor(
    private readonly fitted: Fitted,
    private readonly classes: number,
    private readonly shape: TreeShape,
  ) {}

  round(rate: number, tick: () => void): TreeNode[] {
    const { fitted, classes, shape, trees } = this;
    const before = trees.length;
    for (let output = 0; output < outputsFor(classes); output++) {
      tick();
      const { root, leaves } = grow(fitted.startTree(output, shape.leaves), shape);
      for (const leaf of leaves) leaf.value = rate * clamp(leaf.value, -LONGEST_STEP, LONGEST_STEP);
      fitted.endTree(
        output,
        leaves.map(({ value }) => value),
      );
      trees.push(root);
    }
    return trees.slice(before);
  }
}

/**
 * Boosts every fold in step until their checked people stop gaining, and returns each fold's trees up to the best
 * round. One stopping point for all folds flatters their checked people far less than one for each would.
 */
export function boostFolds(
  folds: { fitted: Fitted; checked: Scored }[],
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
