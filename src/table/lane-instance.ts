import code from '../../wasm/build/lane.json';
import { createMemory } from '../common/wasm';
import { LIMITS } from './limits';

/** What wasm/lane.ts exports, and its memory, whose views end whenever it grows. An address past 2 GB comes back negative. */
export interface LaneInstance {
  memory: WebAssembly.Memory;
  open(width: number, columns: number, rows: number): number;
  openColumn(column: number, field: number): void;
  allocate(length: number): number;
  readPlain(start: number, end: number, firstLine: number, delimiter: number, longest: number): number;
  lineReached(): number;
  addValue(column: number, start: number, length: number): void;
  endRow(onLine: number): void;
  rowsInBlock(): number;
  emptyBlock(): void;
  distinctValues(column: number): number;
  drainValues(column: number, into: number, room: number): number;
}

const FIRST_BYTES = 2 ** 19;

let compiled: WebAssembly.Module | undefined;

export function startLane(): LaneInstance {
  compiled ??= new WebAssembly.Module(Uint8Array.from(code));
  const memory = createMemory(FIRST_BYTES, LIMITS.distinctBytes);
  return { ...new WebAssembly.Instance(compiled, { env: { memory } }).exports, memory } as LaneInstance;
}
