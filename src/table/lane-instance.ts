import code from '../../wasm/build/lane.json';
import { UserError } from '../common/errors';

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
  compiled ??= new WebAssembly.Module(Uint8Array.from(code));
  try {
    return new WebAssembly.Instance(compiled).exports as unknown as LaneInstance;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new UserError(
      'no-address-space',
      'The reader could not reserve 10 GB of addresses. It uses few of them, but a limit such as ulimit -v counts them all.',
      'Raise that limit, or set NODE_OPTIONS=--disable-wasm-trap-handler.',
    );
  }
}
