import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { UserError } from '../common/errors';
import { outOfAddresses } from '../common/wasm';
import { quoted } from '../common/words';
import type { LibraryModel } from '../models/imported/library-model';
import { onnxModel } from '../models/imported/onnx/model';
import { planOf } from '../models/imported/onnx/plan';
import { Refusals, runtimeSays } from '../models/imported/onnx/refusals';
import type { Runner, Tensor } from '../models/imported/onnx/tensors';
import type { Failure, Reply, Request } from './onnx-thread';
import { withinTime } from './time-limit';

/** This file's chunks lie as deep in the package as it does. */
const SCRIPT = new URL('../../dist/onnx/thread.js', import.meta.url);
const MOST_GIGABYTES = 2;
/** For loading a model, and for each run, with a second more for each 4 MB of the model. */
const SECONDS = 5;
const IDLE_SECONDS = 10;
const HEAP_MB = 256;

/**
 * ONNX Runtime has a thread of its own, since nothing else can stop a graph or give its memory back. The thread holds
 * one model, and ends when it has had no work for a while. The next run starts another.
 */
let thread: { worker: Worker; model?: Uint8Array } | undefined;
let queue: Promise<unknown> = Promise.resolve();
let idle: NodeJS.Timeout | undefined;

export async function readOnnx(bytes: Uint8Array, name: string, seconds = SECONDS): Promise<LibraryModel> {
  const refusals = new Refusals(name);
  const forSize = Math.floor(bytes.length / 4e6);
  const run: Runner = async ({ model, outputs, treeSeconds }, batches) => {
    clearTimeout(idle);
    const own = (thread ??= { worker: start() });
    try {
      if (own.model !== model) {
        own.model = undefined;
        await ask(own.worker, { model }, SECONDS + forSize + Math.round(4 * treeSeconds), refusals);
        own.model = model;
      }
      return await ask(own.worker, { outputs, batches }, seconds + forSize, refusals);
    } finally {
      // The longer a model takes to load, the longer it is worth keeping.
      idle = setTimeout(end, 1000 * (IDLE_SECONDS + 20 * treeSeconds)).unref();
    }
  };
  // Each step of reading has a limit, but a file can repeat the costliest.
  const plan = withinTime(1000 * (2 * SECONDS + forSize), () => planOf(bytes, refusals));
  if (!plan) throw refusals.tooLarge(`takes more than ${2 * SECONDS + forSize} s to read`);
  return onnxModel(plan.value, refusals, (...request) => {
    const results = queue.then(() => run(...request));
    queue = results.catch(() => {});
    return results;
  });
}

function start(): Worker {
  // With streams of its own, which nothing reads, it prints nothing. The flags of a user's program are not for it.
  const options = {
    stdout: true,
    stderr: true,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  };
  const worker = new Worker(SCRIPT, { ...options, workerData: { mostBytes: MOST_GIGABYTES * 2 ** 30 } });
  worker.on('error', () => thread?.worker === worker && end()).unref();
  return worker;
}

function end(): void {
  void thread?.worker.terminate();
  thread = undefined;
}

async function ask(
  worker: Worker,
  request: Request,
  seconds: number,
  refusals: Refusals,
): Promise<Tensor[][]> {
  const late = new AbortController();
  const before = process.cpuUsage();
  let waited = 0;
  // On a busy machine the time goes by while the process hardly runs.
  const clock = setInterval(() => {
    const { user, system } = process.cpuUsage(before);
    waited += 0.25;
    if (waited >= seconds && ((user + system) / 1e6 >= seconds || waited >= 20 * seconds)) late.abort();
  }, 250);
  worker.postMessage(request);
  const [reply]: Reply[] = await once(worker, 'message', { signal: late.signal })
    .catch((error) => {
      end();
      if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') throw refusals.tooLarge('gives too much text');
      if (!late.signal.aborted) throw error;
      throw refusals.tooLarge(
        `takes more than ${seconds} s to ${'model' in request ? 'load' : 'score a few rows'}`,
      );
    })
    .finally(() => clearInterval(clock));
  if ('results' in reply) return reply.results;
  if (reply.failure.cause === 'crash' || reply.failure.cause === 'addresses') end();
  throw refusalOf(reply.failure, 'model' in request, refusals);
}

function refusalOf({ cause, detail }: Failure, isLoading: boolean, refusals: Refusals): UserError {
  if (cause === 'addresses') return outOfAddresses();
  if (cause === 'memory') return refusals.tooLarge(`asks for more than ${MOST_GIGABYTES} GB of memory`);
  if (cause === 'crash') return refusals.damaged();
  const [, operator] =
    /(?:implementation for|No Op registered for|Fatal error:) ([^\s(]+)/.exec(detail) ??
    /'tensor\(double\)' of input .* of operator \((\w+)\)/.exec(detail) ??
    [];
  if (operator)
    return refusals.unsupported(
      `uses ${quoted(operator)} in a way that ONNX Runtime cannot run`,
      'Export it with standard operators, and with its numbers as float32.',
    );
  if (/Unsupported model IR version|official support for domain/.test(detail))
    return refusals.unsupported(
      'follows a later version of ONNX than is read here',
      'Export it with an earlier set of operators, such as 17.',
    );
  return isLoading
    ? refusals.damaged(detail)
    : refusals.unsupported(`fails when it is run. ${runtimeSays(detail)}`);
}
