import code from '../../../../wasm/build/encoder.json';
import { createMemory } from '../../../common/wasm';
import { LIMITS } from '../../limits';

/** What wasm/encoder.ts exports, and its memory, whose views end whenever it grows. An address past 2 GB comes back negative. */
export interface EncoderInstance {
  memory: WebAssembly.Memory;
  open(width: number, columns: number, rows: number): number;
  openColumn(column: number, field: number, holdsScores: boolean): void;
  parseColumn(column: number): number;
  sampleOnly(): void;
  bytesOfAll(column: number): number;
  allocate(length: number): number;
  readPlain(start: number, end: number, firstLine: number, delimiter: number, longest: number): number;
  lineReached(): number;
  addValue(column: number, start: number, length: number): void;
  endRow(onLine: number): void;
  rowsInBlock(): number;
  narrow(column: number, bytes: number): number;
  emptyBlock(): void;
  distinctValues(column: number): number;
  readScores(column: number, delimiter: number): number;
  areWhole(column: number): number;
  mergeScores(column: number): number;
  drainValues(column: number, into: number, room: number): number;
}

/**
 * Enough for most files. Once any memory has grown, V8 checks every typed array on each access, which slows
 * training by a tenth.
 */
function firstBytes(fileBytes: number): number {
  return Math.min(2 ** 19 + 32 * fileBytes, 2 ** 25);
}

let compiled: WebAssembly.Module | undefined;

export function startEncoder(fileBytes: number): EncoderInstance {
  compiled ??= new WebAssembly.Module(Uint8Array.from(code));
  const memory = createMemory(firstBytes(fileBytes), LIMITS.distinctBytes);
  const parseNumber = (start: number, length: number): number =>
    Number(Buffer.from(memory.buffer, start >>> 0, length).toString());
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory }, decimal: { parseNumber } });
  return { ...exports, memory } as EncoderInstance;
}
