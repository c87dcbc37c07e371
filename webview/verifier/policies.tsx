import type { VNode } from 'preact';
import { summarizePolicies } from '../../src/analyses/ways-out/describe-policies';
import type { Priced } from '../../src/analyses/ways-out/policies';
import { Blocks } from '../blocks';
import { JobView } from '../job-view';
import { type JobState, useJob } from '../use-job';
import type { Raised } from './search-longer';

/** Figures from a sample stand in, greyed, until the full ones come. */
export function usePolicies(limits: Raised): JobState<Priced> {
  const rough = useJob('policies', { isRough: true });
  const full = useJob('policies', limits);
  const first = resultOf(rough);
  const cancel = (): void => {
    rough.cancel();
    full.cancel();
  };
  return { ...full, cancel, latest: full.state.type === 'running' ? (first ?? full.latest) : full.latest };
}

/** Only a result that is for the choices in force. */
export const resultOf = <Result,>({ state }: JobState<Result>): Result | undefined =>
  state.type === 'result' ? state.result : undefined;

/** What each way of asking costs on new people. */
export function PoliciesView({ job }: { job: JobState<Priced> }): VNode {
  return (
    <section aria-label="What each way of asking costs">
      <JobView job={job}>
        {(priced) => <Blocks of={summarizePolicies(priced, job.state.type === 'running')} />}
      </JobView>
    </section>
  );
}
