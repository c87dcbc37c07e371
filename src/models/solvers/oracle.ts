import { sum } from '../../common/arithmetic';
import { firstReports } from '../../stats/channels/reports';
import { cheapest, costFitter, expectedCost, errorCosts } from '../learners/cost-sensitive';
import { constant, decisionsOf, type Linear } from '../learners/design';
import type { TrainingData } from '../training-data';
import type { ByGroup, Constraint } from './constraint';

export interface ScoredClassifier {
  classifier: Linear;
  error: number;
  rates: ByGroup;
}

/** A solver's only access to the rows. */
export interface Oracle {
  /** Always 0, and always 1. */
  constants: [ScoredClassifier, ScoredClassifier];
  /** A classifier with a low error + Σ price · rate. `fraction` is the solver's progress, if it knows it. */
  respond(prices: ByGroup, fraction?: number): ScoredClassifier;
}

/** Classifiers for the oracle to choose from. `unfairness` is what the prices add to the cost of a 1 on each row. */
export type Proposer = (prices: ByGroup, unfairness: Float64Array, tick: () => void) => Linear[];

export function oracleOf(data: TrainingData, constraint: Constraint, propose = refitted(data)): Oracle {
  const { design, monitor } = data;
  const errors = errorCosts(data);
  // The costs sum to 1 − 2 · the share of positives, who are those that zeros get wrong.
  const errorOfZeros = (1 - sum(errors)) / 2;
  const assess = (classifier: Linear): ScoredClassifier => {
    const decisions = decisionsOf(classifier, design);
    return {
      classifier,
      error: errorOfZeros + expectedCost(decisions, errors),
      rates: constraint.rates(decisions),
    };
  };
  return {
    constants: [assess(constant(0, design.width)), assess(constant(1, design.width))],
    respond(prices, fraction) {
      const tick = (): void => monitor({ stage: 'Training a fair model', fraction });
      const unfairness = constraint.costs(prices);
      tick();
      return assess(cheapest(propose(prices, unfairness, tick), design, added(errors, unfairness)));
    },
  };
}

/** A logistic regression on the costs, which starts from the last one. */
function refitted(data: TrainingData): Proposer {
  const surrogates = [errorCosts(data), ...reportersErrors(data)].map((errors) => ({
    errors,
    fit: costFitter(data.design),
  }));
  return (_, unfairness, tick) => surrogates.map(({ errors, fit }) => fit(added(errors, unfairness), tick));
}

/**
 * With blanks, the prices fall on the reporters alone and turn their targets against those of like people
 * who did not report. Such pairs cancel in the cost but not in the logistic loss, and can spoil the fit.
 * So a second fit leaves the blanks out, and the cost over all rows chooses between the two.
 */
function reportersErrors(data: TrainingData): Float64Array[] {
  const { counts, channel } = data;
  const reports = firstReports(data.reports);
  if (!reports.includes(channel.groups)) return [];
  const reporters = Float64Array.from(reports, (report, row) =>
    report === channel.groups ? 0 : (counts?.[row] ?? 1),
  );
  return [errorCosts({ ...data, counts: reporters })];
}

function added(first: Float64Array, second: Float64Array): Float64Array {
  const sums = new Float64Array(first.length);
  for (let row = 0; row < sums.length; row++) sums[row] = first[row] + second[row];
  return sums;
}
