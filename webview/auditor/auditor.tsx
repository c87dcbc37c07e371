import type { VNode } from 'preact';
import { auditDocument } from '../../src/analyses/audit/describe';
import { describeAnswer, describeReading } from '../../src/analyses/audit/describe-answer';
import { describeClasses } from '../../src/analyses/audit/describe-classes';
import { describeAuditEvidence } from '../../src/analyses/audit/describe-evidence';
import { ownVerdict } from '../../src/analyses/audit/reading';
import type { DecisionAudit } from '../../src/analyses/audit/result';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { editorText } from '../../src/common/message';
import { namesOf } from '../../src/common/words';
import type { TextFile } from '../../src/editor/panels/protocol';
import { toRecords } from '../../src/render/table';
import { LIMITS } from '../../src/table/limits';
import { bareName } from '../../src/table/names';
import { Blocks } from '../blocks';
import { useGroupChoices } from '../columns/grouping';
import { ExportMenu, type MenuItem, ReportView } from '../export-report';
import { requestWrite, send } from '../host';
import { Answers, JobView, PanelPage } from '../job-view';
import { Outdatable } from '../outdatable';
import { isAsking, Offers } from '../question';
import { SetUp } from '../set-up';
import { AskedContext, useSaved, useSession, useTab } from '../state';
import { Button, type Tab, Tabs } from '../toolkit';
import { type JobState, problemOf, useAudit, useJob } from '../use-job';
import { ExplainTab } from './explain-tab';
import { FilingTab, type Standard, STANDARDS } from './filing-tab';
import { PlannerTab } from './planner';
import { questionFor, SharesQuestion } from './questions';
import { AuditSentence } from './set-up';
import { StrataTab } from './strata-tab';
import { amountsTab, viewTabs } from './view-tabs';

export function AuditorPage(): VNode {
  const [model, setModel] = useSaved<TextFile | undefined>('model', undefined);
  const [baseline, setBaseline] = useSaved<TextFile | undefined>('baseline', undefined);
  const [standard, setStandard] = useSaved<Standard>('standard', 'll144');
  const { settings } = useSession();
  const [tab, openTab] = useTab('details');
  const roles = useJob('auditRoles', {}).latest;
  const audit = useAudit({ model, baseline });
  const result = audit.latest?.basis === 'no-decisions' ? undefined : audit.latest;
  const problem = problemOf(audit);
  const tabs: Tab[] = [
    {
      id: 'details',
      title: 'Details',
      content: result && <Details result={result} job={audit} />,
    },
    { id: 'explain', title: 'Where', content: <ExplainTab model={model} /> },
    ...(roles ? viewTabs({ roles, model }) : []),
    { id: 'strata', title: 'Strata', content: <StrataTab columns={roles?.columns ?? []} audit={audit} /> },
    {
      id: 'filing',
      title: 'Adverse impact',
      content: <FilingTab {...{ standard, model }} onStandard={setStandard} />,
    },
    { id: 'planner', title: 'Planner', content: <PlannerTab /> },
  ];
  const openFiling = (chosen: Standard): void => {
    setStandard(chosen);
    openTab('filing');
  };
  // These two tabs can mend a refusal, or do without what it lacks.
  const hasTabs = result ? result.basis === 'groups' : tab === 'filing' || settings.by !== undefined;
  return (
    <PanelPage title="Group fairness">
      <SetUp problem={problem?.code === 'undeclared-epsilon' ? undefined : problem}>
        {roles && (
          <AuditSentence
            {...{ roles, result, model, baseline }}
            onModel={setModel}
            onBaseline={setBaseline}
          />
        )}
      </SetUp>
      {result?.basis === 'shares' && <SharesQuestion />}
      <JobView
        job={audit}
        ask={(refusal) => roles && questionFor(refusal, roles, () => openTab('scores', false))}
      >
        {(shown) =>
          shown.basis === 'no-decisions' ? (
            <>
              <ReportView blocks={() => auditDocument(shown)} name="audit" />
              <Offers among={shown.questions} />
            </>
          ) : (
            <Finding
              result={shown}
              roles={roles}
              options={{ model, baseline }}
              {...{ openTab, openFiling }}
            />
          )
        }
      </JobView>
      {problem?.code === 'score-without-threshold' && tab !== 'filing' && (
        <div class="row">
          <Button onClick={() => openFiling('ll144')}>Local Law 144 summary, which needs no cut-off</Button>
        </div>
      )}
      <AskedContext.Provider value={isAsking(audit.latest?.questions) || !!problem?.question}>
        {hasTabs && <Tabs label="Results" value={tab} onChange={(id) => openTab(id, false)} tabs={tabs} />}
      </AskedContext.Provider>
      {roles && !hasTabs && ['no-prediction', 'score-without-threshold'].includes(problem?.code ?? '') && (
        <Tabs label="Results" value="amounts" onChange={() => {}} tabs={[amountsTab({ roles })]} />
      )}
    </PanelPage>
  );
}

