import type { JobInput, RunOptions, WorkerClient } from './client';
import type { JobOutcome } from './protocol';
import { entryOf, type JobName, type JobParams, type JobResult } from './registry';

/** A job that has run for this long is a long one. */
const TURN_MS = 1500;

interface Task {
  job: JobName;
  params: object;
  input: JobInput;
  options: RunOptions;
  resolve(outcome: JobOutcome): void;
  /** Set once it has given up a worker. */
  isLong?: boolean;
}

/**
 * Shares workers so that no short job waits for a long one. Nobody knows beforehand which is which, so each new job
 * gets a turn: if all are busy, the job that has least to lose stops, and starts again when a worker is free.
 */
export class WorkerPool {
  private readonly waiting: Task[] = [];
  /** Oldest first. */
  private readonly running = new Map<WorkerClient, { task: Task; since: number; turn: AbortController }>();
  private timer?: NodeJS.Timeout;

  constructor(
    readonly clients: WorkerClient[],
    private readonly turnMs = TURN_MS,
  ) {}

  run<Name extends JobName>(
    job: Name,
    params: JobParams<Name>,
    input: JobInput,
    options: RunOptions = {},
  ): Promise<JobOutcome<JobResult<Name>>> {
    return new Promise((resolve) => {
      const task = { job, params, input, options, resolve } as Task;
      options.signal?.addEventListener('abort', () => this.withdraw(task));
      this.enqueue(task);
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const task of [...this.waiting]) this.withdraw(task);
    for (const client of this.clients) client.dispose();
  }

  private enqueue(task: Task): void {
    this.waiting.push(task);
    this.dispatch();
    if (this.waiting.includes(task)) task.options.onProgress?.({ stage: 'Waiting for another audit' });
  }

  private withdraw(task: Task): void {
    if (!this.waiting.includes(task)) return;
    this.waiting.splice(this.waiting.indexOf(task), 1);
    task.resolve({ type: 'cancelled' });
  }

  private dispatch(): void {
    clearTimeout(this.timer);
    const task = this.waiting.find(({ isLong }) => !isLong) ?? this.waiting.at(0);
    if (!task) return;
    const idle = this.clients.filter((client) => !this.running.has(client));
    if (idle.length === 0) return task.isLong ? undefined : this.makeRoom();
    this.waiting.splice(this.waiting.indexOf(task), 1);
    void this.start(task, idle.find((client) => client.holds(task.input)) ?? idle[0]);
    this.dispatch();
  }

  /** A job that writes is left alone: it may have written its file by the time that it is stopped. */
  private makeRoom(): void {
    const youngest = [...this.running.values()].findLast(({ task }) => !entryOf(task.job).writes);
    if (!youngest) return;
    const left = youngest.task.isLong ? 0 : youngest.since + this.turnMs - performance.now();
    this.timer = setTimeout(() => youngest.turn.abort(), Math.max(0, left));
  }

  private async start(task: Task, client: WorkerClient): Promise<void> {
    const { job, params, input, options } = task;
    const turn = new AbortController();
    this.running.set(client, { task, since: performance.now(), turn });
    const signal = options.signal ? AbortSignal.any([options.signal, turn.signal]) : turn.signal;
    const outcome = await client.run(job, params as never, input, { ...options, signal });
    this.running.delete(client);
    if (turn.signal.aborted && !options.signal?.aborted)
      return this.enqueue(Object.assign(task, { isLong: true }));
    task.resolve(outcome);
    this.dispatch();
  }
}
