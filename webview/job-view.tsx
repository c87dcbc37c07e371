import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { type Answer, placeName, type Problem, type Question } from '../src/common/errors';
import { editorText } from '../src/common/message';
import type { Progress } from '../src/common/progress';
import { send } from './host';
import { Outdatable } from './outdatable';
import { QuestionView } from './question';
import { AskedContext, ColumnsContext, useSaved, useSession } from './state';
import { Button, Spinner } from './toolkit';
import type { JobState } from './use-job';

interface Props<Result> {
  job: JobState<Result>;
  /** Asks in place for what a refusal says is missing, if that can be done. */
  ask?(problem: Problem): VNode | undefined;
  children(result: Result): ComponentChildren;
}

/** A job's result, or its progress, or why there is none. A result that is being replaced is greyed out. */
export function JobView<Result>({ job, ask, children }: Props<Result>): VNode {
  return (
    <div class="job">
      {(job.state.type === 'problem' && ask?.(job.state.problem)) || <JobStatus job={job} />}
      {job.latest !== undefined && <Outdatable job={job}>{children(job.latest)}</Outdatable>}
    </div>
  );
}

function JobStatus({ job }: { job: JobState<unknown> }): VNode | null {
  const { state } = job;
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
      return <ProblemView problem={state.problem} retry={job.retry} />;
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

function ProblemView({
  problem: { message, remedy, place, answers },
  retry,
}: {
  problem: Problem;
  retry(): void;
}): VNode {
  const isShowable = (place?.file ?? 'settings') === 'settings' && !place?.isRow && !place?.part;
  return (
    <div class={answers ? 'question' : 'problem'} role="alert">
      <p>
        <strong>{editorText(message)}</strong>
        {!!place?.line && !isShowable && ` (At ${placeName(place)}.)`}
      </p>
      {!answers && <p>{editorText(remedy)}</p>}
      <div class="row">
        <Answers of={answers ?? []} />
        {place && isShowable && (
          <Button primary={!answers} onClick={() => send({ type: 'reveal', place })}>
            Go to line {place.line}
            {place.file && ` of the ${place.file} file`}
          </Button>
        )}
        {!answers && <Button onClick={retry}>Run again</Button>}
      </div>
    </div>
  );
}

export function Answers({ of }: { of: Answer[] }): VNode {
  const { change } = useSession();
  return (
    <>
      {of.map(({ title, settings }, at) => (
        <Button primary={at === 0} onClick={() => change(settings)}>
          {editorText(title)}
        </Button>
      ))}
    </>
  );
}

/** The tab shows the title already, so here it is for screen readers alone, and the answer gets the room. */
export function PanelPage({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const { name } = useSession();
  return (
    <main>
      <h1 class="unseen">
        {title} {name}
      </h1>
      <ColumnsContext.Provider value={useSaved('columns', false)}>{children}</ColumnsContext.Provider>
    </main>
  );
}