/** The answer, one picture and the next step. */
function Finding({
  result,
  roles,
  options,
  openTab,
  openFiling,
}: {
  result: DecisionAudit;
  roles?: AuditRolesResult;
  options: object;
  openTab(id: string): void;
  openFiling(standard: Standard): void;
}): VNode {
  const [choices, choose] = useGroupChoices(roles?.columns ?? [], result.overall.columns);
  const report = { blocks: () => auditDocument(result), name: 'audit' as const, options };
  if (result.basis === 'shares') return <ReportView {...report} />;
  const verdict = ownVerdict(result);
  const compared = result.groups.filter((group) => group.compared);
  const resolved = compared.filter((group) => group.resolved).map(({ name }) => name);
  const answers = [...result.overall.caveats, ...result.notices].flatMap((each) => each.answers ?? []);
  // Training takes the first protected column, unless it is told of another.
  const [worst] = [result, ...result.otherReadings.toSorted((a, b) => b.gap.low - a.gap.low)].filter(
    ({ groups }) => groups.length <= LIMITS.trainedGroups,
  );
  const group = roles?.otherGroups.find((name) => namesOf(worst?.groupColumns).includes(bareName(name)));
  const rates = describeAuditEvidence(result).filter((block) => block.kind === 'table');
  return (
    <>
      {/* The offers below name what was not audited. */}
      <Blocks of={describeAnswer({ ...result, offered: [] })} />
      <div class="row">
        <Answers of={answers} />
        {resolved.length > 1 && resolved.length < compared.length && (
          <Button primary={answers.length === 0} onClick={() => choose({ compare: resolved })}>
            Compare only the {resolved.length} groups that can be resolved
          </Button>
        )}
        {choices.compare && <Button onClick={() => choose({ compare: null })}>Compare all groups</Button>}
        {verdict === 'inconclusive' && !(result.overall.ratio ?? result.overall.change) && (
          <Button onClick={() => openTab('planner')}>How many rows would settle it?</Button>
        )}
        {verdict !== 'inconclusive' && (
          <Button onClick={() => openTab('explain')}>Where is it largest?</Button>
        )}
        {verdict !== 'within' && (
          <Button onClick={() => send({ type: 'show', view: 'trainer', group })}>Shrink it</Button>
        )}
        <ExportMenu
          {...report}
          items={[
            ...STANDARDS.map(([standard, title]): MenuItem => [`${title}…`, () => openFiling(standard)]),
            ['This audit, to compare with later…', () => requestWrite('saveAudit', { result })],
            ...rates.map((table): MenuItem => [
              `${editorText(table.caption)}, as CSV…`,
              () => requestWrite('saveTable', { records: toRecords(table) }),
            ]),
          ]}
        />
      </div>
      <Offers among={result.questions} />
      <Blocks of={describeReading(result)} />
    </>
  );
}

function Details({ result, job }: { result: DecisionAudit; job: JobState<unknown> }): VNode {
  return (
    <Outdatable job={job}>
      <Blocks
        of={result.basis === 'groups' ? [...describeClasses(result), ...describeAuditEvidence(result)] : []}
      />
    </Outdatable>
  );
}
