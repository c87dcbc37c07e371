import { ProgressLocation, window } from 'vscode';
import type { JobInput } from '../../runtime/client';
import type { JobName, JobParams, JobResult } from '../../runtime/registry';
import { showProblem, unlinked } from '../messages';
import type { Workers } from '../workers';

/** Runs a command's job under a notification with Cancel. There is no result if it was cancelled or has shown a problem. */
export async function runWithProgress<Name extends JobName>(
  workers: Workers,
  title: string,
  input: JobInput,
  job: Name,
  params: JobParams<Name>,
): Promise<JobResult<Name> | undefined> {
  const options = { location: ProgressLocation.Notification, title: unlinked(title), cancellable: true };
  const outcome = await window.withProgress(options, async (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return workers.forJob(job).run(job, params, input, {
      signal: controller.signal,
      onProgress: ({ stage }) => progress.report({ message: stage }),
    });
  });
  if (outcome.type === 'problem') showProblem(outcome.problem);
  return outcome.type === 'result' ? outcome.result : undefined;
}
