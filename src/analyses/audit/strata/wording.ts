import { type Message, quotedValue, say } from '../../../common/message';
import { points } from '../../../render/formats';
import type { Interval, PairOfGroups } from '../../../stats/rates/results';
import type { GroupAudit } from '../reading';
import { pointRange } from '../wording';
import type { StrataAudit } from './compare';

/** A signed gap without its sign: `1.8 points higher for "women"`. */
export function favouring(
  { groups }: GroupAudit,
  { higher, lower }: PairOfGroups,
  { estimate, low, high }: Interval,
  withInterval = false,
): Message {
  const isReversed = estimate! < 0;
  const range = withInterval
    ? ` (${pointRange(isReversed ? { low: -high, high: -low } : { low, high })})`
    : '';
  return say`${points(Math.abs(estimate!))} points higher for ${quotedValue(groups[isReversed ? lower : higher].name)}${range}`;
}

export const sameStratum = ({ column, period }: StrataAudit): string =>
  period ? `within the same ${period}` : `among people with the same ${column}`;
