import code from '../../../../wasm/build/parquet.json';
import { compiledModule, createMemory } from '../../../common/wasm';
import { ensure } from './checks';

/** What wasm/parquet.ts exports. */
type Loops = Record<'readLevels' | 'readPlaces' | 'unsnappy', (...numbers: number[]) => number>;

const FAULTS = ['a run is empty', 'a run is longer than its page', 'a code is out of range'];
const STEP_BYTES = 2 ** 24;
/** The compiler keeps the first kilobyte. */
const FIRST_ADDRESS = 2 ** 10;
/** With the gaps between arrays. */
const OWN_BYTES = 2 * FIRST_ADDRESS;

/** Weak, so that a large one is freed once its job is over. */
let latest: WeakRef<Decoder> | undefined;

/** With room for so many bytes. Fresh memory costs more than decoding does, so what it gave before is overwritten. */
export function decoderFor(bytes: number): Decoder {
  let decoder = latest?.deref();
  if (!decoder || decoder.buffer.byteLength < bytes + OWN_BYTES)
    latest = new WeakRef((decoder = new Decoder(Math.ceil((bytes + OWN_BYTES) / STEP_BYTES) * STEP_BYTES)));
  decoder.clear();
  return decoder;
}

/** Decodes one page. Its results are views of its own memory. */
export class Decoder {
  readonly buffer: ArrayBuffer;
  private readonly loops: Loops;
  private free = 0;

  constructor(bytes: number) {
    const memory = createMemory(bytes);
    this.loops = new WebAssembly.Instance(compiledModule(code), { env: { memory } }).exports as Loops;
    this.buffer = memory.buffer;
  }

  clear(): void {
    this.free = FIRST_ADDRESS;
  }

  unsnappy(packed: Uint8Array, size: number): Uint8Array {
    const [from, into] = [this.addressOf(packed), this.take(size)];
    try {
      this.loops.unsnappy(from, packed.length, into.byteOffset, size);
    } catch {
      throw new Error('a page does not unpack to its size');
    }
    return into;
  }

  /** So many run-length encoded levels, none above `most`, and how many are that. */
  levels(bytes: Uint8Array, most: number, count: number): [Uint8Array, number] {
    const into = this.take(count);
    return [into, this.readRuns('readLevels', bytes, 32 - Math.clz32(most), most + 1, into)];
  }

  /** So many run-length encoded places in a dictionary of this size. */
  places(bytes: Uint8Array, width: number, size: number, count: number): Uint32Array {
    const into = new Uint32Array(this.buffer, this.take(4 * count).byteOffset, count);
    this.readRuns('readPlaces', bytes, width, size, into);
    return into;
  }

  doubles(bytes: Uint8Array, count: number): Float64Array {
    ensure(8 * count <= bytes.length, 'values are longer than their page');
    return new Float64Array(this.buffer, this.copy(bytes).byteOffset, count);
  }

  private readRuns(
    loop: 'readLevels' | 'readPlaces',
    bytes: Uint8Array,
    width: number,
    limit: number,
    into: Uint8Array | Uint32Array,
  ): number {
    ensure(width <= 32, 'a width is over 32 bits');
    if (width === 0) {
      ensure(limit > 0 || into.length === 0, FAULTS[2]);
      return into.fill(0).length;
    }
    const found = this.loops[loop](
      this.addressOf(bytes),
      bytes.length,
      width,
      limit,
      into.byteOffset,
      into.length,
    );
    ensure(found >= 0, FAULTS[-1 - found]);
    return found;
  }

  private addressOf(bytes: Uint8Array): number {
    return (bytes.buffer === this.buffer ? bytes : this.copy(bytes)).byteOffset;
  }

  private copy(bytes: Uint8Array): Uint8Array {
    const copy = this.take(bytes.length);
    copy.set(bytes);
    return copy;
  }

  /** Aligned, and with room after it for a wide store. */
  private take(length: number): Uint8Array {
    const taken = new Uint8Array(this.buffer, this.free, length);
    this.free += 16 * Math.ceil(length / 16 + 1);
    return taken;
  }
}
