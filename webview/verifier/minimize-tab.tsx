import type { VNode } from 'preact';
import { describeMinimize } from '../../src/analyses/minimize/describe';
import { SETTINGS, type Settings } from '../../src/options/settings';
import { Blocks } from '../blocks';
import { GroupSelect } from '../column-roles';
import { headerName } from '../columns/role-change';
import { ExportReport } from '../export-report';
import { NumberField, POINTS } from '../fields';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { useSession } from '../state';
import { Button, Checkbox, Select } from '../toolkit';
import { useJob } from '../use-job';
import { SearchLonger, useLimits } from './search-longer';

export function MinimizeTab({ columns }: { columns: string[] }): VNode {
  const { settings, change } = useSession();
  const [limits, raise] = useLimits();
  const job = useJob('minimize', limits);
  const result = job.state.type === 'result' ? job.state.result : undefined;
  const kept = settings.keep?.flatMap((name) => headerName(columns, name) ?? []) ?? [];
  const keep = (name: string, wanted: boolean): void =>
    change({ keep: wanted ? [...kept, name] : kept.filter((other) => other !== name) });
  return (
    <>
      <div class="controls">
        <NumberField
          label="Accuracy to give up (points)"
          value={settings.maxLoss ?? SETTINGS.maxLoss.default}
          kind={POINTS}
          onChange={(maxLoss) => change({ maxLoss })}
        />
        <Select<Settings['metric'] | null>
          label="Judge by"
          value={settings.metric ?? null}
          choices={[
            [null, 'Accuracy, or AUC for a rare label'],
            ['accuracy', 'Accuracy'],
            ['auc', 'AUC'],
          ]}
          onChange={(metric) => change({ metric })}
        />
        <GroupSelect columns={columns} />
        <Button
          primary
          disabled={!result || result.ranOut}
          onClick={() => result && requestWrite('writeMinimized', { columns: result.recommendation.columns })}
        >
          Write minimized CSV…
        </Button>
        {result && (
          <ExportReport
            blocks={() => describeMinimize(result)}
            name="minimize"
            options={limits}
            seed={result.seed}
          />
        )}
        {result && <SearchLonger after={result} onClick={raise} />}
        <details>
          <summary>Must keep: {kept.length}</summary>
          <fieldset>
            <legend>Columns that must be kept</legend>
            {(job.latest?.recommendation.columns.map(({ name }) => name) ?? kept).map((name) => (
              <Checkbox
                key={name}
                label={`Keep ${name}`}
                value={kept.includes(name)}
                onChange={(wanted) => keep(name, wanted)}
              />
            ))}
          </fieldset>
        </details>
      </div>
      <JobView job={job}>{(shown) => <Blocks of={describeMinimize(shown)} />}</JobView>
    </>
  );
}
