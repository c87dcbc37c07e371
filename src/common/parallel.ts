import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from 'node:worker_threads';

/** Work in numbered parts, which any thread may do in any order. src/runtime/thread.ts lists every task. */
export interface Task<Setup, Result> {
  name: string;
  /** Runs once in each thread. Other threads get a clone of the setup, in which only shared memory is not copied. */
  start(setup: Setup): (part: number) => Result;
  /** Those of a result that nothing else uses, and so are handed over and not copied. */
  arraysOf?(result: Result): ArrayBufferView[];
}

/** How many threads work on a task, with the one that asks. Past eight, memory is the limit and not the cores. */
export const threads = { count: areAddressesLimited() ? 1 : Math.min(availableParallelism(), 8) };

/** Under `ulimit -v`, a thread that finds too few addresses ends the whole process. Only Linux enforces that limit. */
function areAddressesLimited(): boolean {
  try {
    return /^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'latin1'));
  } catch {
    return false;
  }
}

/** The shared counters. Parts are numbered on from round to round, so a late thread cannot claim one twice. */
const [FIRST, NEXT, END, DONE] = [0, 1, 2, 3];
const TICK_MS = 50;

interface Assignment {
  name: string;
  setup: unknown;
  counters: Int32Array;
  port: MessagePort;
}

type Outcome<Result> = { part: number; result?: Result; hasFailed?: true };
type Outcomes<Result> = (Outcome<Result> | undefined)[];

/**
 * Shares a task among the cores, and waits for it without the event loop. The caller claims parts as the others do, so a
 * thread that starts late, or never, costs nothing. Cut the parts by the data alone, and results are the same on any
 * number of cores. Call `end` in a `finally`.
 */
export class Team<Setup, Result> {
  private readonly counters = new Int32Array(new SharedArrayBuffer(16));
  private readonly others: { worker: Worker; port: MessagePort }[] = [];
  private readonly work: (part: number) => Result;

  constructor(task: Task<Setup, Result>, setup: Setup, script?: URL) {
    this.work = task.start(setup);
    try {
      // This file's chunks lie as deep in the package as it does.
      script ??= new URL('../../dist/threads/thread.js', import.meta.url);
      while (this.others.length < threads.count - 1) {
        const { port1, port2: port } = new MessageChannel();
        const assignment: Assignment = { name: task.name, setup, counters: this.counters, port };
        // The flags of a user's program are not for it.
        const worker = new Worker(script, { workerData: assignment, transferList: [port], execArgv: [] });
        worker.on('error', () => {}).unref();
        this.others.push({ worker, port: port1 });
      }
    } catch {
      // Node's permissions may forbid threads, and a user's bundler may leave no way to the script.
    }
  }

  /**
   * One round: the results of so many parts, in order. `tick` hears how many are done, and may throw to cancel. A part
   * that throws is done again here, so the error is the first part's, and keeps its class.
   */
  run(parts: number, tick: (done: number) => void = () => {}): Result[] {
    const first = this.begin(parts);
    const outcomes: Outcomes<Result> = [];
    for (let done; (done = Atomics.load(this.counters, DONE)) < first + parts;) {
      tick(done - first);
      this.workOrWait(outcomes, done);
    }
    this.receive(outcomes);
    return Array.from({ length: parts }, (_, part) =>
      outcomes[part]?.hasFailed ? this.work(part) : (outcomes[part]?.result as Result),
    );
  }

  /**
   * A last round, whose results are used while later parts are under way, and so are never all held. It ends early at
   * the first part that throws. Each thread takes its parts in order, and each part must give something.
   */
  *inOrder(parts: number, tick: () => void): Generator<Result> {
    this.begin(parts);
    const outcomes: Outcomes<Result> = [];
    for (let part = 0; part < parts;) {
      tick();
      const done = Atomics.load(this.counters, DONE);
      this.receive(outcomes);
      const outcome = outcomes[part];
      if (outcome?.hasFailed) return;
      if (outcome) {
        outcomes[part++] = undefined;
        yield outcome.result!;
      } else this.workOrWait(outcomes, done);
    }
  }

  end(): void {
    for (const { worker, port } of this.others.splice(0)) {
      port.close();
      void worker.terminate();
    }
  }

  /** Returns the counters' number for the round's first part. */
  private begin(parts: number): number {
    const { counters } = this;
    const first = Atomics.store(counters, FIRST, counters[END]);
    Atomics.store(counters, END, first + parts);
    Atomics.notify(counters, END);
    return first;
  }

  private workOrWait(outcomes: Outcomes<Result>, done: number): void {
    const part = claim(this.counters);
    if (part === undefined) Atomics.wait(this.counters, DONE, done, TICK_MS);
    else {
      outcomes[part] = attempt(this.work, part);
      Atomics.add(this.counters, DONE, 1);
    }
  }

  private receive(outcomes: Outcomes<Result>): void {
    for (const { port } of this.others)
      for (let got; (got = receiveMessageOnPort(port));) outcomes[got.message.part] = got.message;
  }
}

/** All that one of a team's other threads does, until it is ended. */
export function serve(tasks: Task<never, unknown>[]): never {
  const { name, setup, counters, port } = workerData as Assignment;
  const task = tasks.find((each) => each.name === name)!;
  const work = task.start(setup as never);
  for (;;) {
    const end = Atomics.load(counters, END);
    for (let part; (part = claim(counters)) !== undefined;) {
      const outcome = attempt(work, part);
      if (outcome.hasFailed || outcome.result !== undefined) {
        const arrays = (!outcome.hasFailed && task.arraysOf?.(outcome.result)) || [];
        const buffers = arrays.map(({ buffer }) => buffer as ArrayBuffer);
        const { hasFailed } = attempt(() => port.postMessage(outcome, buffers), part);
        if (hasFailed) port.postMessage({ part, hasFailed });
      }
      Atomics.add(counters, DONE, 1);
      Atomics.notify(counters, DONE);
    }
    Atomics.wait(counters, END, end);
  }
}

function claim(counters: Int32Array): number | undefined {
  for (let next; (next = Atomics.load(counters, NEXT)) < Atomics.load(counters, END);)
    if (Atomics.compareExchange(counters, NEXT, next, next + 1) === next)
      return next - Atomics.load(counters, FIRST);
  return undefined;
}

function attempt<Result>(work: (part: number) => Result, part: number): Outcome<Result> {
  try {
    return { part, result: work(part) };
  } catch {
    return { part, hasFailed: true };
  }
}
