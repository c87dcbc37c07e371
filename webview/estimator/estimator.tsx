import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { describeEstimate } from '../../src/analyses/estimate/describe';
import { isNoisy } from '../../src/options/declaration';
import { toRecords } from '../../src/render/table';
import { bareName, hasPrivatizedHeader } from '../../src/table/names';
import { Blocks } from '../blocks';
import { PrivatizationFields } from '../columns/privatization';
import { headerName } from '../columns/role-change';
import { ExportMenu } from '../export-report';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { Tied, Word } from '../sentence';
import { PanelPage, SetUp } from '../set-up';
import { useSaved, useSession } from '../state';
import type { Choice } from '../toolkit';
import { problemOf, useJob } from '../use-job';

export function EstimatorPage(): VNode {
  const roles = useJob('auditRoles', {});
  return (
    <PanelPage title="Estimate shares">
      {problemOf(roles) && <SetUp problem={problemOf(roles)} />}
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
  const answers = useJob('columnValues', { column: options.column }).latest?.group;
  const choices = (title: (name: string) => string): Choice<string>[] =>
    columns.map((name) => [name, title(bareName(name))]);
  // Where the noise is not declared, that is the next thing to do. Its fields must outlast the first that is filled in.
  const wasUndeclared = useRef(false);
  wasUndeclared.current ||= answers !== undefined && !isNoisy(answers) && !answers.plain;
  return (
    <>
      <SetUp problem={wasUndeclared.current ? undefined : problemOf(job)}>
        What are the true shares of{' '}
        <Word
          label="Answers"
          value={options.column}
          isGuess={asked.column === undefined}
          choices={choices(String)}
          onChange={(column) => setAsked({ ...asked, column })}
        />{' '}
        among{' '}
        <Tied
          word={
            <Word<string | undefined>
              label="Among"
              value={asked.by}
              choices={[[undefined, 'everyone'], ...choices((name) => `each ${name}`)]}
              onChange={(chosen) => setAsked({ ...asked, by: chosen })}
            />
          }
          mark="?"
        />
      </SetUp>
      {wasUndeclared.current && answers && (
        <div class="controls">
          <PrivatizationFields key={answers.name} group={answers} columns={columns} />
        </div>
      )}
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
