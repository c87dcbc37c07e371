import {
  type Message,
  quotedColumn,
  quotedValue,
  quotedValues,
  resting,
  say,
  type Subject,
} from '../../../common/message';
import { points } from '../../../render/formats';
import type { Interval, PairOfGroups } from '../../../stats/rates/results';
import { signedVerdict } from '../../../stats/strata/gaps';
import { caveatIf } from '../caveats';
import { rawStrataCaveats } from '../controls/strata';
import { adjustedOf } from '../reading';
import type { Caveat, GroupAudit } from '../result';
import { groupOf } from '../subjects';
import { pointRange } from '../wording';
import type { AdjustedPair, StrataAudit } from './result';

/** A smaller shift is no story, however many rows make it sure. */
const NOTABLE = 0.01;

export function disagrees({
  pooled: { estimate: pooled },
  adjusted: { low, high, estimate },
}: AdjustedPair): boolean {
  if (pooled === null || estimate === null) return false;
  return (pooled < low || pooled > high) && Math.abs(pooled - estimate) >= NOTABLE;
}

/** The gap stays that of everyone together, but the verdict must not hide one that the strata show. */
export function strataCaveats(reading: GroupAudit, strata: StrataAudit): Caveat[] {
  const { column, exceeding, otherPairs } = strata;
  const hidden =
    reading.verdict === 'within'
      ? [strata, ...otherPairs].find(
          ({ adjusted }) => signedVerdict(adjusted, reading.tolerance) === 'exceeds',
        )
      : undefined;
  if (adjustedOf(reading))
    return reading.verdict === 'exceeds'
      ? []
      : rawStrataCaveats(column, exceeding, !!hidden && sameStratum(strata));
  const failure =
    reading.criterion === 'impact-ratio'
      ? `The impact ratio is clearly under ${reading.ratio.floor}`
      : 'The gap clearly exceeds the tolerance';
  const pair = hidden ?? strata;
  const shift = say`${favouring(reading, pair, pair.pooled)} overall become ${favouring(reading, pair, pair.adjusted, true)} ${sameStratum(strata)}`;
  const shown = resting(behindGap(reading, strata, pair), say`: ${shift}`, '');
  return [
    ...caveatIf(hidden, 'gap-within-strata', 'unsettled', say`The strata hide a gap${shown}.`),
    ...caveatIf(
      !hidden && disagrees(strata),
      'strata-disagree',
      'none',
      say`The pooled and adjusted gaps disagree${shown}.`,
    ),
    ...caveatIf(
      reading.verdict !== 'exceeds' && exceeding.length > 0,
      'gap-in-stratum',
      'exceeds',
      say`${failure} where ${quotedColumn(column)} is ${quotedValues(exceeding, 4)}.`,
    ),
  ];
}

export const bothOf = (reading: GroupAudit, { higher, lower, condition }: PairOfGroups): Subject[] =>
  [higher, lower].map((group) => groupOf(reading, group, condition));

/** Those whom a pair's adjusted gap tells of. */
export function behindGap(reading: GroupAudit, strata: StrataAudit, pair: AdjustedPair = strata): Subject[] {
  return [...bothOf(reading, pair), strata.fewest, pair.fewest ?? 0];
}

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
