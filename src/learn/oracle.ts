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
  let lastFit: Linear | undefined;
  return {
    constants: [assess(constant(0, design.width)), assess(constant(1, design.width))],
    respond(prices, fraction) {
      const costs = constraint.costs(prices);
      for (let row = 0; row < costs.length; row++) costs[row] += errors[row];
      lastFit = fitCosts(design, costs, lastFit, () => monitor({ stage: 'Training a fair model', fraction }));
      return assess(cheapest(lastFit, design, costs));
    },
  };
}
