import { Uri } from 'vscode';
import { WorkerClient } from '../runtime/client';
import { WorkerPool } from '../runtime/pool';
import { entryOf, type JobName } from '../runtime/registry';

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
