import { fileURLToPath } from 'node:url';
import { parentPort, resourceLimits } from 'node:worker_threads';
import { toProblem } from '../common/errors';
import type { Monitor } from '../common/progress';
import { addressSpace } from '../common/wasm';
import { heap } from '../table/limits';
import { parseSettings } from '../options/file';
import { problemInEditor, resultInEditor, runJob } from './editor-jobs';
import { OpenFile } from './open-file';
import type { Content, FromWorker, JobOutcome, ToWorker } from './protocol';

const REPORT_EVERY_MS = 100;

/** Sorting takes about 160 bytes for each value, and half of the heap is left for all else. */
heap.mostSorted = (resourceLimits.maxOldGenerationSizeMb! * 2 ** 20) / 320;

class Cancelled extends Error {}

const files = new Map<string | undefined, OpenFile>();
const post = (message: FromWorker): void => parentPort!.postMessage(message);

parentPort!.on('message', async (message: ToWorker) => {
  if (message.type === 'open') open(message.file, message.content);
  else if (message.type === 'close') files.delete(message.file);
  else post({ ...(await run(message)), memories: memoriesHeld() });
});

/** A WebAssembly memory lasts until it is collected, and an idle worker collects nothing. */
let memories: WeakRef<WebAssembly.Memory>[] = [];
addressSpace.onReserved = (memory) => memories.push(new WeakRef(memory));

function memoriesHeld(): number {
  memories = memories.filter((memory) => memory.deref());
  return memories.length;
}

function open(file: string, content: Content): void {
  if (files.has(file)) files.get(file)!.update(content);
  else files.set(file, new OpenFile(file, content));
}

async function run(message: Extract<ToWorker, { type: 'run' }>): Promise<JobOutcome> {
  const { file, settingsText, job, params, cancelled } = message;
  const opened = files.get(file);
  try {
    const handle = { saved: parseSettings(settingsText), path: pathOf(file), open: opened?.open };
    const result = await runJob(job, handle, params as object, monitorOf(cancelled));
    return { type: 'result', result: resultInEditor(job, result, settingsText) };
  } catch (error) {
    return error instanceof Cancelled
      ? { type: 'cancelled' }
      : { type: 'problem', problem: problemInEditor(toProblem(error), settingsText) };
  }
}

const pathOf = (file?: string): string | undefined =>
  file?.startsWith('file:') ? fileURLToPath(file) : undefined;

/** A busy thread cannot hear messages, so cancelling is a flag in shared memory. */
function monitorOf(cancelled: Int32Array): Monitor {
  let nextReport = performance.now() + REPORT_EVERY_MS;
  return (progress) => {
    if (Atomics.load(cancelled, 0) !== 0) throw new Cancelled();
    if (performance.now() < nextReport) return;
    nextReport = performance.now() + REPORT_EVERY_MS;
    post({ type: 'progress', progress });
  };
}
