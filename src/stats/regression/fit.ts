import { dot } from '../cholesky';
import { inputAt, scoresOf, sourcesOf } from './design';
import { newton, type Solution } from './newton';
import { type Problem, rowsIn } from './problem';
import { type Separation, separationOf } from './separation';

export interface Fit {
  problem: Problem;
  /** A 0 for each group that cannot be told from the controls, or from the noise. The others are fitted without it. */
  included: Uint8Array;
  separation: Separation;
  solution: Solution;
  /** Each row's score, without its group's coefficient. */
  scores: Float64Array;
}

/** Why there is no fit, and the controls that are at fault. */
export interface Failure {
  fault: 'repeated' | 'certain' | 'diverged';
  controls: number[];
}

/** A converged step is far shorter than this, and one towards infinity is about 1. */
const DRIFT = 0.01;
/** Odds so many powers of e from the largest group's have run away. */
const RUNAWAY = 5;

export function fitOf(problem: Problem): Fit | Failure {
  const { design } = problem;
  const all = [...new Set(design.inputs.slice(1).map(({ control }) => control))];
  const included = new Uint8Array(problem.groups).fill(1);
  for (;;) {
    const separation = separationOf(problem, included);
    const solution = newton(problem, separation.active);
    const repeated = overlapsIn(problem, solution).find(({ isOfNumbers }) => isOfNumbers);
    if (repeated) return { fault: 'repeated', controls: repeated.controls };
    const isOpen = (isIn: number, row: number): boolean => isIn === 1 && separation.active.weights[row] > 0;
    const isByLevels = separation.controls.size > 0 && !rowsIn(problem, included).some(isOpen);
    if (isByLevels || solution.state === 'certain') {
      if (!isTooRare(problem))
        return { fault: 'certain', controls: isByLevels ? [...separation.controls] : all };
      included.fill(0);
      continue;
    }
    const lost = lostGroups(problem, solution);
    for (const group of lost) included[group] = 0;
    if (lost.length > 0) continue;
    if (solution.state === 'converged')
      return { problem, included, separation, solution, scores: scoresOf(design, solution.coefficients) };
    const { control } = inputAt(design, solution.negative[0] ?? largestOf(solution.step));
    return { fault: 'diverged', controls: control < 0 ? all : [control] };
  }
}

/** Enough coefficients can single out any few people, which says nothing of how the decision was made. */
export function isTooRare({ design, terms, rowWeights, isRate }: Problem): boolean {
  const { weights, squaredWeights } = rowWeights;
  const people = weights.map((weight, row) => weight && weight ** 2 / squaredWeights[row]);
  const ones = dot(people, terms.value);
  return isRate && Math.min(ones, dot(people, terms.base) - ones) < design.width;
}

const largestOf = (values: Float64Array): number =>
  values.reduce((best, value, at) => (Math.abs(value) > Math.abs(values[best]) ? at : best), 0);

/** The groups to leave out before trying again. */
function lostGroups({ design: { width }, isRate }: Problem, solution: Solution): number[] {
  const groupsAmong = (coefficients: number[]): number[] =>
    coefficients.filter((at) => at >= width).map((at) => at - width);
  const { first, state, aliased, negative } = solution;
  // One negative pivot spoils those after it.
  const singular = groupsAmong([...first.aliased, ...first.negative.slice(0, 1), ...aliased]);
  if (singular.length > 0 || !isRate) return singular;
  const [moves, limit] = state === 'converged' ? [solution.step, DRIFT] : [solution.coefficients, RUNAWAY];
  const furthest = largestOf(moves.subarray(width));
  return Math.abs(moves[width + furthest]) > limit ? [furthest] : groupsAmong(negative.slice(0, 1));
}

/** The controls that in part say the same, and whether that is because one number follows from others. */
export function overlapsIn(
  { design }: Problem,
  { first }: Solution,
): { controls: number[]; isOfNumbers: boolean }[] {
  return design.inputs.flatMap((input) => {
    const aliased = first.aliased.find((at) => at < design.width && inputAt(design, at) === input);
    const sources = aliased === undefined ? [] : sourcesOf(design, first.hessian, first, aliased);
    if (sources.length === 0) return [];
    const controls = [...new Set([...sources, input].map(({ control }) => control))];
    const isOfNumbers = 'values' in input && sources.some((source) => 'values' in source);
    return { controls, isOfNumbers };
  });
}
