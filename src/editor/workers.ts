import { ProgressLocation, Uri, window } from 'vscode';
import { type JobInput, WorkerClient } from '../runtime/client';
import { WorkerPool } from '../runtime/pool';
import type { JobOutcome } from '../runtime/protocol';
import { entryOf, type JobName, type JobParams, type JobResult } from '../runtime/registry';
import { unlinked } from './messages';

/** Neither diagnostics nor scrolling ever wait for another kind of job. */
export class Workers {
  readonly live: WorkerClient;
  private readonly quick: WorkerClient;
  private readonly pool: WorkerPool;

  constructor(extensionUri: Uri) {
    const script = Uri.joinPath(extensionUri, 'dist', 'worker.js').fsPath;
    this.live = new WorkerClient(script);
    this.quick = new WorkerClient(script);
    this.pool = new WorkerPool([new WorkerClient(script), new WorkerClient(script)]);
  }

  forJob(job: JobName): Pick<WorkerClient, 'run'> {
    return entryOf(job).isQuick ? this.quick : this.pool;
  }

  close(table?: Uri): void {
    for (const client of [this.quick, ...this.pool.clients]) client.close(table?.toString());
  }

  dispose(): void {
    for (const each of [this.live, this.quick, this.pool]) each.dispose();
  }
}

/** Runs a command's job under a notification with Cancel. */
export async function outcomeWithProgress<Name extends JobName>(
  workers: Workers,
  title: string,
  input: JobInput,
  job: Name,
  params: JobParams<Name>,
): Promise<JobOutcome<JobResult<Name>>> {
  const options = { location: ProgressLocation.Notification, title: unlinked(title), cancellable: true };
  return window.withProgress(options, async (progress, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    return workers.forJob(job).run(job, params, input, {
      signal: controller.signal,
      onProgress: ({ stage }) => progress.report({ message: stage }),
    });
  });
}
