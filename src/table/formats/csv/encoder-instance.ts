import code from '../../../../wasm/build/encoder.json';
import { compiledModule, createMemory } from '../../../common/wasm';
import { LIMITS } from '../../limits';
import { type Categorical, numericColumn, type StoredColumn } from '../../stored-columns';
import { allocateCodes, type Codes, lookUp } from '../../values/variable';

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
  startTranslation(): number;
  extendTranslation(translation: number, column: number, start: number, length: number): void;
  translate(
    translation: number,
    from: number,
    fromBytes: number,
    into: number,
    intoBytes: number,
    rows: number,
  ): void;
}

/**
 * Enough for most files. Once any memory has grown, V8 checks every typed array on each access, which slows
 * training by a tenth.
 */
function firstBytes(fileBytes: number): number {
  return Math.min(2 ** 19 + 32 * fileBytes, 2 ** 25);
}

/** Up to this, clearing a memory costs less than a new one, which soon sets off a full garbage collection. */
const MOST_SPARE_BYTES = 2 ** 22;

let spareMemory: WebAssembly.Memory | undefined;

/** Leaves its memory to the next encoder. Nothing may use this one afterwards. */
export function endEncoder({ memory }: EncoderInstance): void {
  if (memory.buffer.byteLength <= MOST_SPARE_BYTES) spareMemory = memory;
}

function memoryOf(bytes: number): WebAssembly.Memory {
  const memory = spareMemory;
  spareMemory = undefined;
  if (!memory || memory.buffer.byteLength < bytes) return createMemory(bytes, LIMITS.encoderBytes);
  new Uint8Array(memory.buffer).fill(0);
  return memory;
}

export function startEncoder(fileBytes: number): EncoderInstance {
  const memory = memoryOf(firstBytes(fileBytes));
  const parseNumber = (start: number, length: number): number =>
    Number(Buffer.from(memory.buffer, start >>> 0, length).toString());
  const { exports } = new WebAssembly.Instance(compiledModule(code), {
    env: { memory },
    decimal: { parseNumber },
  });
  return { ...exports, memory } as EncoderInstance;
}

/** The scores that are parsed as they are read, with no text kept, and the way to get that back. */
export interface Parsing {
  fields: number[];
  /** Not needed by an encoder that only hands over batches. */
  reread?(field: number, rows: number): Categorical;
}

/** An encoder that has read its file, and a part of its memory that is free and has room for any one value. */
export interface Encoded {
  wasm: EncoderInstance;
  spare: { address: number; room: number };
}

/** A column's values that are new since the last call, each with a NUL after it. A run lasts until the next. */
export function* drained({ wasm, spare: { address, room } }: Encoded, column: number): Generator<Buffer> {
  for (let length; (length = wasm.drainValues(column, address, room)) > 0;)
    yield Buffer.from(wasm.memory.buffer, address, length);
}

/** Values that differ only in outer spaces give the same spelling. */
export function categoricalOf(encoded: Encoded, column: number, codes: Codes): Categorical {
  const texts = Array.from(drained(encoded, column), (bytes) => bytes.toString('utf8', 0, bytes.length - 1));
  const values = ([] as string[]).concat(...texts.map((text) => text.split('\0')));
  const isDistinct = !texts.some((text) => /(^|\0)\s|\s(\0|$)/.test(text));
  const spellings = isDistinct ? values : values.map((value) => value.trim());
  return { kind: 'categorical', spellings, codes, isDistinct, ...(!isDistinct && { untrimmed: values }) };
}

/** The text stays in the encoder's memory, and is sorted out only if it is asked for. */
export function scoreColumnOf(
  encoded: Encoded,
  column: number,
  codes: Codes,
  delimiter: number,
): StoredColumn {
  const { wasm } = encoded;
  const size = wasm.distinctValues(column);
  const asWritten = (): Categorical => {
    const address = wasm.mergeScores(column) >>> 0;
    const merged = allocateCodes(codes.length, wasm.distinctValues(column));
    return categoricalOf(
      encoded,
      column,
      lookUp(codes, new Uint32Array(wasm.memory.buffer, address, size), merged),
    );
  };
  const address = wasm.readScores(column, delimiter) >>> 0;
  if (address === 0) return asWritten();
  const isWhole = !!wasm.areWhole(column);
  const numbers = new Float64Array(wasm.memory.buffer, address, size);
  return numericColumn(lookUp(codes, numbers, new Float64Array(codes.length)), asWritten, isWhole);
}

/** Anything but a plain decimal was parsed as Infinity, and makes it a column of text after all. */
export function parsedColumn(values: Float64Array, field: number, { reread }: Parsing): StoredColumn {
  const text = (): Categorical => reread!(field, values.length);
  return values.includes(Infinity) ? text() : numericColumn(values, text);
}
