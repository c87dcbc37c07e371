// Solves Σ d Σ_a w(a) ψ_a = 0, where ψ_a is a person's score function if their group were a.
import { dot, plus } from '../cholesky';
import {
  addProducts,
  addRows,
  addRowsByLevel,
  baselinesOf,
  BLOCK_ROWS,
  blocksOf,
  type Factored,
  factored,
  scoresOf,
} from './design';
import { type Active, inputsOf, type Problem } from './problem';

const MOST_STEPS = 60;
/** This leaves a gap right to a few hundredths of a point, which is enough for a picture. */
const ROUGH = 3e-5;
/** A borrowed Hessian that needs more steps is too unlike the true one. */
const MOST_BORROWED_STEPS = 6;
const LEAST_LENGTH = 2 ** -12;
/** Of the loss that is still to gain, for each unit of weight. The step that is then taken squares it once more. */
const EXACT = 1e-15;
/** A mean loss under this is left only where every outcome is told rightly. */
const NO_LOSS = 1e-6;

/** The groups' coefficients follow the design's. */
interface Point {
  coefficients: Float64Array;
  weight: number;
  loss: number;
  descent: Float64Array;
  hessian: Float64Array;
}

export interface Solution extends Factored {
  coefficients: Float64Array;
  /** `certain` where the inputs tell every outcome, so that nothing is left to compare. */
  state: 'converged' | 'certain' | 'failed';
  hessian: Float64Array;
  /** The last step. It stays long in a coefficient that is on its way to infinity. */
  step: Float64Array;
  /** At the start, where every row curves alike, so that only the inputs themselves can make it singular. */
  first: Factored & { hessian: Float64Array };
}

/** For a rough solution. */
export interface Start {
  coefficients: Float64Array;
  /** Another fit's of the same rows. Working one out is most of the cost of a step. */
  hessian?: Float64Array;
}

export function newton(problem: Problem, active: Active, start?: Start): Solution {
  const { design, groups, isRate } = problem;
  let point = pointAt(
    problem,
    active,
    start?.coefficients ?? new Float64Array(design.width + groups),
    start?.hessian,
  );
  const held = baselinesOf(inputsOf(problem), point.hessian);
  let factors = factored(point.hessian, held);
  const first = { ...factors, hessian: point.hessian };
  for (const coefficient of first.aliased) held.add(coefficient);
  const isHopeless = !start && (first.negative.length > 0 || first.aliased.some((at) => at >= design.width));

  for (let steps = 0; ; steps++) {
    const { weight, loss } = point;
    const step = factors.solve(point.descent);
    const isDone = !isRate || dot(step, point.descent) <= (start ? ROUGH : EXACT) * weight;
    const isLost =
      isHopeless || steps === (start?.hessian ? MOST_BORROWED_STEPS : MOST_STEPS) || loss < -weight;
    const next = isDone || isLost ? undefined : downhill(problem, active, point, step, start?.hessian);
    if (!next) {
      const isCertain = isRate && Math.abs(loss) < NO_LOSS * weight;
      const hasConverged =
        isDone && !isHopeless && factors.negative.length === 0 && step.every(Number.isFinite);
      const state = isCertain ? 'certain' : hasConverged ? 'converged' : 'failed';
      const coefficients = plus(point.coefficients, Number(isDone), step);
      return { ...factors, coefficients, hessian: point.hessian, state, step, first };
    }
    point = next;
    factors = factored(point.hessian, held);
  }
}

function downhill(
  problem: Problem,
  active: Active,
  from: Point,
  step: Float64Array,
  borrowed?: Float64Array,
): Point | undefined {
  for (let length = 1; length >= LEAST_LENGTH; length /= 2) {
    const point = pointAt(problem, active, plus(from.coefficients, length, step), borrowed);
    // Near the solution the gain is smaller than the rounding of the sum.
    if (point.loss <= from.loss + 1e-11 * from.weight) return point;
  }
  return undefined;
}

function pointAt(
  problem: Problem,
  active: Active,
  coefficients: Float64Array,
  borrowed?: Float64Array,
): Point {
  const { design, copies, terms, isRate } = problem;
  const [{ value, base }, { weights, groups }, size] = [terms, active, coefficients.length];
  const [descent, hessian] = [new Float64Array(size), new Float64Array(size * size)];
  const [scores, residuals, curvatures, own] = [0, 1, 2, 3].map(() => new Float64Array(BLOCK_ROWS));
  let [weight, loss] = [0, 0];
  for (const block of blocksOf(design.rows)) {
    problem.tick();
    const [from, to] = block;
    scoresOf(design, coefficients, block, scores);
    residuals.fill(0);
    curvatures.fill(0);
    for (const { codes, memberships } of copies) {
      for (let row = from, at = 0; row < to; row++, at++) {
        const place = design.width + codes[row];
        const share = weights[row] * groups[codes[row]] * memberships[row];
        own[at] = 0;
        if (share === 0 || base[row] === 0) continue;
        const score = scores[at] + coefficients[place];
        let mean = score;
        let curvature = share * base[row];
        weight += curvature;
        if (isRate) {
          const odds = Math.exp(-Math.abs(score));
          const likelier = 1 / (1 + odds);
          loss += curvature * (Math.max(0, score) - Math.log(likelier)) - share * value[row] * score;
          mean = score > 0 ? likelier : odds * likelier;
          curvature *= odds * likelier * likelier;
        }
        const residual = share * (value[row] - base[row] * mean);
        residuals[at] += residual;
        descent[place] += residual;
        curvatures[at] += own[at] = curvature;
        hessian[place * (size + 1)] += curvature;
      }
      if (!borrowed) addRowsByLevel(design.inputs, { codes, first: design.width }, own, block, hessian);
    }
    addRows(design.inputs, residuals, block, descent);
    if (borrowed) addRows([design.inputs[0]], curvatures, block, hessian);
    else addProducts(design, curvatures, block, hessian);
  }
  // The intercept's entry is the whole curvature.
  const scale = borrowed ? hessian[0] / borrowed[0] : 1;
  return { coefficients, weight, loss, descent, hessian: borrowed?.map((entry) => scale * entry) ?? hessian };
}
