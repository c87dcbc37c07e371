import type { Checkpoint } from './budget';
import { allocateCodes, type Codes, type Variable } from '../../table/values/variable';
import code from '../../../wasm/build/cells.json';
import { compiledModule, createMemory } from '../../common/wasm';

/** A table of this size stays in the processor's cache, and a long file often has few enough cells to fit it. */
const CACHED_BITS = 17;

/** Rows split into cells, which are numbered by first appearance. */
export interface Partition {
  count: number;
  /** The cell of each row. */
  cellOf: Uint32Array;
}

/** Group g holds `rows[start[g]]` up to, but not including, `rows[start[g + 1]]`. */
export interface Members {
  start: Uint32Array;
  rows: Uint32Array;
}

/** Splits cells by a variable, in time that depends on the number of rows alone. `into` may be the parent's `cellOf`. */
export function split(parent: Partition, variable: Variable, into: Uint32Array): Partition {
  return splitByDigits(parent, [variable], into);
}

/** By several variables at once, as the digits of one number. It must fit in 32 bits. */
function splitByDigits(parent: Partition, variables: Variable[], into: Uint32Array): Partition {
  const rows = parent.cellOf.length;
  const { loops, integers, slots } = workspaceFor(rows);
  const [cellOf, codeOf, finer] = integers;
  cellOf.set(parent.cellOf);
  codeOf.set(variables[0].codes);
  let numbers = variables[0].categories.length;
  for (let at = 1; at < variables.length; at++) {
    const { codes, categories } = variables[at];
    finer.set(codes);
    loops.append(rows, codeOf.byteOffset, finer.byteOffset, categories.length);
    numbers *= categories.length;
  }
  const shared = [rows, cellOf.byteOffset, codeOf.byteOffset, finer.byteOffset, slots.byteOffset];
  const bits = slotBits(rows);
  const count =
    parent.count * numbers <= 2 ** bits
      ? loops.splitByIndex(...shared, parent.count, numbers)
      : (bits > CACHED_BITS + 1 && loops.splitByHash(...shared, CACHED_BITS)) ||
        loops.splitByHash(...shared, bits);
  into.set(finer.subarray(0, rows));
  return { count, cellOf: into };
}

/** The work of one split. Setting it up costs as much as some rows do. */
export function splitSteps(rows: number): number {
  return rows + 400;
}

/** The cells of some variables together, split by one at a time, which is how a search's work is counted. */
export function splitByAll(variables: Variable[], into: Uint32Array, checkpoint: Checkpoint): Partition {
  return splitInTurn(
    variables.map((variable) => [variable]),
    into,
    checkpoint,
  );
}

/** The same cells, in as few splits as can be. */
export function splitAtOnce(variables: Variable[], into: Uint32Array, checkpoint: Checkpoint): Partition {
  const turns: Variable[][] = [];
  let numbers = Infinity;
  for (const variable of variables) {
    numbers *= variable.categories.length;
    if (numbers <= 2 ** 32) turns.at(-1)!.push(variable);
    else {
      turns.push([variable]);
      numbers = variable.categories.length;
    }
  }
  return splitInTurn(turns, into, checkpoint);
}

function splitInTurn(turns: Variable[][], into: Uint32Array, checkpoint: Checkpoint): Partition {
  let partition: Partition = { count: Math.min(1, into.length), cellOf: into.fill(0) };
  for (const variables of turns) {
    if (partition.count === into.length) break;
    checkpoint(splitSteps(into.length));
    partition = splitByDigits(partition, variables, into);
  }
  return partition;
}

/** Lists the rows of each group in order: all of them, or only those given. */
export function membersOf(groupOf: Codes, groups: number, only?: Uint32Array): Members {
  if (only) {
    const { start, rows } = membersOf(pick(groupOf, only, new Uint32Array(only.length)), groups);
    return { start, rows: pick(only, rows, rows) };
  }
  const { loops, integers } = workspaceFor(Math.max(groupOf.length, groups + 1));
  const [given, start, rows] = integers;
  given.set(groupOf);
  loops.sortByGroup(groupOf.length, given.byteOffset, groups, start.byteOffset, rows.byteOffset);
  return { start: start.slice(0, groups + 1), rows: rows.slice(0, groupOf.length) };
}

export function firstRows({ count, cellOf }: Partition): Uint32Array {
  const firsts = new Uint32Array(count);
  for (let row = 0, cell = 0; cell < count && row < cellOf.length; row++)
    if (cellOf[row] === cell) firsts[cell++] = row;
  return firsts;
}

/** Fills `into` with the codes of these rows. */
export function pick<Into extends Codes>(codes: Codes, rows: Uint32Array, into: Into): Into {
  const { loops, integers } = workspaceFor(Math.max(codes.length, rows.length));
  const [values, places, picked] = integers;
  values.set(codes);
  places.set(rows);
  loops.pick(rows.length, values.byteOffset, places.byteOffset, picked.byteOffset);
  into.set(picked.subarray(0, rows.length));
  return into;
}

/** The variable for some of its rows. It keeps every category, so that codes mean the same in both. */
export function restrict<V extends Variable>(variable: V, rows: Uint32Array): V {
  return {
    ...variable,
    codes: pick(variable.codes, rows, allocateCodes(rows.length, variable.categories.length)),
  };
}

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

/** Weak, so that a large one is freed once its job is over. */
let latest: WeakRef<Workspace> | undefined;

/** So many rows fill at most half of 2^bits slots. */
function slotBits(rows: number): number {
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
  const floats = new Float64Array(memory.buffer, FIRST_ADDRESS, 4 * capacity);
  const integers = new Uint32Array(memory.buffer, FIRST_ADDRESS + floats.byteLength);
  const quarters = [0, 1, 2, 3].map((at) => [at * capacity, (at + 1) * capacity]);
  return {
    capacity,
    loops: new WebAssembly.Instance(compiledModule(code), { env: { memory } }).exports as Loops,
    floats: quarters.map((range) => floats.subarray(...range)),
    integers: quarters.map((range) => integers.subarray(...range)),
    slots: integers.subarray(4 * capacity),
  };
}
