import type { CellValue } from '../../../common/message';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { AuditVerdict, Interval, PairOfGroups, RelativeRate } from '../../../stats/rates/results';
import type { Period } from '../../../table/reading';

export interface StratumGap {
  name: CellValue;
  /** For a period: its first day. */
  start?: string;
  rows: number;
  /** The fewest people whom the gap tells of: those of the smaller group, or those whom it would give away by subtraction. */
  fewest: number;
  gap: Interval;
  verdict: AuditVerdict;
  /** Under the impact ratio: the lower group's rate over the higher's, and how that stands against the floor either way round. */
  ratio?: RelativeRate & { verdict: AuditVerdict };
}

/** One group's rate minus another's, over everyone and within strata. */
export interface AdjustedPair extends PairOfGroups, MayTellOfFew {
  pooled: Interval;
  adjusted: Interval;
  /** Of the test that the adjusted gap is 0. Null where no stratum has both outcomes. */
  p: number | null;
}

/** A stratum's surest comparison, whose interval allows for all that were made. It need not be the pair that leads overall. */
export interface StratumExcess extends PairOfGroups, MayTellOfFew {
  name: CellValue;
  gap: Interval;
  /** Under the impact ratio. */
  ratio?: RelativeRate;
}

/** Every gap here is signed: the group that is higher overall, minus the lower. */
export interface StrataAudit extends AdjustedPair {
  column: string;
  period: Period | null;
  each: StratumGap[];
  /** The same for the adjusted gap. It is 0 where no stratum is hidden. */
  fewest: number;
  /** The strata that do not hold both groups. */
  leftOut: { strata: number; rows: number };
  /** The strata in which any gap clearly exceeds the tolerance, or any impact ratio is clearly under the floor. */
  exceeding: string[];
  excesses: StratumExcess[];
  /** The higher group against each other one, under each of the criterion's conditions. */
  otherPairs: AdjustedPair[];
}
