import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { describeEstimate } from '../../src/analyses/estimate/describe';
import { isNoisy } from '../../src/options/declaration';
import { toRecords } from '../../src/render/table';
import { bareName, hasPrivatizedHeader } from '../../src/table/names';
import { PrivatizationFields } from '../auditor/privatization';
import { Blocks } from '../blocks';
import { CountSelect, headerName, WeightSelect } from '../column-roles';
import { ExportMenu } from '../export-report';
import { requestWrite } from '../host';
import { JobView, PanelPage } from '../job-view';
import { SetUp, Word } from '../sentence';
import { useSaved, useSession } from '../state';
import type { Choice } from '../toolkit';
import { useJob } from '../use-job';

export function EstimatorPage(): VNode {
  const roles = useJob('auditRoles', {});
  return (
    <PanelPage title="Estimate shares">
      <JobView job={roles}>{({ columns }) => <Shares columns={columns} />}</JobView>
    </PanelPage>
  );
}

function Shares({ columns }: { columns: string[] }): VNode {
  const { settings } = useSession();
  const declared = Object.entries(settings.columns ?? {}).find(([, { privatized = {} }]) =>
    isNoisy(privatized),
  );
  const guess = headerName(columns, declared?.[0]) ?? columns.find(hasPrivatizedHeader) ?? columns.at(-1)!;
  const [asked, setAsked] = useSaved<{ column?: string; by?: string }>('estimate', {});
  const options = { column: asked.column ?? guess, by: asked.by };
  const job = useJob('estimate', options);
  const named = options.by === undefined ? [options.column] : [options.column, options.by];
  const [answers, by] = useJob('auditRoles', { group: named }).latest?.groups ?? [];
  const choices = (title: (name: string) => string): Choice<string>[] =>
    columns.map((name) => [name, title(bareName(name))]);
  const more = (
    <div class="controls">
      {[answers, by].map(
        (group) => group && <PrivatizationFields key={group.name} group={group} columns={columns} />,
      )}
      <CountSelect columns={columns} />
      <WeightSelect columns={columns} />
    </div>
  );
  // Where the noise is not declared, that is the next thing to do. Its fields must outlast the first that is filled in.
  const wasUndeclared = useRef(false);
  wasUndeclared.current ||= answers !== undefined && !isNoisy(answers) && !answers.plain;
  return (
    <>
      <SetUp more={more} needsMore={wasUndeclared.current || job.state.type === 'problem'}>
        What are the true shares of{' '}
        <Word
          label="Answers"
          value={options.column}
          isGuess={asked.column === undefined}
          choices={choices(String)}
          onChange={(column) => setAsked({ ...asked, column })}
        />{' '}
        among{' '}
        <span class="tied">
          <Word<string | undefined>
            label="Among"
            value={asked.by}
            choices={[[undefined, 'everyone'], ...choices((name) => `each ${name}`)]}
            onChange={(chosen) => setAsked({ ...asked, by: chosen })}
          />
          ?
        </span>
      </SetUp>
      <JobView job={job}>
        {(result) => {
          const blocks = describeEstimate(result);
          const table = blocks.find((block) => block.kind === 'table')!;
          return (
            <>
              <Blocks of={blocks} />
              <ExportMenu
                blocks={() => blocks}
                name="estimate"
                options={options}
                items={[
                  ['The shares, as CSV…', () => requestWrite('saveTable', { records: toRecords(table) })],
                ]}
              />
            </>
          );
        }}
      </JobView>
    </>
  );
}
