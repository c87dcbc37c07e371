import { sum } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';
import { homogeneityTest } from './chi-square';
import { countsAt } from './moments';
import type { ConditionEstimates } from './estimates';
import type { ChiSquare } from './results';
import { comparedGroups } from './options';
import { widestPair } from './pairs';

export function uncorrectedGap(conditions: ConditionEstimates[], compared: number[]): number | null {
  const gaps = conditions.flatMap(
    ({ single }) => widestPair(compared, (a) => single.rates[a].uncorrected)?.gap ?? [],
  );
  return gaps.length > 0 ? Math.max(...gaps) : null;
}

/**
 * Rates are equal across reports exactly when they are equal across true groups. A privatized report
 * mixes every group, so that holds only of all groups together, whichever are compared.
 */
export function parityTest(
  conditions: ConditionEstimates[],
  channel: Channel,
  compared: number[],
): ChiSquare {
  const reports = channel.isPlain ? compared : comparedGroups({}, channel.groups);
  return homogeneityTest(conditions.map(({ moments }) => reports.map((r) => countsAt(moments.reported, r))));
}

/** C. Its proof needs one privatized column, and the pooled rate to lie among the compared reports' rates. */
export function amplification(
  conditions: ConditionEstimates[],
  channel: Channel,
  compared: number[],
): number | null {
  if (channel.isPlain) return 1;
  if (channel.responses.length !== 1 || channel.responses[0].design || compared.length < channel.groups)
    return null;
  const shares = conditions.flatMap(({ moments: { reported }, single }) => {
    const people = sum(reported.successes) + sum(reported.failures);
    return single.rates.map(({ size }) => (size > 0 ? size / people : 0));
  });
  const factor = 1 + 1 / (Math.expm1(channel.responses[0].epsilon) * Math.min(...shares));
  return Number.isFinite(factor) ? factor : null;
}
