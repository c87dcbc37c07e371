import type { VNode } from 'preact';
import { describeWaysOut, waysOutDocument } from '../../src/analyses/ways-out/describe';
import { policiesDocument } from '../../src/analyses/ways-out/describe-policies';
import { describeNearestMisses, describeTarget } from '../../src/analyses/ways-out/describe-target';
import type { WaysOutResult } from '../../src/analyses/ways-out/exact';
import type { Priced } from '../../src/analyses/ways-out/policies';
import { SETTINGS } from '../../src/settings/options';
import { Blocks } from '../blocks';
import { GroupSelect } from '../column-roles';
import { ExportReport } from '../export-report';
import { NumberField, POINTS, WHOLE } from '../fields';
import { write } from '../host';
import { JobView } from '../job-view';
import { type Raised, SearchLonger, useLimits } from '../search-longer';
import { useSaved, useSession } from '../state';
import { Button } from '../toolkit';
import { useJob } from '../use-job';

/** `priced` is the first screen's, which holds until the limits are raised here. */
export function WaysOutTab({ columns, priced }: { columns: string[]; priced?: Priced }): VNode {
  const [limits, raise] = useLimits();
  const isRaised = limits.budget !== undefined;
  const repriced = useJob('policies', isRaised ? limits : undefined).latest;
  const job = useJob('waysOut', limits);
  return (
    <>
      <div class="controls">
        <GroupSelect columns={columns} />
        {job.state.type === 'result' && <SearchLonger after={job.state.result} onClick={raise} />}
      </div>
      <JobView job={job}>
        {(result) => (
          <>
            <Blocks of={describeWaysOut(result)} />
            <Target waysOut={result} priced={isRaised ? repriced : priced} limits={limits} onLonger={raise} />
            <Blocks of={describeNearestMisses(result)} />
          </>
        )}
      </JobView>
    </>
  );
}

interface TargetProps {
  waysOut: WaysOutResult;
  priced?: Priced;
  limits: Raised;
  onLonger(limits: Raised): void;
}

/** The goal is the panel's own state, so that changing it does not start the other searches again. */
function Target({ waysOut, priced, limits, onLonger }: TargetProps): VNode {
  const { settings } = useSession();
  const [goal, setGoal] = useSaved<{ target?: number; minCell?: number }>('goal', {});
  const options = { ...goal, ...limits };

  const job = useJob('target', options);
  return (
    <>
      <h2>Or aim for a target</h2>
      <div class="controls">
        <NumberField
          label="Target accuracy (%)"
          value={goal.target ?? settings.target ?? SETTINGS.target.default}
          kind={POINTS}
          onChange={(target) => setGoal({ ...goal, target: target ?? undefined })}
        />
        <NumberField
          label="Smallest cell"
          value={goal.minCell ?? settings.minCell ?? SETTINGS.minCell.default}
          kind={WHOLE}
          onChange={(minCell) => setGoal({ ...goal, minCell: minCell ?? undefined })}
        />
        <Button disabled={job.state.type !== 'result'} onClick={() => write('exportRequests', options)}>
          Export what to ask of each row…
        </Button>
        {job.state.type === 'result' && !waysOut.stoppedBy && (
          <SearchLonger after={job.state.result} onClick={onLonger} />
        )}
      </div>
      <JobView job={job}>
        {(target) => (
          <>
            <ExportReport
              blocks={() => {
                const exact = waysOutDocument({ ...waysOut, target });
                return priced ? policiesDocument(priced, exact) : exact;
              }}
              seed={priced?.pricing.seed}
              name="ways-out"
              options={options}
            />
            <Blocks of={describeTarget(target)} />
          </>
        )}
      </JobView>
    </>
  );
}
