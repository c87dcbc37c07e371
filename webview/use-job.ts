import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AuditResult } from '../src/analyses/audit/result';
import type { Problem } from '../src/common/errors';
import type { Progress } from '../src/common/progress';
import type { JobOutcome } from '../src/runtime/protocol';
import type { JobName, JobParams, JobResult } from '../src/runtime/registry';
import { startJob } from './host';
import { useSession, VisibleContext } from './state';

export interface JobState<Result> {
  state: JobOutcome<Result> | { type: 'running'; progress?: Progress };
  /** The result, or while the job runs again and once that is cancelled, the last one. */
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
): JobState<JobResult<Name>> {
  type State = JobState<JobResult<Name>>['state'];
  const { revision, openings, isSaving } = useSession();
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

  const state: State = known.key === key && !isSaving ? known.state : { type: 'running' };
  const retry = (): void => setAttempt(attempt + 1);
  useLayoutEffect(() => void (state.type === 'cancelled' && retry()), [openings]);

  const latest = useRef<JobResult<Name> | undefined>(undefined);
  if (state.type === 'result') latest.current = state.result;
  if (state.type === 'problem') latest.current = undefined;
  return {
    state,
    latest: latest.current,
    cancel: () => {
      stop.current();
      setKnown({ key, state: { type: 'cancelled' } });
    },
    retry,
  };
}

/** The audit of all that has a verdict: decisions and an amount. Each other view has a tab, and a job, of its own. */
export function useAudit(params: JobParams<'audit'>): JobState<AuditResult> {
  return useJob('audit', { views: ['amount'], ...params });
}

export const problemOf = ({ state }: JobState<unknown>): Problem | undefined =>
  state.type === 'problem' ? state.problem : undefined;
