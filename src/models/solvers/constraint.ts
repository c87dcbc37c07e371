import { sumOverGroups } from '../../cohort/totals/memberships';
import { tally } from '../../cohort/totals/tally';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { cellWeights } from '../../stats/rates/cell-weights';
import { conditionsOf, isTrainable } from '../../stats/rates/criteria';
import { type ConditionMoments, momentsOf } from '../../stats/rates/moments';
import type { TrainingData } from '../training-data';
import { resolvedRates } from './resolved';

/** A number for each condition and, within it, each group. */
export type ByGroup = number[][];

/**
 * All that a solver knows of fairness: rates, affine in the decisions, that must be close within each
 * condition. A fair coin makes them equal.
 */
export interface Constraint {
  rates(decisions: Uint8Array): ByGroup;
  /** How much predicting 1 instead of 0 on each row adds to the sum of price · rate. */
  costs(prices: ByGroup): Float64Array;
  /** The same for one person who reported, by label and true group. */
  costsByGroup(prices: ByGroup): number[][];
}

/** De-biased rates over the people who reported. They are not clipped, which keeps them affine. */
export function constraintOf(data: TrainingData): Constraint {
  const { labels, labelChannel, counts, surveyWeights, channel, criterion, names } = data;
  if (!isTrainable(criterion)) {
    throw new UserError(
      'criterion-unavailable',
      `${criterion === 'impact-ratio' ? 'The impact ratio' : 'Predictive parity'} can be audited, but a model cannot be trained for it.`,
      'Choose equalized odds, equal opportunity, demographic parity or accuracy parity.',
    );
  }
  const counted = (chances: Uint8Array): ConditionMoments[] =>
    momentsOf(
      tally(
        { label: { bits: labels, channel: labelChannel }, decisions: [{ chances }], counts, surveyWeights },
        data,
      ),
      criterion,
    );
  const sizes = counted(labels).map((moments) =>
    resolvedRates(moments, channel, names).map(({ size }) => size),
  );

  /** What a 1 adds to each condition's count of the event, by label. */
  const effects = conditionsOf(criterion).map((condition) => {
    const cells = cellWeights(
      { favourable: 1, outcomeChannels: { label: labelChannel } },
      criterion,
      condition,
    );
    return [0, 1].map((label) => cells[2 * label + 1].success - cells[2 * label].success);
  });
  const { weights } = rowWeightsOf({ ...data, rows: labels });
  const costsByGroup: Constraint['costsByGroup'] = (prices) =>
    [0, 1].map((label) =>
      sizes[0].map((_, a) => sum(effects.map((effect, c) => (effect[label] * prices[c][a]) / sizes[c][a]))),
    );

  return {
    rates: (decisions) =>
      counted(decisions).map(({ groups }, c) => groups.map(({ successes }, a) => successes / sizes[c][a])),
    costsByGroup,
    costs(prices) {
      const byLabel = costsByGroup(prices).map((byGroup) => sumOverGroups(data, byGroup));
      const costs = new Float64Array(labels.length);
      for (let row = 0; row < costs.length; row++) costs[row] = byLabel[labels[row]][row] * weights[row];
      return costs;
    },
  };
}
