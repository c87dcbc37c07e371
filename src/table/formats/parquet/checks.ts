import { deltaBinaryUnpack } from 'hyparquet/src/delta.js';
import { LIMITS, watchdog } from '../../limits';
import { damaged } from '../faults';

// The library believes every length that it reads, and would fill the memory for a false one. These check them first.

export const readerOf = (bytes: Uint8Array): { view: DataView; offset: number } => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

export function ensure(isSound: unknown, fault: string): asserts isSound {
  if (!isSound) throw new Error(fault);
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

/** Many times what sound bytes take on a slow machine. */
const [LEAST_MS, MS_PER_BYTE] = [4000, 2e-4];

/** Decodes so many bytes. The libraries can loop for ever on damaged ones. */
export function unlessDamaged<Value>(bytes: number, work: () => Value): Value {
  try {
    const done = watchdog.withinTime(Math.ceil(LEAST_MS + MS_PER_BYTE * (bytes > 0 ? bytes : 0)), work);
    ensure(done, 'decoding it does not come to an end');
    return done.value;
  } catch (error) {
    throw damaged('Parquet file', error);
  }
}
