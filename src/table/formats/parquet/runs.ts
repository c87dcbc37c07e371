import { deltaBinaryUnpack } from 'hyparquet/src/delta.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { LIMITS } from '../../limits';

// The library believes every length that it reads, and would fill the memory for a false one. These check them first.

export const readerOf = (bytes: Uint8Array): { view: DataView; offset: number } => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

export function ensure(isSound: unknown, fault: string): asserts isSound {
  if (!isSound) throw new Error(fault);
}

/** Fills `into` with run-length encoded numbers of so many bits, none above `most`. */
export function readRuns<Into extends Uint8Array | Uint32Array>(
  bytes: Uint8Array,
  width: number,
  most: number,
  into: Into,
): Into {
  ensure(width <= 32, 'a width is over 32 bits');
  if (width > 0) {
    checkRuns(bytes, width, into.length);
    readRleBitPackedHybrid(readerOf(bytes), width, into, bytes.length);
  }
  for (let at = 0; at < into.length; at++) if (into[at] > most) throw new Error('a code is out of range');
  return into;
}

/** Packed runs may be padded. A repeat may not. */
export function checkRuns(bytes: Uint8Array, width: number, count: number): void {
  const reader = readerOf(bytes);
  for (let left = count; left > 0;) {
    const header = readVarInt(reader);
    const [isPacked, length] = [header & 1, header >>> 1];
    // Zeroed bytes read as empty runs, which no writer makes.
    ensure(length > 0, 'a run is empty');
    ensure(isPacked ? length * width <= bytes.length : length <= left, 'a run is longer than its page');
    reader.offset += isPacked ? length * width : Math.ceil(width / 8);
    left -= isPacked ? 8 * length : length;
  }
}

/** Values that each begin as the last did can unpack to far more than their page. */
export function checkPrefixes(bytes: Uint8Array, count: number): void {
  const prefixes = new Int32Array(count);
  deltaBinaryUnpack(readerOf(bytes), count, prefixes);
  const total = prefixes.reduce((sum, length) => sum + length, 0);
  ensure(
    total <= LIMITS.fileBytes && prefixes.every((length) => length >= 0 && length <= bytes.length),
    'a prefix is longer than its page',
  );
}
