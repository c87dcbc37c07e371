import code from '../../wasm/build/lane.json';
import { reservingAddresses } from '../common/wasm';

/** What wasm/lane.ts exports. An address past 2 GB comes back negative. */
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

let compiled: WebAssembly.Module | undefined;

export function startLane(): LaneInstance {
  const module = (compiled ??= new WebAssembly.Module(Uint8Array.from(code)));
  return reservingAddresses(() => new WebAssembly.Instance(module)).exports as unknown as LaneInstance;
}
