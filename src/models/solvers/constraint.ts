import { sumOverGroups } from '../../cohort/totals/memberships';
import { tally } from '../../cohort/totals/tally';
import { rowWeightsOf } from '../../cohort/totals/terms';
import { clamp, sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { quotedValues, say } from '../../common/message';
import type { Channel } from '../../stats/channels/channel';
import { comparedGroups, singleQuantile } from '../../stats/rates/comparisons';
import { type Condition, conditionsOf, type Criterion, isTrainable } from '../../stats/rates/criteria';
import { groupRate, type Rate } from '../../stats/rates/intervals';
import { SMALL_GROUP } from '../../stats/rates/naming';
import { type ConditionMoments, momentsOf } from '../../stats/rates/moments';
import { cellWeights, type Tally } from '../../stats/rates/tally';
import type { TrainingData } from '../training-set';

/** A number for each condition and, within it, each group that is compared. */
export type ByGroup = number[][];

/**
 * All that a solver knows of fairness: rates, affine in the decisions, that must be close within each
 * condition. A fair coin makes them equal.
 */
export interface Constraint {
  rates(decisions: Uint8Array): ByGroup;
  /** The share of everyone that each rate is of. */
  shares: ByGroup;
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
      'Predictive parity can be audited, but a model cannot be trained for it.',
      'Choose equalized odds, equal opportunity, demographic parity or accuracy parity.',
    );
  }
  const compared = comparedGroups(data, channel.groups);
  const counted = (chances: Uint8Array): ConditionMoments[] =>
    momentsOf(
      tally(
        { label: { bits: labels, channel: labelChannel }, decisions: [{ chances }], counts, surveyWeights },
        data,
      ),
      criterion,
    );
  const sizes = counted(labels).map((moments) =>
    resolvedRates(moments, channel, names, compared).map(({ size }) => size),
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
  const everyone = sum(weights);
  const costsByGroup: Constraint['costsByGroup'] = (prices) =>
    [0, 1].map((label) =>
      names.map((_, group) => {
        const a = compared.indexOf(group);
        return a < 0 ? 0 : sum(effects.map((effect, c) => (effect[label] * prices[c][a]) / sizes[c][a]));
      }),
    );

  return {
    rates: (decisions) =>
      counted(decisions).map(({ groups }, c) =>
        compared.map((group, a) => groups[group].successes / sizes[c][a]),
      ),
    shares: sizes.map((own) => own.map((size) => size / everyone)),
    costsByGroup,
    costs(prices) {
      const byLabel = costsByGroup(prices).map((byGroup) => sumOverGroups(data, byGroup));
      const costs = new Float64Array(labels.length);
      for (let row = 0; row < costs.length; row++) costs[row] = byLabel[labels[row]][row] * weights[row];
      return costs;
    },
  };
}

const CONFIDENCE = 0.95;

const AMONG: Record<Condition, string> = {
  all: 'training rows',
  negative: 'training rows with a negative label',
  positive: 'training rows with a positive label',
  predicted: 'training rows predicted positive',
};

/** Each compared group's rate under one condition. A rate divides by its group's size, which must be told from zero. */
export function resolvedRates(
  { condition, groups }: ConditionMoments,
  channel: Channel,
  names: string[],
  compared: number[],
): Rate[] {
  const z = singleQuantile(CONFIDENCE);
  const rates = compared.map((group) => groupRate(groups[group], z));
  const thin = compared.filter((_, a) => rates[a].unresolved === 'size').map((group) => names[group]);
  if (thin.length === 0) return rates;
  const among = `Among the ${AMONG[condition]}`;
  throw new UserError(
    'too-thin',
    channel.isPlain
      ? say`${among}, nobody is in ${quotedValues(thin, 5)}.`
      : say`${among}, too few people are in ${quotedValues(thin, 5)} to be told from the privacy noise.`,
    channel.isPlain
      ? 'Add rows, or merge small groups.'
      : 'Add rows, or collect the reports with a larger ε or fewer groups.',
  );
}

/** Two groups' rates may differ by the tolerance, and by the margin of each. */
export interface Tolerance {
  tolerance: number;
  margins?: ByGroup;
}

/**
 * The standard error of each rate's distance from its condition's pooled rate, were there no gap. Two margins add up
 * to at least the standard error of their groups' difference, and with two groups to exactly that. A tighter
 * constraint than this fits the noise, which buys error and no fairness.
 */
export function marginsOf(tally: Tally, criterion: Criterion, compared?: number[]): ByGroup {
  return momentsOf(tally, criterion).map((moments) => {
    const { sizes, between } = withNoGap(moments, comparedGroups({ compared }, moments.groups.length));
    const total = sum(sizes);
    const withAll = sizes.map((_, a) => sum(sizes.map((_, b) => between(a, b))));
    return sizes.map((size, a) => {
      const variance =
        between(a, a) / size ** 2 - (2 * withAll[a]) / (size * total) + sum(withAll) / total ** 2;
      return size > 0 ? Math.sqrt(Math.max(0, variance)) : 0;
    });
  });
}

function withNoGap({ groups, covariance }: ConditionMoments, compared: number[]) {
  const sizes = compared.map((group) => groups[group].successes + groups[group].failures);
  const pooled = clamp(sum(compared.map((group) => groups[group].successes)) / sum(sizes), 0, 1);
  const ofAll = covariance(groups.map(() => pooled));
  return { sizes, pooled, between: (a: number, b: number): number => ofAll(compared[a], compared[b]) };
}

/** Those whose selection rate is known as well as that of a small group, if there are two such. */
export function tellingGroups(tally: Tally, compared: number[]): number[] {
  const { sizes, pooled, between } = withNoGap(momentsOf(tally, 'impact-ratio')[0], compared);
  const most = (pooled * (1 - pooled)) / (SMALL_GROUP - 0.5);
  const telling = compared.filter((_, a) => sizes[a] > 0 && between(a, a) / sizes[a] ** 2 <= most);
  return telling.length >= 2 ? telling : compared;
}

/** The largest difference that any two groups are allowed. */
export function widestAllowed({ tolerance, margins = [] }: Tolerance): number {
  const pairs = margins.map((row) => sum(row.toSorted((a, b) => b - a).slice(0, 2)));
  return Math.min(1, tolerance + Math.max(0, ...pairs));
}
