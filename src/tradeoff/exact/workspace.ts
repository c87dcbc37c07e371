import code from '../../../wasm/build/cells.json';
import { createMemory } from '../../common/wasm';

/** What wasm/cells.ts exports. An array is passed as its `byteOffset`. */
type Loops = Record<'splitByIndex' | 'splitByHash', (...numbers: number[]) => number> &
  Record<'tallyByIndex' | 'tallyByLabel' | 'sortByGroup' | 'pick' | 'append', (...numbers: number[]) => void>;

/**
 * The loops of wasm/cells.ts, and arrays that they can reach. A caller copies in, runs one loop and copies out, so
 * nothing here lasts from one call to the next. Copying costs far less than the loops do.
 */
export interface Workspace {
  capacity: number;
  loops: Loops;
  integers: Uint32Array[];
  floats: Float64Array[];
  slots: Uint32Array;
}

const SMALLEST_CAPACITY = 2 ** 12;
/** The compiler keeps the first kilobyte. */
const FIRST_ADDRESS = 2 ** 10;

let compiled: WebAssembly.Module | undefined;
/** Weak, so that a large one is freed once its job is over. */
let latest: WeakRef<Workspace> | undefined;

/** So many rows fill at most half of 2^bits slots. */
export function slotBits(rows: number): number {
  return 33 - Math.clz32(rows);
}

/** A workspace with four arrays of each kind, at least this long. */
export function workspaceFor(length: number): Workspace {
  const known = latest?.deref();
  if (known && known.capacity >= length) return known;
  const made = createWorkspace(Math.max(SMALLEST_CAPACITY, 2 ** (32 - Math.clz32(length))));
  latest = new WeakRef(made);
  return made;
}

function createWorkspace(capacity: number): Workspace {
  const slots = 2 ** slotBits(capacity);
  const memory = createMemory(FIRST_ADDRESS + 4 * (8 + 4) * capacity + 4 * slots);
  compiled ??= new WebAssembly.Module(Uint8Array.from(code));
  const floats = new Float64Array(memory.buffer, FIRST_ADDRESS, 4 * capacity);
  const integers = new Uint32Array(memory.buffer, FIRST_ADDRESS + floats.byteLength);
  const quarters = [0, 1, 2, 3].map((at) => [at * capacity, (at + 1) * capacity]);
  return {
    capacity,
    loops: new WebAssembly.Instance(compiled, { env: { memory } }).exports as Loops,
    floats: quarters.map((range) => floats.subarray(...range)),
    integers: quarters.map((range) => integers.subarray(...range)),
    slots: integers.subarray(4 * capacity),
  };
}
