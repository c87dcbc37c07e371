import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
// The build for browsers, which has no way to open a file.
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import type { Batch, Tensor as PlainTensor } from '../models/imported/onnx/tensors';

/** A model to hold in place of the last, or rows for it to score. */
export type Request = { model: Uint8Array } | { outputs: string[]; batches: Batch[] };

export interface Failure {
  cause: 'addresses' | 'memory' | 'crash' | 'refusal';
  detail: string;
}

export type Reply = { results: PlainTensor[][] } | { failure: Failure };

const PAGE_BYTES = 2 ** 16;
/** In one output, which is copied to the other thread. */
const MOST_VALUES = 2 ** 24;
const { mostBytes } = workerData as { mostBytes: number };
let exhausted: Failure['cause'] | undefined;

// The runtime makes its own memory, with room for 4 GB, and has no option for less. Nothing else runs in this thread.
WebAssembly.Memory = class extends WebAssembly.Memory {
  constructor(descriptor: WebAssembly.MemoryDescriptor) {
    exhausted = 'addresses';
    super({ ...descriptor, maximum: mostBytes / PAGE_BYTES });
    exhausted = undefined;
  }
};

env.logLevel = 'fatal';
env.wasm.numThreads = 1;
env.wasm.wasmBinary = readFileSync(join(__dirname, 'runtime.wasm'));

let session: InferenceSession | undefined;

async function answer(request: Request): Promise<PlainTensor[][]> {
  if ('model' in request) {
    await session?.release();
    session = undefined;
    // The graph is run as it is written: an optimizer may change how it rounds.
    session = await InferenceSession.create(request.model, {
      graphOptimizationLevel: 'disabled',
      logSeverityLevel: 4,
    });
    return [];
  }
  const results: PlainTensor[][] = [];
  for (const batch of request.batches) {
    const feeds = batch.map(([name, { type, data, dims }]) => [
      name,
      new Tensor(type as Tensor.Type, data as Tensor.DataType, dims),
    ]);
    const given = await session!.run(Object.fromEntries(feeds), { logSeverityLevel: 4 });
    if (request.outputs.some((name) => given[name].size > MOST_VALUES)) throw new RangeError('too large');
    results.push(
      request.outputs.map((name) => given[name]).map(({ type, dims, data }) => ({ type, dims, data })),
    );
  }
  return results;
}

function failureOf(error: unknown): Failure {
  const text = error instanceof Error ? error.message : '';
  const [, detail] = /ERROR_MESSAGE: ([^]*)/.exec(text) ?? [];
  if (exhausted) return { cause: exhausted, detail: text };
  if (/bad_alloc|bad_array_new_length|failed to allocate|overflow|too large/i.test(text))
    return { cause: 'memory', detail: text };
  return detail === undefined ? { cause: 'crash', detail: text } : { cause: 'refusal', detail };
}

parentPort!.on('message', async (request: Request) => {
  const reply: Reply = await answer(request).then(
    (results) => ({ results }),
    (error) => ({ failure: failureOf(error) }),
  );
  parentPort!.postMessage(reply);
});
