import code from '../../../../wasm/build/trees.json';
import { compiledModule, createMemory } from '../../../common/wasm';

/** What wasm/trees.ts exports. An array is passed as its `byteOffset`. */
export type Loops = Record<
  | 'reset'
  | 'count'
  | 'add'
  | 'subtract'
  | 'partition'
  | 'bestSplit'
  | 'logistic'
  | 'layOut'
  | 'nest'
  | 'addTree',
  (...numbers: number[]) => number
>;

export interface Workspace {
  buffer: ArrayBufferLike;
  loops: Loops;
}

/** The compiler keeps the first kilobyte, and `logistic` has the next for so many scores and their chances. */
const [SCORES_ADDRESS, LOGISTIC_ROWS] = [2 ** 10, 2 ** 10];
const CHANCES_ADDRESS = SCORES_ADDRESS + 8 * LOGISTIC_ROWS;
export const FIRST_ADDRESS = CHANCES_ADDRESS + 16 * LOGISTIC_ROWS;
const SMALLEST_BYTES = 2 ** 22;

/** Weak, so that a large one is freed once its job is over. */
let latest: WeakRef<Workspace> | undefined;

/** All who use the loops share one memory, so nothing in it outlasts the next caller. */
export function workspaceOf(bytes: number): Workspace {
  const known = latest?.deref();
  if (known && known.buffer.byteLength >= bytes) return known;
  const made = workspaceIn(createMemory(Math.max(SMALLEST_BYTES, 2 * bytes)), compiledModule(code));
  latest = new WeakRef(made);
  return made;
}

export function workspaceIn(memory: WebAssembly.Memory, module: WebAssembly.Module): Workspace {
  return {
    buffer: memory.buffer,
    loops: new WebAssembly.Instance(module, { env: { memory } }).exports as Loops,
  };
}

/** Writes the chances of 0 and of 1 for each of these log-odds. It leaves the rest of the workspace as it is. */
export function logistic(scores: Float64Array, chances: Float64Array): void {
  const { buffer, loops } = workspaceOf(FIRST_ADDRESS);
  const block = new Float64Array(buffer, SCORES_ADDRESS, LOGISTIC_ROWS);
  for (let from = 0; from < scores.length; from += LOGISTIC_ROWS) {
    const some = scores.subarray(from, from + LOGISTIC_ROWS);
    block.set(some);
    loops.logistic(SCORES_ADDRESS, some.length, CHANCES_ADDRESS);
    chances.set(new Float64Array(buffer, CHANCES_ADDRESS, 2 * some.length), 2 * from);
  }
}
