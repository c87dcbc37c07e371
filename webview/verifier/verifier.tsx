import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Action } from '../../src/report/action';
import { duration } from '../../src/report/figures';
import { describeEvidence, describeVerdict } from '../../src/report/verdict';
import { Blocks } from '../blocks';
import { CountSelect, FeatureChoices, LabelSelect } from '../column-roles';
import { Frame } from '../frame';
import { JobView } from '../job-view';
import { ActionContext, reveal, useSaved, useSession } from '../state';
import { Button, Tabs } from '../toolkit';
import { useJob } from '../use-job';
import { PhiTab, useSets } from './phi-tab';
import { PruningTab } from './pruning-tab';

const FAILURES_LISTED = 2500;
const LONGER = 6;

export function Verifier(): VNode {
  const { revision } = useSession();
  const [tab, setTab] = useSaved('tab', 'verdict');
  const [longer, setLonger] = useState<{ revision: number; budget: number }>();
  const budget = longer?.revision === revision ? longer.budget : undefined;
  const verification = useJob('verify', { budget, maxFailures: FAILURES_LISTED });
  const table = useJob('columns', {});
  const columns = table.latest?.columns;
  const features = columns?.filter(({ role }) => role === 'feature').map(({ name }) => name) ?? [];
  const sets = useSets(features);

  const act = (action: Action): void => {
    if (action.kind !== 'show-set') return reveal(action);
    sets.add(action.set);
    setTab('phi');
  };

  const verdict = (
    <JobView job={verification}>
      {(result) => (
        <>
          <Blocks of={describeVerdict(result)} />
          {result.verdict === 'undecided' && (
            <Button primary onClick={() => setLonger({ revision, budget: result.budget * LONGER })}>
              Search for up to {duration(result.budget * LONGER * 1000)}
            </Button>
          )}
          <Blocks of={describeEvidence(result)} />
        </>
      )}
    </JobView>
  );

  return (
    <Frame title="Trade-off">
      {columns && (
        <div class="controls">
          <LabelSelect columns={columns} />
          <CountSelect columns={columns.map(({ name }) => name)} />
          <FeatureChoices columns={columns} />
        </div>
      )}
      <ActionContext.Provider value={act}>
        <Tabs
          label="Results"
          value={tab}
          onChange={setTab}
          tabs={[
            { id: 'verdict', title: 'Verdict', content: verdict },
            {
              id: 'phi',
              title: 'Φ tables',
              content: <JobView job={table}>{() => <PhiTab features={features} sets={sets} />}</JobView>,
            },
            { id: 'pruning', title: 'Pruning', content: <PruningTab verification={verification} /> },
          ]}
        />
      </ActionContext.Provider>
    </Frame>
  );
}
