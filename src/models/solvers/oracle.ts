import { labelWeights } from '../../cohort/totals/memberships';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { sum } from '../../common/arithmetic';
import type { Channel } from '../../stats/channels/channel';
import { firstReports } from '../../stats/channels/reports';
import type { Mixture } from '../classifiers/mixture';
import { cheapest, costFitter, errorCosts, expectedCost } from '../learners/cost-sensitive';
import { constant, decisionsOf, type Linear, scoresOf } from '../learners/design';
import type { TrainingData } from '../training-set';
import { atShare } from '../volume';
import type { Outcome } from './aim';
import type { ByGroup, Constraint } from './constraint';

export interface ScoredClassifier {
  /** One, unless it is a coin. */
  members: Mixture;
  error: number;
  rates: ByGroup;
}

/** A solver's only access to the rows. */
export interface Oracle {
  /** Always 0, and always 1; or with a volume, only the coin between them that holds it. */
  blind: ScoredClassifier[];
  assess(decisions: Uint8Array): Omit<Outcome, 'variance'>;
  /** A classifier with a low error + Σ price · rate. `fraction` is the solver's progress, if it knows it. */
  respond(prices: ByGroup, fraction?: number): ScoredClassifier;
}

/** Classifiers for the oracle to choose from. `unfairness` is what the prices add to the cost of a 1 on each row. */
type Proposer = (prices: ByGroup, unfairness: Float64Array, tick: () => void) => Linear[];

/** `ones` is the share that each classifier must predict 1. A mixture of them then does too. */
export function oracleOf(
  data: TrainingData,
  constraint: Constraint,
  propose = refitted(data),
  ones?: number,
): Oracle {
  const { design, monitor } = data;
  const errors = errorCosts(data);
  const { weights } = rowWeightsOf({ ...data, rows: data.labels });
  // The costs sum to 1 − 2 · the share of positives, who are those that zeros get wrong.
  const [errorOfZeros, everyone] = [(1 - sum(errors)) / 2, sum(weights)];
  const assess: Oracle['assess'] = (decisions) => ({
    error: errorOfZeros + expectedCost(decisions, errors),
    rates: constraint.rates(decisions),
    ones: expectedCost(decisions, weights) / everyone,
  });
  const scored = (classifier: Linear): ScoredClassifier => ({
    members: [{ probability: 1, ...classifier }],
    ...assess(decisionsOf(classifier, design)),
  });
  const atVolume = (classifier: Linear): Linear =>
    ones === undefined ? classifier : atShare(classifier, scoresOf(classifier, design), weights, ones);
  const constants = [constant(0, design.width), constant(1, design.width)];
  return {
    blind: ones === undefined ? constants.map(scored) : [mixtureOf(constants.map(scored), [1 - ones, ones])],
    assess,
    respond(prices, fraction) {
      const tick = (): void => monitor({ stage: 'Training a fair model', fraction });
      const unfairness = constraint.costs(prices);
      tick();
      const fits = propose(prices, unfairness, tick).map(atVolume);
      // The logistic loss only stands in for the cost, so a constant can beat every fit.
      const rivals = ones === undefined ? [...constants, ...fits] : fits;
      return scored(cheapest(rivals, design, added(errors, unfairness)));
    },
  };
}

export function mixtureOf(parts: ScoredClassifier[], shares: number[]): ScoredClassifier {
  const mean = (of: (part: ScoredClassifier) => number): number =>
    sum(parts.map((part, at) => shares[at] * of(part)));
  return {
    members: parts.flatMap(({ members }, at) =>
      members.map((member) => ({ ...member, probability: shares[at] * member.probability })),
    ),
    error: mean(({ error }) => error),
    rates: parts[0].rates.map((own, c) => own.map((_, a) => mean(({ rates }) => rates[c][a]))),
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

export const rescaled =
  (priced: (prices: ByGroup) => Linear): Proposer =>
  (prices) =>
    SCALES.map((scale) => priced(prices.map((own) => own.map((price) => scale * price))));

/** Predicts the label that is truly likelier, from the chance that 1 is reported. */
export function likelierLabel(channel?: Channel): Linear {
  const [ifZero, ifOne] = labelWeights({ bits: Uint8Array.of(0, 1), channel });
  return { intercept: 2 * ifZero - 1, weights: [2 * (ifOne - ifZero)] };
}

/**
 * Answers prices with no fit, from a design that holds the chance of label 1 and then, for each label and group, the chance
 * of both. The expected cost of predicting 1 is linear in those.
 */
export function plugIn(data: TrainingData, constraint: Constraint): (prices: ByGroup) => Linear {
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
    return { intercept, weights: [...weights, ...gains] };
  };
}
