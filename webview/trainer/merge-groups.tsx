import type { VNode } from 'preact';
import { lookUpGroup } from '../../src/cohort/groups/crossing';
import { readingOf, recodeChange } from '../columns/recode-change';
import { useFacts } from '../state';
import { Button } from '../toolkit';
import { useJob } from '../use-job';

/** It names none of them, since a report may not. */
const MERGED = 'Smaller groups';

/** Merges values as the Columns view does, where they can be parted again. */
export function MergeGroups({ column, groups }: { column: string; groups: string[] }): VNode | null {
  const columns = useJob('auditRoles', {}).latest?.columns ?? [column];
  const written = useJob('columnValues', { column }).latest?.written;
  const [facts, change] = useFacts(columns, column);
  if (!written) return null;
  const small = written.filter((value) => lookUpGroup(groups, readingOf(facts, value)) >= 0);
  return (
    <Button primary onClick={() => change(recodeChange(facts, written, small, MERGED))}>
      Merge the {groups.length} smallest groups
    </Button>
  );
}
