import type { ByGroup, Constraint } from './constraint';
import { cheapest, costOf, errorCosts, fitCosts } from './cost-sensitive';
import { constant, decisionsOf, type Linear } from './design';
import type { Problem } from './problem';

export interface Candidate {
  classifier: Linear;
  error: number;
  rates: ByGroup;
}

/** A solver's only access to the rows. */
export interface Oracle {
  /** Always 0, and always 1. */
  constants: [Candidate, Candidate];
  /** A classifier with a low error + Σ price · rate. `fraction` is the solver's progress, if it knows it. */
  respond(prices: ByGroup, fraction?: number): Candidate;
}

export function oracleOf(problem: Problem, constraint: Constraint): Oracle {
  const { design, labels, monitor } = problem;
  const errors = errorCosts(problem);
  const errorOfZeros = -costOf(labels, errors);
  const assess = (classifier: Linear): Candidate => {
    const decisions = decisionsOf(classifier, design);
    return {
      classifier,
      error: errorOfZeros + costOf(decisions, errors),
      rates: constraint.rates(decisions),
    };
  };
  const surrogates = [errors, ...reportersErrors(problem)];
  let fits: Linear[] = [];
  return {
    constants: [assess(constant(0, design.width)), assess(constant(1, design.width))],
    respond(prices, fraction) {
      const tick = (): void => monitor({ stage: 'Training a fair model', fraction });
      const unfairness = constraint.costs(prices);
      const costs = surrogates.map((surrogate) => added(surrogate, unfairness));
      fits = costs.map((each, at) => fitCosts(design, each, fits[at], tick));
      return assess(cheapest(fits, design, costs[0]));
    },
  };
}

/**
 * With blanks, the prices fall on the reporters alone and turn their targets against those of like people
 * who did not report. Such pairs cancel in the cost but not in the logistic loss, and can spoil the fit.
 * So a second fit leaves the blanks out, and the cost over all rows chooses between the two.
 */
function reportersErrors(problem: Problem): Float64Array[] {
  const { reports, weights, channel } = problem;
  if (!reports.includes(channel.groups)) return [];
  const reporters = Float64Array.from(reports, (report, row) =>
    report === channel.groups ? 0 : (weights?.[row] ?? 1),
  );
  return [errorCosts({ ...problem, weights: reporters })];
}

function added(first: Float64Array, second: Float64Array): Float64Array {
  const sums = new Float64Array(first.length);
  for (let row = 0; row < sums.length; row++) sums[row] = first[row] + second[row];
  return sums;
}
