import type { VNode } from 'preact';
import { describePlan } from '../../src/analyses/plan/describe';
import type { PlanResult } from '../../src/analyses/plan/plan';
import { type Declaration, type DesignName, designOf } from '../../src/options/declaration';
import { SETTINGS } from '../../src/options/settings';
import { decimal } from '../../src/render/formats';
import type { JobParams } from '../../src/runtime/registry';
import type { Criterion } from '../../src/stats/rates/criteria';
import { DESIGN_CHOICES, DesignFields, outcomeOf } from '../columns/design-fields';
import { CriterionWord, GAP_CRITERIA } from '../criterion-word';
import { ReportView } from '../export-report';
import {
  NumberField,
  type NumberKind,
  PERCENTAGE,
  POINTS,
  POSITIVE_NUMBER,
  SharesField,
  WHOLE_NUMBER,
} from '../fields';
import { JobView } from '../job-view';
import { NumberWord } from '../sentence';
import { PanelPage } from '../set-up';
import { useSaved } from '../state';
import { Select } from '../toolkit';
import { type JobState, useJob } from '../use-job';

type SharesParams = JobParams<'planFromShares'>;

/** The planner's own panel, for before any data is collected. */
export function PlannerPage(): VNode {
  const [goal, setGoal] = useSaved<{ criterion: Criterion; tolerance: number }>('goal', {
    criterion: 'equalized-odds',
    tolerance: SETTINGS.tolerance.default,
  });
  return (
    <PanelPage title="Plan an audit">
      <div class="sentence">
        How many people does it take to show that a model keeps{' '}
        <CriterionWord
          value={goal.criterion}
          allowed={GAP_CRITERIA}
          onChange={(criterion) => setGoal({ ...goal, criterion })}
        />{' '}
        to within{' '}
        <NumberWord
          label="Tolerance"
          value={goal.tolerance}
          kind={POINTS}
          onChange={(tolerance) => setGoal({ ...goal, tolerance: tolerance ?? SETTINGS.tolerance.default })}
        />{' '}
        points?
      </div>
      <FromShares goal={goal} />
    </PanelPage>
  );
}

export function PlannerTab(): VNode {
  const [fromTable, setFromTable] = useSaved('planFromTable', true);
  return (
    <>
      <div class="controls">
        <Select
          label="Assume"
          value={fromTable}
          choices={[
            [true, 'People like these'],
            [false, 'Shares that I give'],
          ]}
          onChange={setFromTable}
        />
      </div>
      {fromTable ? <FromTable /> : <FromShares />}
    </>
  );
}

function FromTable(): VNode {
  const [params, setParams] = useSaved<SharesParams>('plan', {});
  return <Plan job={useJob('plan', params)} params={params} onChange={setParams} />;
}

function FromShares({ goal }: { goal?: SharesParams }): VNode {
  const [params, setParams] = useSaved<Required<Pick<SharesParams, 'baseRates' | 'rates'>> & SharesParams>(
    'assumed',
    {
      atEpsilon: 1,
      shares: { women: 0.5, men: 0.5 },
      baseRates: [0.5],
      rates: [0.5, 0.5],
    },
  );
  const [draft, setDraft] = useSaved<Declaration>('design', {});
  const [design, answers] = [designOf(draft), Object.keys(params.shares ?? {})];
  // An ε to plan for would take the design's place.
  const designed = design && outcomeOf(draft, answers).isSound && { ...draft, atEpsilon: undefined };
  const job = useJob('planFromShares', { ...params, ...goal, ...designed });
  const rate = (label: string, key: 'baseRates' | 'rates', at: number): VNode => (
    <NumberField
      label={label}
      value={params[key][at]}
      kind={PERCENTAGE}
      onChange={(value) => setParams({ ...params, [key]: params[key].with(at, value ?? 0.5) })}
    />
  );
  return (
    <>
      <div class="controls">
        <SharesField
          label="Shares of the groups"
          value={params.shares}
          onChange={(shares) => setParams({ ...params, shares: shares ?? undefined })}
        />
        <Select<DesignName | null>
          label="People’s answers about their group will be"
          value={design ?? null}
          choices={[[null, 'randomized, at an ε'], ...DESIGN_CHOICES]}
          onChange={(chosen) =>
            setDraft(chosen === 'matrix' ? { matrix: [] } : { design: chosen ?? undefined })
          }
        />
        {design && <DesignFields {...{ design, draft, answers }} onChange={setDraft} />}
      </div>
      <details>
        <summary>What the model is assumed to do</summary>
        <div class="controls">
          {rate('People with the outcome (%)', 'baseRates', 0)}
          {rate('False positive rate (%)', 'rates', 0)}
          {rate('True positive rate (%)', 'rates', 1)}
        </div>
      </details>
      <Plan job={job} params={params} designed={designed || undefined} onChange={setParams} />
    </>
  );
}

function Plan<Params extends SharesParams>({
  job,
  params,
  designed,
  onChange,
}: {
  job: JobState<PlanResult>;
  params: Params;
  designed?: SharesParams;
  onChange(params: Params): void;
}): VNode {
  const field = (
    label: string,
    key: 'atEpsilon' | 'rows',
    kind: NumberKind,
    current?: number | null,
  ): VNode => (
    <NumberField
      label={label}
      value={params[key]}
      kind={kind}
      placeholder={current ? decimal(current) : ''}
      onChange={(value) => onChange({ ...params, [key]: value ?? undefined })}
    />
  );
  return (
    <>
      <div class="controls">
        {!designed && field('Plan for ε', 'atEpsilon', POSITIVE_NUMBER, job.latest?.epsilon)}
        {field('People at hand', 'rows', WHOLE_NUMBER, job.latest?.rows)}
      </div>
      <JobView job={job}>
        {(result) => (
          <ReportView
            blocks={() => describePlan(result)}
            name="plan"
            readsNoTable={!result.groupColumns}
            options={{ ...params, ...designed, criterion: result.criterion, tolerance: result.tolerance }}
          />
        )}
      </JobView>
    </>
  );
}
