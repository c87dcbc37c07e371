import type { VNode } from 'preact';
import { auditDocument } from '../../src/analyses/audit/describe';
import { describeAnswer, describeReading } from '../../src/analyses/audit/describe-answer';
import type { AuditResult } from '../../src/analyses/audit/result';
import type { TextFile } from '../../src/editor/panels/protocol';
import { Blocks } from '../blocks';
import { ExportReport } from '../export-report';
import { JobView } from '../job-view';
import { useRolesUnderModel } from '../model/use-model';
import { isAsking, Offers } from '../question';
import { PanelPage, SetUp } from '../set-up';
import { AskedContext, SaidContext, useSaved, useSession, useTab } from '../state';
import { Tabs } from '../toolkit';
import { problemOf, useAudit } from '../use-job';
import { AmountAnswer } from './amount-answer';
import { AuditSentence } from './audit-sentence';
import type { Standard } from './filing-tab';
import { Allowance, BaselineQuestion, PairedQuestion, usePairedLimit } from './limits';
import { NextSteps, NoticeAnswers } from './next-steps';
import { questionFor, SharesQuestion } from './questions';
import { CriterionChoice } from './rates-tab';
import { auditTabs } from './tabs';

export function AuditorPage(): VNode {
  const [baseline, onBaseline] = useSaved<TextFile | undefined>('baseline', undefined);
  const [standard, onStandard] = useSaved<Standard>('standard', 'll144');
  const { settings } = useSession();
  const [tab, openTab] = useTab('rates');
  const roles = useRolesUnderModel(['amount']);
  const [maxIncrease] = usePairedLimit();
  const options = { baseline, maxIncrease };
  const audit = useAudit(options);
  const { latest } = audit;
  const problem = problemOf(audit);
  const criterion =
    (latest?.basis === 'no-decisions' ? undefined : latest?.overall.criterion) ??
    settings.criterion ??
    (roles?.label && roles.groups.length > 0 && !settings.controls?.length
      ? 'equalized-odds'
      : 'demographic-parity');
  const tabs = roles
    ? auditTabs({
        roles,
        settings,
        audit,
        criterion,
        ...options,
        tab,
        standard,
        onStandard,
        onBaseline,
        openTab,
      })
    : [];
  const openFiling = (chosen: Standard): void => {
    onStandard(chosen);
    openTab('filing');
  };
  // With no Rates tab, a criterion that was chosen must still be within reach.
  const showsCriterion = latest ? latest.basis === 'shares' : !!problem && settings.criterion !== undefined;

  const limit = <Allowance {...{ criterion, baseline }} />;

  const answer = (result: AuditResult): VNode => {
    // A filing asks which value is good, where that is open.
    const offers = result.questions.filter(
      ({ about, isOffer }) => !(isOffer && about === 'favourable' && tab === 'filing'),
    );
    if (result.basis === 'no-decisions' && result.amounts)
      return <AmountAnswer result={result} amounts={result.amounts} />;
    if (result.basis !== 'groups')
      return (
        <>
          <Blocks of={auditDocument(result)} limit={limit} />
          <ExportReport blocks={() => auditDocument(result)} name="audit" options={options} />
          {result.basis === 'no-decisions' && <Offers among={offers} />}
        </>
      );
    return (
      <>
        {/* The offers below name what was not audited. */}
        <Blocks of={describeAnswer({ ...result, offered: [] })} limit={limit} />
        <NextSteps
          {...{ result, roles, options, tab, openTab, openFiling }}
          tabs={tabs.map(({ id }) => id)}
        />
        <Offers among={offers} />
        <Blocks of={describeReading(result)} />
        <NoticeAnswers result={result} />
      </>
    );
  };
  return (
    <PanelPage title="Group fairness">
      <SetUp problem={problem?.code === 'undeclared-epsilon' ? undefined : problem}>
        {roles && (
          <>
            <AuditSentence {...{ roles, criterion }} />{' '}
            {baseline && <BaselineQuestion {...{ baseline, onBaseline }} />} <PairedQuestion />
            {showsCriterion && <CriterionChoice {...{ roles, criterion }} />}
          </>
        )}
      </SetUp>
      {latest?.basis === 'shares' && <SharesQuestion />}
      <JobView
        job={audit}
        ask={(refusal) => roles && questionFor(refusal, roles, () => openTab('scores', false))}
      >
        {answer}
      </JobView>
      <AskedContext.Provider value={isAsking(latest?.questions) || !!problem?.question}>
        {/* A filing is shown whole, as it will be saved. */}
        <SaidContext.Provider value={latest && tab !== 'filing' ? latest.notices : []}>
          {tabs.length > 0 && (
            <Tabs label="Results" value={tab} onChange={(id) => openTab(id, false)} tabs={tabs} />
          )}
        </SaidContext.Provider>
      </AskedContext.Provider>
    </PanelPage>
  );
}
