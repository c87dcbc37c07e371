import { dot, plus } from '../cholesky';
import { baselinesOf, factored, firstControls, scoresOf } from './design';
import type { Fit } from './fit';
import { newton, type Start } from './newton';
import { inputsOf, type Problem } from './problem';
import { separationOf } from './separation';

/** Rough fits of the same people without the last control, without the last two, and so on down to the first alone. */
export function* fitsOfFewer(whole: Fit, controls: number): Generator<Fit | undefined> {
  const { included } = whole;
  let last = whole;
  for (let count = controls - 1; count > 0; count--) {
    const problem = { ...whole.problem, design: firstControls(whole.problem.design, count) };
    const separation = separationOf(problem, included);
    const near = startFrom(last, problem);
    const before = last;
    const hasSameRows = separation.rows.every((round, row) => round === before.separation.rows[row]);
    for (const start of [...(hasSameRows ? [near] : []), { coefficients: near.coefficients }, undefined]) {
      const solution = newton(problem, separation.active, start);
      if (solution.state !== 'converged') continue;
      last = {
        problem,
        included,
        separation,
        solution,
        scores: scoresOf(problem.design, solution.coefficients),
      };
      break;
    }
    yield last === before ? undefined : last;
  }
}

/** The coefficients that are left take up what the others explained, as they would exactly in a linear fit. */
function startFrom({ problem: wider, solution }: Fit, problem: Problem): Start {
  const [{ width }, whole] = [problem.design, solution.coefficients.length];
  const size = width + problem.groups;
  const placeOf = (at: number): number => (at < width ? at : at - width + wider.design.width);
  const entry = (a: number, b: number): number => solution.hessian[Math.max(a, b) * whole + Math.min(a, b)];
  const hessian = new Float64Array(size * size).map((_, at) =>
    entry(placeOf(Math.floor(at / size)), placeOf(at % size)),
  );
  const kept = new Float64Array(size).map((_, at) => solution.coefficients[placeOf(at)]);
  const dropped = solution.coefficients.subarray(width, wider.design.width);
  const explained = kept.map((_, at) =>
    dot(
      dropped,
      dropped.map((_, other) => entry(placeOf(at), width + other)),
    ),
  );
  const { solve } = factored(hessian, baselinesOf(inputsOf(problem), hessian));
  return { coefficients: plus(kept, 1, solve(explained)), hessian };
}
