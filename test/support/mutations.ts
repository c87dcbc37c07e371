import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { onTestFinished } from 'vitest';
import { ROOT } from './data';

const SECONDS = 10;

const READER = `
  import { parentPort } from 'node:worker_threads';
  import { toProblem } from './src/common/errors';
  import { openBytes } from './src/runtime/open-table';
  import { memorySource } from './src/table/formats/source';
  import { asWritten } from './src/table/stored-columns';

  parentPort.on('message', async ({ bytes, name, reading }) => {
    try {
      const { frame } = await openBytes(memorySource(Buffer.from(bytes)), reading, name);
      const columns = (await frame.load([...frame.names.keys()])).map(asWritten);
      await frame.original([...frame.names, ...(frame.nested?.names ?? [])]);
      const cells = columns.map(({ spellings, codes }) => Array.from(codes, (code) => spellings[code]));
      parentPort.postMessage({ table: { names: frame.names, cells } });
    } catch (error) {
      const { code } = toProblem(error);
      parentPort.postMessage(code === 'internal' ? { fault: error.stack } : { refusal: code });
    }
  });`;

let bundled;

/**
 * Reads bytes to `{ table }` or `{ refusal }`, and throws on an internal error or a hang. It reads in a
 * thread, since no timer can stop a loop in this one. The thread lasts for one test, or until the hook `onEnd`.
 */
export function timedReader(onEnd = onTestFinished) {
  bundled ??= buildSync({
    stdin: { contents: READER, resolveDir: ROOT },
    bundle: true,
    write: false,
    platform: 'node',
    mainFields: ['module', 'main'],
  }).outputFiles[0].text;
  let worker;
  onEnd(async () => void (await worker?.terminate()));
  return async (bytes, name, reading = {}) => {
    worker ??= new Worker(bundled, { eval: true });
    worker.postMessage({ bytes, name, reading });
    const [ending] = await once(worker, 'message', { signal: AbortSignal.timeout(1000 * SECONDS) }).catch(
      (error) => {
        void worker.terminate();
        worker = undefined;
        throw error.name === 'AbortError' ? new Error(`Reading ${name} took over ${SECONDS} s.`) : error;
      },
    );
    if (ending.fault) throw new Error(ending.fault);
    return ending;
  };
}

/** fast-check favours small numbers, which would leave most of a file untouched. */
const share = fc.noBias(fc.nat(2 ** 24 - 1)).map((number) => number / 2 ** 24);
const length = fc.integer({ min: 1, max: 64 });
const change = fc.oneof(
  { arbitrary: fc.record({ at: share, bit: fc.nat(7) }), weight: 6 },
  { arbitrary: fc.record({ at: share, cut: fc.constant(Infinity) }), weight: 1 },
  { arbitrary: fc.record({ at: share, cut: length }), weight: 1 },
  { arbitrary: fc.record({ at: share, put: fc.uint8Array({ minLength: 1, maxLength: 16 }) }), weight: 1 },
  { arbitrary: fc.record({ at: share, again: length }), weight: 1 },
  {
    arbitrary: fc.record({ at: share, cut: fc.constant(4), put: fc.constant([255, 255, 255, 127]) }),
    weight: 1,
  },
);

/** Up to three of: a flipped bit, the end cut off, a run deleted, inserted or repeated, and a huge number. */
export const mutations = fc.array(change, { minLength: 1, maxLength: 3 });

export function mutated(whole, changes) {
  return changes.reduce((bytes, { at: where, bit, cut = 0, put = [], again }) => {
    const at = Math.floor(where * bytes.length);
    if (bit !== undefined) [cut, put] = [1, [bytes[at] ^ (1 << bit)]];
    if (again) put = bytes.subarray(at, at + again);
    return Buffer.concat([bytes.subarray(0, at), Buffer.from(put), bytes.subarray(at + cut)]);
  }, Buffer.from(whole));
}
