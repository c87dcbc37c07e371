import { clamp } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import type { Channel } from '../channels/channel';
import { allowsPostProcessing, type Criterion, eventOf } from './criteria';
import type { Rate } from './rate';

/** The final rate of an event as a function of its base rate. */
export interface RateMap {
  intercept: number;
  slope: number;
}

export interface RateMaps {
  byGroup: RateMap[];
  byReport: RateMap[];
}

/**
 * A model that reads the report depends on the channel's noise, so its outputs cannot be inverted.
 * Its rates are linear in those of its base predictions, which can.
 */
export function rateMapsOf(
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

export function along({ intercept, slope }: RateMap, rate: number): number {
  return clamp(intercept + slope * rate, 0, 1);
}

export function mapRate(rate: Rate, line: RateMap): Rate {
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
