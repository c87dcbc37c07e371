import type { VNode } from 'preact';
import { auditDocument } from '../../src/analyses/audit/describe';
import type { AuditResult } from '../../src/analyses/audit/result';
import { isFiling, STANDARD_NAMES } from '../../src/analyses/audit/standards/describe';
import { filingRecords } from '../../src/analyses/audit/standards/records';
import type { Filing } from '../../src/analyses/audit/standards/result';
import type { Stage } from '../../src/analyses/audit/standards/stages';
import { namesOf } from '../../src/common/words';
import { factChange } from '../../src/options/changes';
import { Blocks } from '../blocks';
import { optionalColumns } from '../column-roles';
import { requestReport } from '../export-report';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { ResultButton } from '../outdatable';
import { useSaved, useSession } from '../state';
import { Checkbox, type Choice, Select, TextField } from '../toolkit';
import { useAudit, useJob } from '../use-job';
import { StageChoice } from './stage-choice';

export type Standard = keyof typeof STANDARD_NAMES;
export const STANDARDS = Object.entries(STANDARD_NAMES) as Choice<Standard>[];

interface Props {
  columns: string[];
  standard: Standard;
  onStandard(standard: Standard): void;
}

/** A rule's tables as they will be filed, under what only the user can fill in. */
export function FilingTab({ columns, standard, onStandard }: Props): VNode {
  const { settings, change } = useSession();
  const [stage, onStage] = useSaved<Stage>('stage', {});
  const isStaged = Object.keys(stage).length > 0;
  const whole = useAudit({ standard });
  const staged = useJob('audit', isStaged ? { views: [], standard, ...stage } : undefined);
  const funnel = (whole.latest?.basis === 'groups' && whole.latest.standard?.funnel) || [];
  const tables = ((whole.latest?.basis === 'groups' && whole.latest.tables) || []).filter(
    (table, _, [first]) =>
      table.columns.length === 1 && columns.includes(table.columns[0]) && table.class === first.class,
  );
  const field = (
    key: 'auditor' | 'auditDate' | 'distributionDate' | 'dataSource' | 'justification',
    label: string,
    size: number,
  ) => (
    <TextField
      label={label}
      size={size}
      value={settings[key] ?? ''}
      onChange={(text) => change({ [key]: text.trim() || null })}
    />
  );
  return (
    <>
      <div class="controls">
        <Select label="Rule" value={standard} choices={STANDARDS} onChange={onStandard} />
        <StageChoice {...{ columns, funnel, stage, onStage }} />
      </div>
      <div class="controls">
        {tables.map(({ columns: [column], rows, reference = null }) => (
          <Select
            key={column}
            label={`Reference for ${column}`}
            value={reference}
            choices={optionalColumns(namesOf(rows), 'none')}
            onChange={(name) => change({ reference: null, ...factChange(column, { reference: name }) })}
          />
        ))}
      </div>
      <div class="controls">
        {field('auditor', 'Auditor', 28)}
        {field('auditDate', 'Date of the audit', 14)}
        {field('distributionDate', 'Date the tool came into use', 14)}
        {field('dataSource', 'Source and explanation of the data', 50)}
      </div>
      <div class="controls">
        <Checkbox
          label="Leave categories under 2% out of the ratios"
          value={settings.excludeSmall ?? false}
          onChange={(excludeSmall) => change({ excludeSmall: excludeSmall || null })}
        />
        {settings.excludeSmall && field('justification', 'Why they are left out', 50)}
      </div>
      <JobView job={isStaged ? staged : whole}>
        {(result) =>
          result.basis !== 'no-decisions' && isFiling(result) && <Summary {...{ result, stage }} />
        }
      </JobView>
    </>
  );
}

function Summary({ result, stage }: { result: AuditResult & Filing; stage: Stage }): VNode {
  const blocks = auditDocument(result);
  const report = {
    blocks: () => blocks,
    name: 'audit' as const,
    options: { standard: result.standard.name, ...stage },
  };
  return (
    <>
      <div class="row">
        <ResultButton primary onClick={() => requestReport(report)}>
          Save the page…
        </ResultButton>
        <ResultButton onClick={() => requestWrite('saveTable', { records: filingRecords(result) })}>
          Save as CSV…
        </ResultButton>
        <ResultButton onClick={() => requestWrite('saveAudit', { result })}>Save as JSON…</ResultButton>
      </div>
      <Blocks of={blocks} />
    </>
  );
}
