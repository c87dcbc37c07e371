import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeChange } from '../../src/analyses/audit/against/describe';
import { describeAmounts } from '../../src/analyses/audit/amounts/describe';
import { auditDocument } from '../../src/analyses/audit/describe';
import type { AuditResult } from '../../src/analyses/audit/result';
import { describeScores } from '../../src/analyses/audit/scores/describe';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { namesOf } from '../../src/common/words';
import type { AuditView } from '../../src/roles/roles';
import { Blocks } from '../blocks';
import { optionalColumns, shownName } from '../column-roles';
import { ExportReport } from '../export-report';
import { ANY_NUMBER, NumberField, POINTS } from '../fields';
import { pickAudit } from '../host';
import { JobView } from '../job-view';
import { changeOfFacts, useFacts, useSaved, useSession } from '../state';
import { Button, Select } from '../toolkit';
import { useJob } from '../use-job';
import { CutOffCurve } from './cut-off-curve';
import { type BaselineProps, usePairedLimit } from './limits';

interface Props {
  roles: AuditRolesResult;
}

export function ScoresTab({ roles }: Props): VNode {
  const { prediction, columns } = roles;
  const { settings } = useSession();
  const own = prediction?.isScore ? prediction.name : undefined;
  const score = shownName(columns, settings.score) ?? own;
  return (
    <>
      {(!own || settings.score) && (
        <div class="controls">
          <ColumnChoice role="score" label="Score" roles={roles} />
        </div>
      )}
      {score === undefined ? (
        <p>Choose the score behind these decisions, to see the gap at every cut-off.</p>
      ) : (
        <ScoresView key={score} columns={columns} score={score} isAudited={score === own} />
      )}
    </>
  );
}

interface ScoresProps {
  columns: string[];
  score: string;
  isAudited: boolean;
  onCut?(): void;
}

/** Moving the cut-off of a score that is not audited only tries it, until the user asks to audit that one. */
export function ScoresView({ columns, score, isAudited, onCut }: ScoresProps): VNode {
  const { settings, change } = useSession();
  const [tried, setTried] = useState<number>();
  const cut = (threshold: number): void => {
    change({
      ...changeOfFacts(settings, columns, score, { threshold }),
      ...(!isAudited && { prediction: score }),
    });
    onCut?.();
  };
  return (
    <View view="score" options={{ score }}>
      {({ scores }) =>
        scores && (
          <>
            <CutOffCurve scores={scores} onChange={isAudited ? cut : setTried} />
            {!isAudited && settings.model === undefined && tried !== undefined && (
              <div class="row">
                <Button onClick={() => cut(tried)}>
                  Audit {score} at {tried} instead
                </Button>
              </div>
            )}
            <Blocks of={describeScores(scores)} />
          </>
        )
      }
    </View>
  );
}

interface CompareProps extends Props, BaselineProps {
  hasDecisions: boolean;
  /** Where there is no Scores tab until a score is chosen. */
  onScore?(): void;
}

/** The same people under another model, the same audit at an earlier time, and the groups by an amount. */
export function CompareTab({ hasDecisions, baseline, onBaseline, onScore, ...props }: CompareProps): VNode {
  return (
    <>
      {hasDecisions && <AgainstView {...props} baseline={baseline} />}
      {hasDecisions && !baseline && (
        <>
          <h2>An earlier audit</h2>
          <div class="row">
            <Button onClick={() => pickAudit(onBaseline)}>Has the gap grown? Choose the audit…</Button>
          </div>
        </>
      )}
      <AmountsView {...props} />
      {hasDecisions && onScore && (
        <>
          <h2>The score behind the decisions</h2>
          <div class="controls">
            <ColumnChoice role="score" label="Score" roles={props.roles} onChosen={onScore} />
          </div>
        </>
      )}
    </>
  );
}

