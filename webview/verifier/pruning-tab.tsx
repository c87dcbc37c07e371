import type { VNode } from 'preact';
import type { VerifyResult } from '../../src/jobs/verify';
import { describePruning, describePruningBySize } from '../../src/report/pruning';
import type { SearchStatistics } from '../../src/tradeoff/verification';
import { Blocks } from '../blocks';
import { JobView } from '../job-view';
import { useSaved } from '../state';
import { Checkbox } from '../toolkit';
import { type Job, useJob } from '../use-job';

export function PruningTab({ verification }: { verification: Job<VerifyResult> }): VNode {
  const [compared, setCompared] = useSaved('compared', false);
  return (
    <JobView job={verification}>
      {({ search }) => (
        <>
          <Checkbox label="Show the paper’s search beside ours" value={compared} onChange={setCompared} />
          {compared ? <Comparison ours={search} /> : <Searches searches={[search]} />}
        </>
      )}
    </JobView>
  );
}

function Comparison({ ours }: { ours: SearchStatistics }): VNode {
  const paper = useJob('verify', { pruning: 'paper', maxFailures: 0 });
  return <JobView job={paper}>{({ search }) => <Searches searches={[ours, search]} />}</JobView>;
}

function Searches({ searches }: { searches: SearchStatistics[] }): VNode {
  return (
    <>
      <Blocks of={describePruning(...searches)} />
      <div class="beside">
        {searches.map((search) => (
          <div>
            <Blocks of={describePruningBySize(search)} />
          </div>
        ))}
      </div>
    </>
  );
}
