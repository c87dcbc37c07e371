import type { VNode } from 'preact';
import { describeWaysOut } from '../../src/analyses/ways-out/describe';
import { policiesDocument } from '../../src/analyses/ways-out/describe-policies';
import type { Priced } from '../../src/analyses/ways-out/policies';
import { Blocks } from '../blocks';
import { GroupSelect } from '../column-roles';
import { ExportReport } from '../export-report';
import { JobView } from '../job-view';
import { SearchLonger, useLimits } from './search-longer';
import { useJob } from '../use-job';

/** `priced` is the first screen's, which holds until the limits are raised here. */
export function WaysOutTab({ columns, priced }: { columns: string[]; priced?: Priced }): VNode {
  const [limits, raise] = useLimits();
  const isRaised = limits.budget !== undefined;
  const repriced = useJob('policies', isRaised ? limits : undefined).latest;
  const policies = isRaised ? repriced : priced;
  const job = useJob('exactWaysOut', limits);
  const result = job.state.type === 'result' ? job.state.result : undefined;
  return (
    <>
      <div class="controls">
        <GroupSelect columns={columns} />
        {result && (
          <ExportReport
            blocks={() =>
              policies ? policiesDocument(policies, describeWaysOut(result)) : describeWaysOut(result)
            }
            seed={policies?.pricing.seed}
            name="waysOut"
            options={limits}
          />
        )}
        {result && <SearchLonger after={result} onClick={raise} />}
      </div>
      <JobView job={job}>{(shown) => <Blocks of={describeWaysOut(shown)} />}</JobView>
    </>
  );
}
