import { clamp } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import type { Channel } from '../channels/channel';
import { type AuditOptions, comparedGroups, simultaneousQuantile, singleQuantile } from './comparisons';
import { countsAt, type Moments, type PairFunction, peopleOf, rateOf } from './counts';
import { allowsPostProcessing, type Criterion, eventOf } from './criteria';
import { centre, groupRate, type JointRates, jointRates, type Rate } from './intervals';
import { type ConditionMoments, momentsOf } from './moments';
import type { GroupRate } from './results';
import type { Tally } from './tally';

type Correlated = Pick<JointRates, 'rates' | 'correlation'>;

export interface ConditionEstimates {
  moments: ConditionMoments;
  single: JointRates;
  simultaneous: JointRates;
}

export function estimatesOf(
  tally: Tally,
  criterion: Criterion,
  options: Omit<AuditOptions, 'tolerance'>,
): ConditionEstimates[] {
  const { confidence, postProcessing } = options;
  const { channel } = tally;
  const maps = postProcessing && rateMapsOf(postProcessing, channel, criterion, tally.favourable);
  const conditions = momentsOf(tally, criterion);
  const compared = comparedGroups(options, channel.groups);
  const single = singleQuantile(confidence);
  const simultaneous = simultaneousQuantile(confidence, conditions.length, compared.length);
  // Bits are corrected as they are read.
  const isUnary = channel.responses.some(({ design }) => design === 'unary');
  return conditions.map((moments) => {
    const { groups } = moments;
    const centres = groups.map((group) => centre(groupRate(group, single)));
    const correlation = correlationOf(moments, centres);
    const at = (z: number): JointRates => {
      const rates = groups.map((group, a) =>
        Object.assign(groupRate(group, z), {
          size: peopleOf(group),
          uncorrected: isUnary ? null : rateOf(countsAt(moments.reported, a)),
        }),
      );
      return cautious(maps ? postProcessed({ rates, correlation }, maps) : { rates, correlation });
    };
    return { moments, single: at(single), simultaneous: at(simultaneous) };
  });
}

/** Whether there is something to compare, and every group in it is resolved. */
export function isResolved(rates: Pick<GroupRate, 'unresolved'>[], compared: number[]): boolean {
  return compared.length > 1 && compared.every((a) => !rates[a].unresolved);
}

/** ρ. The channel moves people between groups, so one group's error tends to be another's opposite. */
export function correlationOf(moments: Moments, rates: number[]): PairFunction {
  const covariance = moments.covariance(rates);
  const deviations = new Float64Array(rates.map((_, a) => Math.sqrt(Math.max(0, covariance(a, a)))));
  return (a, b) => {
    const scale = deviations[a] * deviations[b];
    return scale > 0 ? clamp(covariance(a, b) / scale, -1, 1) : 0;
  };
}

function postProcessed({ rates, correlation }: Correlated, { byGroup, byReport }: RateMaps): Correlated {
  return {
    rates: rates.map((rate, a) => ({
      ...mapRate(rate, byGroup[a]),
      uncorrected: rate.uncorrected === null ? null : along(byReport[a], rate.uncorrected),
    })),
    correlation: (a, b) => Math.sign(byGroup[a].slope * byGroup[b].slope) * correlation(a, b),
  };
}

/** Nothing is known of an unresolved group's error, so it is taken to add to the other's in full. */
function cautious({ rates, correlation }: Correlated): JointRates {
  const isUnresolved = new Uint8Array(rates.map(({ unresolved }) => Number(!!unresolved)));
  return jointRates(rates, (a, b) => (isUnresolved[a] | isUnresolved[b] ? -1 : correlation(a, b)));
}

/** The final rate of an event as a function of its base rate. */
export interface RateMap {
  intercept: number;
  slope: number;
}

interface RateMaps {
  byGroup: RateMap[];
  byReport: RateMap[];
}

/**
 * A model that reads the report depends on the channel's noise, so its outputs cannot be inverted.
 * Its rates are linear in those of its base predictions, which can.
 */
function rateMapsOf(
  chances: number[][],
  channel: Channel,
  criterion: Criterion,
  favourable: 0 | 1,
): RateMaps {
  const counted = countedPrediction(criterion, favourable);
  const lines = ([ifZero, ifOne]: ArrayLike<number>[]): RateMap[] =>
    Array.from({ length: channel.groups }, (_, i) => ({
      intercept: counted === 1 ? ifZero[i] : 1 - ifOne[i],
      slope: ifOne[i] - ifZero[i],
    }));
  return { byGroup: lines(chances.map(channel.meanByGroup)), byReport: lines(chances) };
}

function along({ intercept, slope }: RateMap, rate: number): number {
  return clamp(intercept + slope * rate, 0, 1);
}

function mapRate(rate: Rate, line: RateMap): Rate {
  const ends = [along(line, rate.low), along(line, rate.high)];
  const estimate = rate.estimate === null ? null : along(line, rate.estimate);
  return { ...rate, estimate, low: Math.min(...ends), high: Math.max(...ends) };
}

function countedPrediction(criterion: Criterion, favourable: 0 | 1): 0 | 1 {
  if (allowsPostProcessing(criterion)) return eventOf(criterion) === 'selected' ? favourable : 1;
  throw new UserError(
    'criterion-unavailable',
    `A model that reads the reported group cannot be audited for ${criterion.replace('-', ' ')}.`,
    'Choose equalized odds, equal opportunity or demographic parity.',
  );
}
