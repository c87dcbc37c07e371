import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { tradeOffBanner, unasked } from '../../src/analyses/verify/describe';
import type { Question } from '../../src/common/errors';
import { isSameNotice, type Notice } from '../../src/common/notice';
import { notices, questionBlocks } from '../../src/render/blocks';
import type { Action } from '../../src/render/rich-text';
import { Blocks } from '../blocks';
import { JobView } from '../job-view';
import { Outdatable } from '../outdatable';
import { isAsking, Offers } from '../question';
import { PanelPage, SetUp } from '../set-up';
import { ActionContext, AskedContext, reveal, SaidContext, useSaved, useSession, useTab } from '../state';
import { type Tab, Tabs } from '../toolkit';
import { hasQuestions, TryForm, TryFormButton } from '../try-form';
import { problemOf, useJob } from '../use-job';
import { CheckTab } from './check-tab';
import { MinimizeTab } from './minimize-tab';
import { AdviceButton, isSettled, VerifierExport } from './next-steps';
import { PhiTab, useSets } from './phi-tab';
import { PoliciesView, resultOf, usePolicies } from './policies';
import { PruningTab } from './pruning-tab';
import { SearchLonger, useLimits } from './search-longer';
import { featuresOf, PrivacySelect, SearchLimits, VerifierSentence } from './set-up';
import { SummaryTab } from './summary-tab';

const ROWS_LISTED = 2500;

export function VerifierPage(): VNode {
  const { settings } = useSession();
  const [tab, setTab] = useTab('summary');
  const [limits, raise] = useLimits();
  const verification = useJob('verify', { ...limits, maxFailures: ROWS_LISTED, maxRows: ROWS_LISTED });
  const verdict = verification.latest;
  const isRefused = verification.state.type === 'problem';

  // The prices, the exact ways out and the columns to keep share their limits, so that their figures agree.
  const [priceLimits, raisePrices] = useLimits();
  const policies = usePolicies(priceLimits);
  const [priced, obstacle] = [resultOf(policies), problemOf(policies)];
  // The first screen's jobs have the workers to themselves.
  const exact = useJob('exactWaysOut', verdict && (priced ?? obstacle) ? priceLimits : undefined);
  const hasExact = obstacle
    ? exact.state.type !== 'running' && problemOf(exact)?.code !== obstacle.code
    : !!verdict && !!priced;

  const columns = useJob('features', { manyNumbers: 'numbers' }).latest?.columns;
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

  const questions = [...(verdict?.questions ?? []), ...(obstacle?.question ? [obstacle.question] : [])];
  const said = [...(verdict?.notices ?? []), ...(priced?.policies ? priced.pricing.notices : [])];
  const [wantsForm, setWantsForm] = useState(false);
  const isTrying = wantsForm && hasQuestions(policies.latest);
  const leads = !isAsking(questions) && !isTrying && tab !== 'minimize' && tab !== 'check';
  const formLeads = !!priced && hasQuestions(priced) && isSettled(priced);
  const tabs: Tab[] = [
    {
      id: 'summary',
      title: 'Summary',
      content: (
        <SummaryTab
          {...{ verification, policies }}
          exact={hasExact ? exact : undefined}
          onLonger={raisePrices}
        />
      ),
    },
    {
      id: 'phi',
      title: 'Φ tables',
      content: (
        <JobView job={shown}>
          {() => <PhiTab {...{ features, sets, isBinned }} isRow={verdict?.isRow} onBinned={setBinned} />}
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
      id: 'minimize',
      title: 'Columns to keep',
      content: <MinimizeTab {...{ columns, obstacle }} limits={priceLimits} onLonger={raisePrices} />,
    },
    { id: 'check', title: 'Check a model', content: <CheckTab /> },
  ];

  return (
    <PanelPage title="Trade-off">
      <SetUp problem={problemOf(verification)}>{columns && <VerifierSentence columns={columns} />}</SetUp>
      <ActionContext.Provider value={act}>
        <JobView job={verification}>
          {(result) => <Blocks of={[...questionBlocks(result.questions), tradeOffBanner(result)]} />}
        </JobView>
        <AskedContext.Provider value={isAsking(verdict?.questions)}>
          {!isRefused && (isTrying ? <TryForm options={priceLimits} /> : <PoliciesView job={policies} />)}
        </AskedContext.Provider>
        {verdict && (
          <Outdatable job={verification}>
            <div class="row">
              {priced && (
                <AdviceButton
                  priced={priced}
                  limits={priceLimits}
                  primary={leads && !formLeads}
                  onLonger={raisePrices}
                  onColumns={() => setTab('minimize')}
                />
              )}
              {(isTrying || hasQuestions(priced)) && (
                <TryFormButton isTrying={isTrying} primary={leads && formLeads} onChange={setWantsForm} />
              )}
              {verdict.verdict === 'undecided' && <SearchLonger after={verdict} onClick={raise} />}
              <VerifierExport {...{ verdict, priced, limits, priceLimits }} exact={resultOf(exact)} />
            </div>
            <Remarks all={said} questions={questions} />
          </Outdatable>
        )}
        {isRefused && (settings.privacy ?? 'match') !== 'match' && <PrivacySelect />}
        {isRefused && (settings.work ?? settings.budget) !== undefined && <SearchLimits />}
        {!isRefused && (
          <AskedContext.Provider value={isAsking(questions)}>
            <SaidContext.Provider value={said}>
              <Tabs label="Results" value={tab} onChange={(id) => setTab(id, false)} tabs={tabs} />
            </SaidContext.Provider>
          </AskedContext.Provider>
        )}
      </ActionContext.Provider>
    </PanelPage>
  );
}

/** Each notice once. One that a click can settle, such as a leak that stops no advice, is an offer. */
function Remarks({ all, questions }: { all: Notice[]; questions: Question[] }): VNode {
  const once = unasked(all, questions).filter(
    (notice, at, list) => list.findIndex((other) => isSameNotice(other, notice)) === at,
  );
  const isOffered = ({ answers }: Notice): boolean => !!answers && !isAsking(questions);
  const offers = once.filter(isOffered).map(({ message, answers = [] }): Question => ({
    about: 'feature',
    text: message,
    candidates: [],
    answers,
    isOffer: true,
  }));
  return (
    <>
      <Offers among={[...questions, ...offers]} />
      <Blocks of={notices(once.filter((notice) => !isOffered(notice)))} />
    </>
  );
}
