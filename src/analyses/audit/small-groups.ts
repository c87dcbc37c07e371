import { CROWD } from '../../cohort/people/people';
import type { GroupAudit } from './reading';

/** The groups whose rates would tell of individuals. Noise already protects those that were privatized. */
export function smallGroups({ groups, groupColumns }: GroupAudit): number[] {
  if (groupColumns.some(({ epsilon }) => epsilon !== null)) return [];
  return [...groups.keys()].filter((group) => groups[group].size < CROWD);
}
