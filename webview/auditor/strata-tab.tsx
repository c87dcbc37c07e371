import type { VNode } from 'preact';
import type { AuditResult } from '../../src/analyses/audit/result';
import { describeStrata, stratifiedReading } from '../../src/analyses/audit/strata/describe';
import { type Period, PERIODS } from '../../src/table/reading';
import { Blocks } from '../blocks';
import { optionalColumns } from '../column-roles';
import { Outdatable } from '../outdatable';
import { useFacts, useSession } from '../state';
import { Checkbox, Select } from '../toolkit';
import type { JobState } from '../use-job';

export function StrataTab({ columns, audit }: { columns: string[]; audit: JobState<AuditResult> }): VNode {
  const { settings, change } = useSession();
  const [facts, changeFacts] = useFacts(columns, settings.by);
  const result = audit.latest?.basis === 'groups' ? audit.latest : undefined;
  const reading = result && stratifiedReading(result);
  const period = reading?.strata?.period;
  const isCut = period || reading?.notices.some(({ code }) => code === 'strata-binned');
  return (
    <>
      <div class="controls">
        <Select
          label="Compare within each"
          value={settings.by ?? null}
          choices={optionalColumns(columns, 'choose a column…')}
          onChange={(by) => change({ by })}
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
      </div>
      {settings.by === undefined && (
        <p class="aside">
          A gap can come from who applied where. Choose a column, such as the job opening, to compare like
          with like, or a date to follow the gap over time.
        </p>
      )}
      <Outdatable job={audit}>
        <Blocks of={result ? describeStrata(result) : []} />
      </Outdatable>
    </>
  );
}
