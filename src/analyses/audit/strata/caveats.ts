import { quotedColumn, quotedValues, say } from '../../../common/message';
import { signedVerdict } from '../../../stats/strata/gaps';
import { caveatIf } from '../caveats';
import type { Caveat, GroupAudit } from '../reading';
import type { AdjustedPair, StrataAudit } from './compare';
import { favouring, sameStratum } from './wording';

/** A smaller shift is no story, however many rows make it sure. */
const NOTABLE = 0.01;

export function disagrees({
  pooled: { estimate: pooled },
  adjusted: { low, high, estimate },
}: AdjustedPair): boolean {
  if (pooled === null || estimate === null) return false;
  return (pooled < low || pooled > high) && Math.abs(pooled - estimate) >= NOTABLE;
}

/** The verdict stays that of everyone together, but a pass must not hide a gap that the strata show. */
export function strataCaveats(reading: GroupAudit, strata: StrataAudit): Caveat[] {
  const { column, exceeding, otherPairs } = strata;
  const hidden =
    reading.verdict === 'within'
      ? [strata, ...otherPairs].find(
          ({ adjusted }) => signedVerdict(adjusted, reading.tolerance) === 'exceeds',
        )
      : undefined;
  const pair = hidden ?? strata;
  const shift = say`${favouring(reading, pair, pair.pooled)} overall become ${favouring(reading, pair, pair.adjusted, true)} ${sameStratum(strata)}`;
  return [
    ...caveatIf(hidden, 'gap-within-strata', 'unsettled', say`The strata hide a gap: ${shift}.`),
    ...caveatIf(
      !hidden && disagrees(strata),
      'strata-disagree',
      'none',
      say`The pooled and adjusted gaps disagree: ${shift}.`,
    ),
    ...caveatIf(
      !hidden && reading.verdict === 'within' && exceeding.length > 0,
      'gap-in-stratum',
      'unsettled',
      say`The gap clearly exceeds the tolerance where ${quotedColumn(column)} is ${quotedValues(exceeding, 4)}.`,
    ),
  ];
}