function AgainstView({ roles, baseline }: Props & Pick<BaselineProps, 'baseline'>): VNode {
  const { columns, prediction, isRecord } = roles;
  const { settings, change: changeSettings } = useSession();
  const [maxIncrease, setGate] = usePairedLimit();
  const [[facts, change], [own]] = [useFacts(columns, settings.against), useFacts(columns, prediction?.name)];
  return (
    <>
      <h2>Another model’s decisions about the same people</h2>
      <div class="controls">
        <ColumnChoice
          role="against"
          label="The other model"
          roles={roles}
          audited={isRecord ? undefined : prediction?.name}
        />
        {settings.against !== undefined && (
          <NumberField
            label="Its cut-off, if it is a score"
            value={facts.againstThreshold}
            kind={ANY_NUMBER}
            placeholder={(facts.threshold ?? own.threshold)?.toString()}
            onChange={(againstThreshold) => change({ againstThreshold })}
          />
        )}
        {settings.against !== undefined && !baseline && (
          <NumberField
            label="The gap may grow by, in points"
            value={maxIncrease}
            kind={POINTS}
            placeholder="no limit"
            onChange={(typed) => {
              if (typed !== null) changeSettings({ maxIncrease: typed });
              setGate(typed !== null);
            }}
          />
        )}
      </div>
      {settings.against !== undefined && !!settings.controls?.length && (
        <p class="aside">The two models are compared with no controls.</p>
      )}
      {settings.against !== undefined && (
        <View view="against" options={{ maxIncrease }}>
          {(result) => result.change?.kind === 'against' && <Blocks of={describeChange(result.change)} />}
        </View>
      )}
    </>
  );
}

function AmountsView({ roles }: Props): VNode {
  const { columns, prediction } = roles;
  const { settings, change } = useSession();
  // Beside decisions the label is theirs, and what the amount should have been must not take its place.
  const isBeside = roles.amount === undefined;
  const [own, setOwn] = useSaved<string | null>('trueAmount', null);
  const label = isBeside && own !== null && columns.includes(own) ? own : undefined;
  return (
    <>
      <h2>An amount, such as pay or a rate of interest</h2>
      <div class="controls">
        {isBeside && <ColumnChoice role="amount" label="Amount" roles={roles} audited={prediction?.name} />}
        {settings.amount !== undefined && (
          <Select
            label="What it should have been"
            value={isBeside ? (label ?? null) : shownName(columns, settings.label)}
            choices={optionalColumns(columns, 'not chosen')}
            onChange={(chosen) => (isBeside ? setOwn(chosen) : change({ label: chosen }))}
          />
        )}
      </div>
      {settings.amount !== undefined && isBeside && (
        <View view="amount" options={{ label }}>
          {({ amounts }) => amounts && <Blocks of={describeAmounts(amounts)} />}
        </View>
      )}
    </>
  );
}

interface ChoiceProps {
  role: AuditView;
  label: string;
  roles: AuditRolesResult;
  /** The prediction, which stays the audited one beside an amount, or if it is chosen here too, as it is to compare two cut-offs. */
  audited?: string;
  onChosen?(): void;
}

/** It offers no column that the audit's own question would lose by it. */
function ColumnChoice({ role, label, roles, audited, onChosen }: ChoiceProps): VNode {
  const { settings, change } = useSession();
  const { columns, groups, otherGroups, isRecord, prediction } = roles;
  const value = shownName(columns, settings[role]);
  const taken = [...namesOf(groups), ...otherGroups, roles.label?.name, isRecord && prediction?.name];
  const choose = (column: string | null): void => {
    const isKept = role === 'amount' ? column !== null && settings.model === undefined : column === audited;
    change({ [role]: column, ...(isKept && { prediction: audited }) });
    onChosen?.();
  };
  return (
    <Select
      label={label}
      value={value}
      choices={optionalColumns(
        columns.filter((name) => name === value || !taken.includes(name)),
        'not chosen',
      )}
      onChange={choose}
    />
  );
}

interface ViewProps {
  view: AuditView;
  options: { score?: string; label?: string; maxIncrease?: number };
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
