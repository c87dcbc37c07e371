import { type ResourceLimits, Worker } from 'node:worker_threads';
import { type Problem, toProblem } from '../common/errors';
import type { Progress } from '../common/progress';
import type { Content, FromWorker, JobOutcome, ToWorker } from './protocol';
import type { JobName, JobParams, JobResult } from './registry';

/** How long a cancelled job has to stop by itself, which spares the tables that the worker holds. */
const GRACE_MS = 1500;
/** Desktop VS Code allows 4 GB of heap to all extensions together. Columns are typed arrays, which lie outside it. */
const HEAP_MB = 704;
/** A process may hold about 124 WebAssembly memories. Ending a worker frees all of its own at once. */
export const MOST_MEMORIES = 16;

export interface TableVersion {
  file: string;
  /** Differs whenever the content does. The content is fetched only if the worker lacks this version. */
  version: string;
  content(): Content | Promise<Content>;
}

/** A table and its settings at one moment. Only the planner works with no table. */
export interface JobInput {
  table?: TableVersion;
  settingsText?: string;
}

export function isSameInput(a: JobInput | undefined, b: JobInput | undefined): boolean {
  return (
    a?.table?.file === b?.table?.file &&
    a?.table?.version === b?.table?.version &&
    a?.settingsText === b?.settingsText
  );
}

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Runs jobs one at a time in a worker, which starts when it is needed and again after it has died. */
export class WorkerClient {
  private worker?: Worker;
  private readonly versions = new Map<string, string>();
  private queue: Promise<unknown> = Promise.resolve();
  private unfinished = 0;
  private listener?: (message: FromWorker) => void;

  constructor(
    private readonly script: string,
    private readonly resourceLimits: ResourceLimits = { maxOldGenerationSizeMb: HEAP_MB },
  ) {}

  /** Never rejects. Once the signal is aborted, the outcome is "cancelled" whatever the job found. */
  run<Name extends JobName>(
    job: Name,
    params: JobParams<Name>,
    input: JobInput,
    options: RunOptions = {},
  ): Promise<JobOutcome<JobResult<Name>>> {
    const { signal, onProgress } = options;
    if (this.unfinished++ > 0) onProgress?.({ stage: 'Waiting for another audit' });
    const outcome = this.queue.then(async (): Promise<JobOutcome> => {
      try {
        if (input.table && !signal?.aborted) await this.open(input.table);
        return signal?.aborted ? { type: 'cancelled' } : await this.send(job, params, input, options);
      } catch (error) {
        return { type: 'problem', problem: toProblem(error) };
      } finally {
        this.unfinished--;
      }
    });
    this.queue = outcome;
    return outcome.then((ended) =>
      signal?.aborted ? { type: 'cancelled' } : (ended as JobOutcome<JobResult<Name>>),
    );
  }

  holds({ table }: JobInput): boolean {
    return table !== undefined && this.versions.get(table.file) === table.version;
  }

  /** Frees a file's table after the jobs now waiting, and the worker itself when it holds no other. */
  close(file?: string): void {
    this.queue = this.queue.then(() => {
      if (file !== undefined && this.versions.delete(file)) this.post({ type: 'close', file });
      if (this.versions.size === 0) this.dispose();
    });
  }

  dispose(): void {
    this.lose({ type: 'cancelled' });
  }

  private async open({ file, version, content }: TableVersion): Promise<void> {
    if (this.versions.get(file) === version) return;
    const given = await content();
    if (given.kind === 'text' && typeof given.text === 'string') {
      // Bytes are handed over. A string would be copied twice, and then encoded all the same.
      const text = new TextEncoder().encode(given.text);
      this.post({ type: 'open', file, content: { kind: 'text', text } }, [text.buffer]);
    } else this.post({ type: 'open', file, content: given });
    this.versions.set(file, version);
  }

  private send(
    job: JobName,
    params: unknown,
    input: JobInput,
    { signal, onProgress }: RunOptions,
  ): Promise<JobOutcome> {
    const cancelled = new Int32Array(new SharedArrayBuffer(4));
    let grace: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      Atomics.store(cancelled, 0, 1);
      grace = setTimeout(() => this.dispose(), GRACE_MS);
    };
    signal?.addEventListener('abort', cancel);
    return new Promise((resolve) => {
      this.listener = (message) => {
        if (message.type === 'progress') return onProgress?.(message.progress);
        clearTimeout(grace);
        signal?.removeEventListener('abort', cancel);
        this.listener = undefined;
        const { memories = 0, ...outcome } = message;
        // A worker that refused a table for its size still holds it, and has no room for the next job.
        const isFull = outcome.type === 'problem' && outcome.problem.code === 'out-of-memory';
        if (isFull || memories > MOST_MEMORIES) this.dispose();
        resolve(outcome);
      };
      const { table, settingsText } = input;
      this.post({ type: 'run', file: table?.file, settingsText, job, params, cancelled });
    });
  }

  private post(message: ToWorker, handedOver?: ArrayBuffer[]): void {
    (this.worker ??= this.start()).postMessage(message, handedOver);
  }

  private start(): Worker {
    const worker = new Worker(this.script, { resourceLimits: this.resourceLimits });
    const died = (cause: unknown): void => {
      if (this.worker === worker) this.lose({ type: 'problem', problem: deathOf(cause) });
    };
    worker.on('message', (message: FromWorker) => this.worker === worker && this.listener?.(message));
    return worker.on('error', died).on('exit', died);
  }

  private lose(outcome: JobOutcome): void {
    void this.worker?.terminate();
    this.worker = undefined;
    this.versions.clear();
    this.listener?.(outcome);
  }
}

function deathOf(cause: unknown): Problem {
  if (cause instanceof Error && 'code' in cause && cause.code === 'ERR_WORKER_OUT_OF_MEMORY') {
    return {
      code: 'out-of-memory',
      message: 'The audit ran out of memory.',
      remedy:
        'Leave out columns of free text or identifiers, or merge equal rows into a count column, and run it again.',
    };
  }
  const detail = cause instanceof Error ? ` (${cause.message})` : '';
  return {
    code: 'worker-died',
    message: `The audit stopped unexpectedly${detail}.`,
    remedy: 'Run it again.',
  };
}
