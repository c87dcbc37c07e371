import type { ComponentChildren, VNode } from 'preact';
import { describeChange } from '../../src/analyses/audit/against/describe';
import { describeAmounts } from '../../src/analyses/audit/amounts/describe';
import { auditDocument } from '../../src/analyses/audit/describe';
import type { AuditResult } from '../../src/analyses/audit/result';
import { describeScores } from '../../src/analyses/audit/scores/describe';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { TextFile } from '../../src/editor/panels/protocol';
import type { AuditView } from '../../src/roles/roles';
import { Blocks } from '../blocks';
import { optionalColumns } from '../column-roles';
import { ExportReport } from '../export-report';
import { ANY_NUMBER, NumberField } from '../fields';
import { JobView } from '../job-view';
import { changeOfFacts, useFacts, useSession } from '../state';
import { Select, type Tab } from '../toolkit';
import { useJob } from '../use-job';
import { CutOffCurve } from './cut-off-curve';

interface Props {
  roles: AuditRolesResult;
  model?: TextFile;
}

export const viewTabs = (props: Props): Tab[] => [
  { id: 'scores', title: 'Scores', content: <ScoresTab {...props} /> },
  { id: 'against', title: 'Two models', content: <AgainstTab {...props} /> },
  amountsTab(props),
];

export const amountsTab = (props: Props): Tab => ({
  id: 'amounts',
  title: 'Amounts',
  content: <AmountsTab {...props} />,
});

function ScoresTab({ roles: { prediction, columns }, model }: Props): VNode {
  const { settings } = useSession();
  const own = prediction?.isScore && !model ? prediction.name : undefined;
  const score = settings.score ?? own;
  return (
    <>
      {(!own || settings.score) && <ColumnChoice role="score" label="Score" columns={columns} />}
      {score === undefined ? (
        <p>Choose the score behind these decisions, to see the gap at every cut-off.</p>
      ) : (
        <ScoresView columns={columns} score={score} isAudited={score === own} model={model} />
      )}
    </>
  );
}

interface ScoresProps {
  columns: string[];
  score: string;
  isAudited: boolean;
  model?: TextFile;
  onCut?(): void;
}

/** Moving the cut-off makes this score the one that is audited. */
export function ScoresView({ columns, score, isAudited, model, onCut }: ScoresProps): VNode {
  const { settings, change } = useSession();
  const cut = (threshold: number): void => {
    if (!model)
      change({
        ...changeOfFacts(settings, columns, score, { threshold }),
        ...(!isAudited && { prediction: score }),
      });
    onCut?.();
  };
  return (
    <View view="score" options={{ score, model }}>
      {({ scores }) =>
        scores && (
          <>
            <CutOffCurve scores={scores} onChange={cut} />
            <Blocks of={describeScores(scores)} />
          </>
        )
      }
    </View>
  );
}

function AgainstTab({ roles: { columns, prediction, isRecord }, model }: Props): VNode {
  const { settings } = useSession();
  const [[facts, change], [own]] = [useFacts(columns, settings.against), useFacts(columns, prediction?.name)];
  return (
    <>
      <ColumnChoice
        role="against"
        label="The other model"
        columns={columns}
        audited={model || isRecord ? undefined : prediction?.name}
      >
        {settings.against !== undefined && (
          <NumberField
            label="Its cut-off, if it is a score"
            value={facts.againstThreshold}
            kind={ANY_NUMBER}
            placeholder={(facts.threshold ?? own.threshold)?.toString()}
            onChange={(againstThreshold) => change({ againstThreshold })}
          />
        )}
      </ColumnChoice>
      {settings.against === undefined ? (
        <p>Choose another model’s decisions about the same people, to see what changes and for whom.</p>
      ) : (
        <View view="against" options={{ model }}>
          {(result) => result.change?.kind === 'against' && <Blocks of={describeChange(result.change)} />}
        </View>
      )}
    </>
  );
}

function AmountsTab({ roles: { columns }, model }: Props): VNode {
  const { settings } = useSession();
  return (
    <>
      <ColumnChoice role="amount" label="Amount" columns={columns}>
        {settings.amount !== undefined && (
          <ColumnChoice role="label" label="True outcome" columns={columns} />
        )}
      </ColumnChoice>
      {settings.amount === undefined ? (
        <p>
          Choose a column of numbers, such as a rate of interest or a salary, to compare the groups’ means.
        </p>
      ) : (
        <View view="amount" options={{ model }}>
          {({ amounts }) => amounts && <Blocks of={describeAmounts(amounts)} />}
        </View>
      )}
    </>
  );
}

interface ChoiceProps {
  role: 'score' | 'against' | 'amount' | 'label';
  label: string;
  columns: string[];
  /** The prediction, which stays the audited one if it is chosen here too, as it is to compare two cut-offs. */
  audited?: string;
  children?: ComponentChildren;
}

function ColumnChoice({ role, label, columns, audited, children }: ChoiceProps): VNode {
  const { settings, change } = useSession();
  return (
    <div class="controls">
      <Select
        label={label}
        value={settings[role] ?? null}
        choices={optionalColumns(columns, 'not chosen')}
        onChange={(column) => change({ [role]: column, ...(column === audited && { prediction: audited }) })}
      />
      {children}
    </div>
  );
}

interface ViewProps {
  view: AuditView;
  options: { score?: string; model?: TextFile };
  children(result: AuditResult): ComponentChildren;
}

function View({ view, options, children }: ViewProps): VNode {
  return (
    <JobView job={useJob('auditView', { ...options, views: [view] })}>
      {(result) => (
        <>
          {children(result)}
          <ExportReport blocks={() => auditDocument(result)} name="audit" options={options} />
        </>
      )}
    </JobView>
  );
}
