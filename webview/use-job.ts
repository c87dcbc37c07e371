import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from '../src/common/progress';
import type { JobName, JobParams, JobResult } from '../src/runtime/jobs';
import type { Outcome } from '../src/runtime/protocol';
import { startJob } from './host';
import { useSession, VisibleContext } from './state';

export interface Job<Result> {
  state: Outcome<Result> | { type: 'running'; progress?: Progress };
  /** The result, or while the job runs again, the one that it will replace. */
  latest?: Result;
  cancel(): void;
  retry(): void;
}

/**
 * Runs a job, and again whenever its parameters, the table or the settings change. A hidden tab's job waits, as does
 * one with no parameters.
 */
export function useJob<Name extends JobName>(
  job: Name,
  params: JobParams<Name> | undefined,
): Job<JobResult<Name>> {
  type State = Job<JobResult<Name>>['state'];
  const { revision } = useSession();
  const [attempt, setAttempt] = useState(0);
  const wanted = useRef<string | undefined>(undefined);
  if (useContext(VisibleContext)) wanted.current = params && JSON.stringify([job, params, revision, attempt]);
  const key = wanted.current;

  const [known, setKnown] = useState<{ key?: string; state: State }>({ state: { type: 'running' } });
  const stop = useRef(() => {});
  useLayoutEffect(() => {
    if (key === undefined || !params) return undefined;
    stop.current = startJob(job, params, {
      onProgress: (progress) => setKnown({ key, state: { type: 'running', progress } }),
      onOutcome: (state) => setKnown({ key, state }),
    });
    return stop.current;
  }, [key]);

  const state: State = known.key === key ? known.state : { type: 'running' };
  const latest = useRef<JobResult<Name> | undefined>(undefined);
  if (state.type !== 'running') latest.current = state.type === 'result' ? state.result : undefined;
  return {
    state,
    latest: latest.current,
    cancel: () => {
      stop.current();
      setKnown({ key, state: { type: 'cancelled' } });
    },
    retry: () => setAttempt(attempt + 1),
  };
}
