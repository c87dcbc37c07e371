import type { CriterionAudit, PairOfGroups } from '../../stats/rates/results';
import type { GroupAudit } from './reading';
import { chosenAudit, leadsWithInterval } from './wording';

export const isAmongMany = ({ groups }: GroupAudit): boolean =>
  groups.filter(({ compared }) => compared).length > 2;

/** The widest of many noisy differences is too wide, so among many groups only a sure one is named. */
export function namedPair(result: GroupAudit): CriterionAudit['clearest'] {
  const { clearest, widest, gap } = chosenAudit(result);
  if (isAmongMany(result) || leadsWithInterval(result)) return gap.low > 0 ? clearest : null;
  return widest && { ...widest, ...gap };
}

export function picturedPair(result: GroupAudit): PairOfGroups | null {
  return namedPair(result) ?? chosenAudit(result).clearest ?? chosenAudit(result).widest;
}
