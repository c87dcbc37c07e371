import type { VNode } from 'preact';
import type { AuditResult } from '../../src/analyses/audit/result';
import { describeStrata, stratifiedReading } from '../../src/analyses/audit/strata/describe';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { namesOf } from '../../src/common/words';
import { type Period, PERIODS } from '../../src/table/reading';
import { Blocks } from '../blocks';
import { optionalColumns, shownName } from '../column-roles';
import { Outdatable } from '../outdatable';
import { useFacts, useSession } from '../state';
import { Checkbox, Select } from '../toolkit';
import type { JobState } from '../use-job';

export function StrataView({
  roles,
  audit,
}: {
  roles: AuditRolesResult;
  audit: JobState<AuditResult>;
}): VNode {
  const { columns, groups, otherGroups, prediction, label, amount } = roles;
  const { settings, change } = useSession();
  const [facts, changeFacts] = useFacts(columns, settings.by);
  const result = audit.latest?.basis === 'groups' ? audit.latest : undefined;
  const reading = result && stratifiedReading(result);
  const period = reading?.strata?.period;
  const isCut = period || reading?.notices.some(({ code }) => code === 'strata-binned');
  // Where each of several columns is audited, one of them can be the strata of the others.
  const taken = [prediction?.name, label?.name, amount, ...(otherGroups.length > 0 ? [] : namesOf(groups))];
  const by = shownName(columns, settings.by);
  return (
    <>
      <div class="controls">
        <Select
          label="Compare within each"
          value={by}
          choices={optionalColumns(
            columns.filter((name) => name === by || !taken.includes(name)),
            'no column',
          )}
          onChange={(chosen) => change({ by: chosen })}
        />
        {period && (
          <Select<Period>
            label="Period"
            value={period}
            choices={PERIODS.map((name) => [name, name])}
            onChange={(chosen) => changeFacts({ period: chosen })}
          />
        )}
        {settings.by !== undefined && (isCut || facts.eachValue || !result) && (
          <Checkbox
            label="Each value is a stratum"
            value={facts.eachValue ?? false}
            onChange={(eachValue) => changeFacts({ eachValue: eachValue || null })}
          />
        )}
        {settings.by === undefined && <span class="aside">Such as each job opening, or each month.</span>}
      </div>
      <Outdatable job={audit}>
        <Blocks of={result ? describeStrata(result) : []} />
      </Outdatable>
    </>
  );
}
