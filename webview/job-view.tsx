import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Problem, Question } from '../src/common/errors';
import type { Progress } from '../src/common/progress';
import { MendingContext } from './mending/mending';
import { ProblemView } from './mending/problem-view';
import { Outdatable } from './outdatable';
import { QuestionView } from './question';
import { AskedContext } from './state';
import { Button, Spinner } from './toolkit';
import { type JobState, problemOf } from './use-job';

interface Props<Result> {
  job: JobState<Result>;
  /** Asks in place for what a refusal says is missing, if that can be done. */
  ask?(problem: Problem): VNode | undefined;
  children(result: Result): ComponentChildren;
}

/** A job's result, or its progress, or why there is none. A result that is being replaced is greyed out. */
export function JobView<Result>({ job, ask, children }: Props<Result>): VNode {
  return (
    <div class="job" data-problem={problemOf(job)?.code}>
      {(job.state.type === 'problem' && ask?.(job.state.problem)) || <JobStatus job={job} />}
      {job.latest !== undefined && <Outdatable job={job}>{children(job.latest)}</Outdatable>}
    </div>
  );
}

function JobStatus({ job }: { job: JobState<unknown> }): VNode | null {
  const { state } = job;
  const { shown } = useContext(MendingContext);
  switch (state.type) {
    case 'result':
      return null;
    case 'running':
      return (
        <div class={job.latest === undefined ? 'status' : 'status floating'}>
          <Spinner />
          <span role="status">{state.progress?.stage ?? 'Working'}…</span>
          <ProgressBar progress={state.progress} />
          <Button onClick={job.cancel}>Cancel</Button>
        </div>
      );
    case 'cancelled':
      return (
        <div class="status">
          <span role="status">
            Cancelled.{job.latest !== undefined && ' This is the last result that finished.'}
          </span>
          <Button onClick={job.retry}>Run again</Button>
        </div>
      );
    case 'problem':
      if (state.problem.question) return <Unanswered question={state.problem.question} />;
      return state.problem === shown ? null : <ProblemView problem={state.problem} retry={job.retry} />;
  }
}

function Unanswered({ question }: { question: Question }): VNode {
  if (useContext(AskedContext)) return <p class="aside">This waits for your answer to the question above.</p>;
  return <QuestionView question={question} />;
}

function ProgressBar({ progress }: { progress?: Progress }): VNode | null {
  return progress?.fraction === undefined ? null : (
    <progress aria-label={progress.stage} value={progress.fraction} />
  );
}
