import { labelWeights } from '../../cohort/totals/memberships';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { sum } from '../../common/arithmetic';
import type { Channel } from '../../stats/channels/channel';
import { firstReports } from '../../stats/channels/reports';
import type { Linear } from '../learners/design';
import type { TrainingData } from '../training-data';
import type { Constraint } from './constraint';
import type { Proposer } from './oracle';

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
