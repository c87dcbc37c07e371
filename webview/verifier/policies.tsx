import type { VNode } from 'preact';
import { summarizePolicies } from '../../src/analyses/ways-out/describe-policies';
import type { Priced } from '../../src/analyses/ways-out/policies';
import { Blocks } from '../blocks';
import type { MenuItem } from '../export-report';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { type JobState, useJob } from '../use-job';

/** Figures from a sample stand in, greyed, until the full ones come. */
export function usePolicies(): JobState<Priced> {
  const rough = useJob('policies', { isRough: true });
  const full = useJob('policies', {});
  const first = rough.state.type === 'result' ? rough.state.result : undefined;
  const cancel = (): void => {
    rough.cancel();
    full.cancel();
  };
  return { ...full, cancel, latest: full.state.type === 'running' ? (first ?? full.latest) : full.latest };
}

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

export function dropsColumns({ policies }: Priced): boolean {
  return !!policies && policies.sameFew.beatsNothing && policies.sameFew.asked < policies.everything.asked;
}

export function policyExports({ policies }: Priced): MenuItem[] {
  if (!policies?.asNeeded.asked) return [];
  return [
    ['The questions, and when to stop…', () => requestWrite('exportRules', {})],
    ['Each row’s questions…', () => requestWrite('exportQuestions', {})],
  ];
}
