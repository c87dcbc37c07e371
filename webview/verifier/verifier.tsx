import type { VNode } from 'preact';
import {
  describeEvidence,
  describeExamples,
  tradeOffBanner,
  verifyDocument,
} from '../../src/analyses/verify/describe';
import type { VerifyResult } from '../../src/analyses/verify/result';
import { policiesDocument, policyTables } from '../../src/analyses/ways-out/describe-policies';
import type { Priced } from '../../src/analyses/ways-out/policies';
import type { Question } from '../../src/common/errors';
import type { Notice } from '../../src/common/notice';
import { questionBlocks } from '../../src/render/blocks';
import type { Action } from '../../src/render/rich-text';
import { Blocks } from '../blocks';
import { ExportMenu } from '../export-report';
import { JobView, PanelPage } from '../job-view';
import { Outdatable } from '../outdatable';
import { isAsking, Offers } from '../question';
import { SetUp } from '../set-up';
import { ActionContext, AskedContext, reveal, SaidContext, useSaved, useSession, useTab } from '../state';
import { Button, Tabs } from '../toolkit';
import { problemOf, useJob } from '../use-job';
import { CheckTab } from './check-tab';
import { MinimizeTab } from './minimize-tab';
import { PhiTab, useSets } from './phi-tab';
import { dropsColumns, PoliciesView, policyExports, usePolicies } from './policies';
import { PruningTab } from './pruning-tab';
import { type Raised, SearchLonger, useLimits } from './search-longer';
import { featuresOf, SearchLimits, VerifierSentence } from './set-up';
import { WaysOutTab } from './ways-out-tab';

const ROWS_LISTED = 2500;

const leaksIn = (result?: VerifyResult): Notice[] =>
  result?.notices.filter(({ code }) => code === 'label-leak') ?? [];

export function VerifierPage(): VNode {
  const { settings } = useSession();
  const [tab, setTab] = useTab('summary');
  const [limits, raise] = useLimits();
  const verification = useJob('verify', { ...limits, maxFailures: ROWS_LISTED, maxRows: ROWS_LISTED });
  const policies = usePolicies();
  const priced = policies.state.type === 'result' ? policies.state.result : undefined;
  const isRefused = verification.state.type === 'problem';
  const leaks = leaksIn(verification.latest);
  const columns = useJob('features', {}).latest?.columns;
  const names = columns?.map(({ name }) => name) ?? [];
  const [isBinned, setBinned] = useSaved('binned', false);
  const shown = useJob('features', { manyNumbers: isBinned ? 'bins' : undefined });
  const features = featuresOf(shown.latest?.columns);
  const sets = useSets(features);

  const act = (action: Action): void => {
    if (action.kind !== 'show-set') return reveal(action);
    sets.add(action.set);
    setBinned(action.isBinned);
    setTab('phi');
  };

  const summary = (
    <Outdatable job={verification}>
      <Blocks of={priced ? policyTables(priced) : []} />
      <Blocks of={verification.latest ? describeEvidence(verification.latest) : []} />
    </Outdatable>
  );

  return (
    <PanelPage title="Trade-off">
      <SetUp problem={problemOf(verification)}>{columns && <VerifierSentence columns={columns} />}</SetUp>
      <ActionContext.Provider value={act}>
        <JobView job={verification}>
          {(result) => <Blocks of={[...questionBlocks(result.questions), tradeOffBanner(result)]} />}
        </JobView>
        <AskedContext.Provider value={isAsking(verification.latest?.questions)}>
          <SaidContext.Provider value={leaks}>
            {!isRefused && <PoliciesView job={policies} />}
          </SaidContext.Provider>
          {verification.latest && (
            <Outdatable job={verification}>
              <NextSteps
                result={verification.latest}
                {...{ priced, limits }}
                pending={problemOf(policies)?.question}
                onLonger={raise}
                openTab={setTab}
              />
            </Outdatable>
          )}
          {isRefused && (settings.work ?? settings.budget) !== undefined && <SearchLimits />}
          {!isRefused && (
            <AskedContext.Provider
              value={isAsking(verification.latest?.questions) || !!problemOf(policies)?.question}
            >
              {' '}
              <SaidContext.Provider value={leaks}>
                <Tabs
                  label="Results"
                  value={tab}
                  onChange={(id) => setTab(id, false)}
                  tabs={[
                    { id: 'summary', title: 'Summary', content: summary },
                    {
                      id: 'phi',
                      title: 'Φ tables',
                      content: (
                        <JobView job={shown}>
                          {() => (
                            <PhiTab
                              isRow={verification.latest?.isRow}
                              features={features}
                              sets={sets}
                              isBinned={isBinned}
                              onBinned={setBinned}
                            />
                          )}
                        </JobView>
                      ),
                    },
                    {
                      id: 'pruning',
                      title: 'Pruning',
                      content: (
                        <>
                          <SearchLimits />
                          <PruningTab verification={verification} />
                        </>
                      ),
                    },
                    {
                      id: 'ways-out',
                      title: 'Ways out',
                      content: <WaysOutTab columns={names} priced={priced} />,
                    },
                    { id: 'minimize', title: 'Minimize', content: <MinimizeTab columns={names} /> },
                    { id: 'check', title: 'Check', content: <CheckTab /> },
                  ]}
                />
              </SaidContext.Provider>
            </AskedContext.Provider>
          )}
        </AskedContext.Provider>{' '}
      </ActionContext.Provider>
    </PanelPage>
  );
}

interface NextStepsProps {
  result: VerifyResult;
  priced?: Priced;
  /** What the prices wait for. */
  pending?: Question;
  limits: Raised;
  onLonger(limits: Raised): void;
  openTab(id: string): void;
}

/** A leak that stops no advice can still be settled with a click. */
const asOffer = ({ message, answers = [] }: Notice): Question => ({
  about: 'feature',
  text: message,
  candidates: [],
  answers,
  isOffer: true,
});

function NextSteps({ result, priced, pending, limits, onLonger, openTab }: NextStepsProps): VNode {
  const isLeakAsked = [...result.questions, pending].some((question) => question?.about === 'feature');
  const prices = priced?.policies ? policiesDocument(priced) : [];
  return (
    <>
      <div class="row">
        {priced && dropsColumns(priced) && (
          <Button primary onClick={() => openTab('minimize')}>
            See which
          </Button>
        )}
        {result.verdict === 'undecided' && <SearchLonger after={result} onClick={onLonger} />}
        <ExportMenu
          blocks={() => verifyDocument(result, prices)}
          name="verify"
          options={limits}
          also={priced?.policies ? [{ name: 'waysOut', options: {} }] : []}
          seed={priced?.policies ? priced.pricing.seed : undefined}
          items={priced ? policyExports(priced) : []}
        />
      </div>
      <Offers among={[...result.questions, ...(isLeakAsked ? [] : leaksIn(result).map(asOffer))]} />
      <SaidContext.Provider value={leaksIn(result)}>
        <Blocks of={describeExamples(result)} />
      </SaidContext.Provider>
    </>
  );
}
