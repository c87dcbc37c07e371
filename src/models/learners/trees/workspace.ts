import code from '../../../../wasm/build/trees.json';
import { createMemory } from '../../../common/wasm';

/** What wasm/trees.ts exports. An array is passed as its `byteOffset`. */
export type Loops = Record<
  'reset' | 'count' | 'subtract' | 'partition' | 'layOut' | 'nest' | 'addTree',
  (...numbers: number[]) => number
>;
type Workspace = { buffer: ArrayBuffer; loops: Loops };

/** The compiler keeps the first kilobyte. */
export const FIRST_ADDRESS = 2 ** 10;
const SMALLEST_BYTES = 2 ** 22;

let compiled: WebAssembly.Module | undefined;
/** Weak, so that a large one is freed once its job is over. */
let latest: WeakRef<Workspace> | undefined;

/** All who use the loops share one memory, so nothing in it outlasts the next caller. */
export function workspaceOf(bytes: number): Workspace {
  const known = latest?.deref();
  if (known && known.buffer.byteLength >= bytes) return known;
  const memory = createMemory(Math.max(SMALLEST_BYTES, 2 * bytes));
  compiled ??= new WebAssembly.Module(Buffer.from(code, 'base64'));
  const loops = new WebAssembly.Instance(compiled, { env: { memory } }).exports as Loops;
  const made = { buffer: memory.buffer, loops };
  latest = new WeakRef(made);
  return made;
}
