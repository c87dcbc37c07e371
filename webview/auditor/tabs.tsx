import type { VNode } from 'preact';
import { RAW_FIGURES } from '../../src/analyses/audit/controls/words';
import type { AuditResult } from '../../src/analyses/audit/result';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { Settings } from '../../src/options/settings';
import type { Criterion } from '../../src/stats/rates/criteria';
import type { Tab } from '../toolkit';
import { type JobState, problemOf } from '../use-job';
import { ExplainView } from './explain-view';
import { FilingTab, type Standard } from './filing-tab';
import type { BaselineProps } from './limits';
import { PlannerTab } from './planner';
import { RatesTab } from './rates-tab';
import { StrataView } from './strata-view';
import { CompareTab, ScoresTab } from './view-tabs';

interface Props extends BaselineProps {
  roles: AuditRolesResult;
  settings: Settings;
  audit: JobState<AuditResult>;
  criterion: Criterion;
  tab: string;
  standard: Standard;
  onStandard(standard: Standard): void;
  openTab(id: string): void;
}

/** The tabs that have something to work on. One whose own control can mend a refusal stays through it. */
export function auditTabs(props: Props): Tab[] {
  const { roles, settings, audit, criterion, tab, standard, onStandard, openTab } = props;
  const { latest } = audit;
  const result = latest?.basis === 'groups' ? latest : undefined;
  const code = problemOf(audit)?.code;
  const isUncut = code === 'score-without-threshold';
  const hasScores = roles.prediction?.isScore || roles.hasScores || settings.score !== undefined;
  const hasStrata = settings.by !== undefined || (roles.hasOthers && latest?.basis === 'no-decisions');
  const shown = (hasWork: unknown, id: string, title: string, content: VNode | undefined): Tab[] =>
    hasWork ? [{ id, title, content }] : [];
  const isAdjusted = !!result?.overall.controls;
  const raw = isAdjusted && <p class="aside">{RAW_FIGURES}</p>;
  return [
    ...shown(result, 'rates', 'Rates', result && <RatesTab {...{ roles, criterion, result }} job={audit} />),
    ...shown(
      (result && roles.hasOthers) || hasStrata,
      'where',
      'Where and why',
      <>
        {raw}
        <StrataView {...{ roles, audit }} />
        {result && <ExplainView lead={result} />}
      </>,
    ),
    ...shown(
      result && hasScores,
      'scores',
      'Scores',
      <>
        {raw}
        <ScoresTab roles={roles} />
      </>,
    ),
    ...shown(
      result ??
        (isUncut ||
          code === 'no-prediction' ||
          (latest?.basis === 'no-decisions' && settings.amount !== undefined)),
      'compare',
      'Compare',
      <CompareTab
        {...props}
        hasDecisions={!!result}
        onScore={hasScores ? undefined : () => openTab('scores')}
      />,
    ),
    ...shown(
      result ? !result.weighting : isUncut || (tab === 'filing' && !latest),
      'filing',
      'Filing',
      <FilingTab {...{ standard, onStandard }} columns={roles.columns} />,
    ),
    // A plan is for the raw gap.
    ...shown(result && criterion !== 'impact-ratio' && !isAdjusted, 'plan', 'Plan', <PlannerTab />),
  ];
}
