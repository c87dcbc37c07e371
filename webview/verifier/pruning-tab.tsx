import type { VNode } from 'preact';
import { duration } from '../../src/analyses/figures';
import {
  describePruningBySize,
  describeSearch,
  setsByRule,
} from '../../src/analyses/verify/describe-pruning';
import type { VerifyResult } from '../../src/analyses/verify/result';
import type { Block } from '../../src/render/blocks';
import { setCount } from '../../src/render/formats';
import type { SearchStatistics } from '../../src/tradeoff/exact/results';
import { Blocks } from '../blocks';
import { JobView } from '../job-view';
import { useSaved } from '../state';
import { Checkbox } from '../toolkit';
import { type JobState, useJob } from '../use-job';

export function PruningTab({ verification }: { verification: JobState<VerifyResult> }): VNode {
  const [compared, setCompared] = useSaved('compared', false);
  return (
    <JobView job={verification}>
      {({ privacy, search }) =>
        privacy !== 'match' ? (
          <p>
            The pruning rules hold only where everyone is asked for the same columns. This search examined{' '}
            {setCount(search.examined)} sets in {duration(search.milliseconds)}.
          </p>
        ) : (
          <>
            <Checkbox label="Show the paper’s search beside ours" value={compared} onChange={setCompared} />
            {compared ? <Comparison ours={search} /> : <Searches searches={[search]} />}
          </>
        )
      }
    </JobView>
  );
}

function Comparison({ ours }: { ours: SearchStatistics }): VNode {
  const paper = useJob('verify', { pruning: 'paper', maxFailures: 0 });
  return (
    <JobView job={paper}>
      {({ privacy, search }) => privacy === 'match' && <Searches searches={[ours, search]} />}
    </JobView>
  );
}

function Searches({ searches }: { searches: SearchStatistics[] }): VNode {
  const beside = (part: (blocks: Block[]) => Block[]): VNode => (
    <div class="beside">
      {searches.map((search) => (
        <div>
          <Blocks of={part(describePruningBySize(search))} />
        </div>
      ))}
    </div>
  );
  return (
    <>
      <Blocks of={searches.map(describeSearch)} />
      {beside(([picture]) => [picture])}
      <Blocks of={[setsByRule(...searches)]} />
      {beside(([, ...figures]) => figures)}
    </>
  );
}
