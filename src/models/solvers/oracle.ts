import { labelWeights } from '../../cohort/totals/memberships';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { sum } from '../../common/arithmetic';
import type { Channel } from '../../stats/channels/channel';
import { firstReports } from '../../stats/channels/reports';
import { cheapest, costFitter, errorCosts, expectedCost } from '../learners/cost-sensitive';
import { constant, decisionsOf, type Linear } from '../learners/design';
import type { TrainingData } from '../training-set';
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
type Proposer = (prices: ByGroup, unfairness: Float64Array, tick: () => void) => Linear[];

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

/** Estimated chances are drawn towards their mean, so the prices that they answer best are not quite those asked. */
const SCALES = [0.25, 0.5, 1, 2];

/** Predicts the label that is truly likelier, from the chance that 1 is reported. */
export function likelierLabel(channel?: Channel): Linear {
  const [ifZero, ifOne] = labelWeights({ bits: Uint8Array.of(0, 1), channel });
  return { intercept: 2 * ifZero - 1, weights: [2 * (ifOne - ifZero)] };
}

/**
 * Proposes with no fit, from a design that holds the chance of label 1 and then, for each label and group, the chance
 * of both. The expected cost of predicting 1 is linear in those.
 */
export function plugIn(data: TrainingData, constraint: Constraint): Proposer {
  const { labels, channel } = data;
  const reports = firstReports(data.reports);
  const { weights: rowWeights } = rowWeightsOf({ ...data, rows: labels });
  const everyone = sum(rowWeights);
  // Prices fall only on those who reported.
  const reporting = [0, 1].map((label) => {
    const own = rowWeights.map((weight, row) => (labels[row] === label ? weight : 0));
    return sum(own.filter((_, row) => reports[row] < channel.groups)) / (sum(own) || 1);
  });
  const { intercept, weights } = likelierLabel(data.labelChannel);
  return (prices) => {
    const gains = constraint
      .costsByGroup(prices)
      .flatMap((costs, label) => costs.map((cost) => -cost * everyone * reporting[label]));
    return SCALES.map((scale) => ({
      intercept,
      weights: [...weights, ...gains.map((gain) => scale * gain)],
    }));
  };
}
