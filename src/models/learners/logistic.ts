import { sum } from '../../common/arithmetic';
import { addRows, type Design, type Linear, scoresOf } from './design';
import { type Hessian, newtonSolver } from './hessian';

const PENALTY = 1e-4;
/** Just enough to keep the intercept finite when all targets agree. */
const INTERCEPT_PENALTY = 1e-8;
const LEAST_GAIN = 1e-8;
const MOST_STEPS = 50;
const LEAST_LENGTH = 2 ** -30;

interface Point {
  model: Linear;
  loss: number;
  /** Each row's fitted probability of the target that it does not have. */
  misses: Float64Array;
}

/** A row's signed weight is positive for a target of 1 and negative for a target of 0. The weights add up to 1. */
type Fitter = (signedWeights: Float64Array, tick: () => void) => Linear;

/** Penalized logistic regressions by Newton's method. Each starts from the last one, and from what it learnt of the curvature. */
export function logisticFitter(design: Design): Fitter {
  const solve = newtonSolver(design);
  let last: Linear | undefined;
  return (signedWeights, tick) => (last = fit(design, signedWeights, last, solve, tick));
}

function fit(
  design: Design,
  signedWeights: Float64Array,
  start: Linear | undefined,
  solve: ReturnType<typeof newtonSolver>,
  tick: () => void,
): Linear {
  const zero = { intercept: 0, weights: new Array<number>(design.width).fill(0) };
  let point = evaluate(start ?? zero, design, signedWeights);
  // Zero's loss is ln 2. A start worse than that is confidently wrong, where the loss has no curvature to go by.
  if (point.loss > Math.LN2) point = evaluate(zero, design, signedWeights);
  for (let step = 0; step < MOST_STEPS; step++) {
    const direction = solve(...derivatives(point, design, signedWeights), tick);
    let next = evaluate(moved(point.model, direction, 1), design, signedWeights);
    for (let length = 0.5; !(next.loss < point.loss + LEAST_GAIN); length /= 2) {
      if (length < LEAST_LENGTH) return point.model;
      tick();
      next = evaluate(moved(point.model, direction, length), design, signedWeights);
    }
    if (point.loss - next.loss < LEAST_GAIN) return next.model;
    point = next;
  }
  return point.model;
}

function moved({ intercept, weights }: Linear, direction: Float64Array, length: number): Linear {
  return {
    intercept: intercept + length * direction[weights.length],
    weights: weights.map((weight, input) => weight + length * direction[input]),
  };
}

function evaluate(model: Linear, design: Design, signedWeights: Float64Array): Point {
  const scores = scoresOf(model, design);
  const misses = new Float64Array(design.rows);
  let loss = 0;
  for (let row = 0; row < design.rows; row++) {
    if (signedWeights[row] === 0) continue;
    const margin = Math.sign(signedWeights[row]) * scores[row];
    const odds = Math.exp(-Math.abs(margin));
    loss += Math.abs(signedWeights[row]) * (Math.log(1 + odds) + Math.max(0, -margin));
    misses[row] = (margin > 0 ? odds : 1) / (1 + odds);
  }
  const penalty =
    PENALTY * sum(model.weights.map((weight) => weight ** 2)) + INTERCEPT_PENALTY * model.intercept ** 2;
  return { model, loss: loss + penalty / 2, misses };
}

/** How the loss curves at a point, and its steepest way down. The intercept comes last. */
function derivatives(
  { model, misses }: Point,
  design: Design,
  signedWeights: Float64Array,
): [Hessian, Float64Array] {
  const [slopes, curvatures] = [new Float64Array(design.rows), new Float64Array(design.rows)];
  for (let row = 0; row < design.rows; row++) {
    slopes[row] = signedWeights[row] * misses[row];
    curvatures[row] = Math.abs(slopes[row]) * (1 - misses[row]);
  }
  const penalties = new Float64Array(design.width + 1).fill(PENALTY).fill(INTERCEPT_PENALTY, -1);
  const descent = Float64Array.from(
    [...model.weights, model.intercept],
    (coefficient, input) => -penalties[input] * coefficient,
  );
  addRows(design, slopes, descent);
  return [{ design, curvatures, penalties }, descent];
}
