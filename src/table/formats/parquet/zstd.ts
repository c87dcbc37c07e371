import type { Compressors } from 'hyparquet';
import { ZSTDDecoder } from 'zstddec';
import { outOfAddresses } from '../../../common/wasm';

/** The reference decoder of Zstandard, which Polars writes. It gives no bytes for a damaged page, so check their number. */
export async function loadZstd(): Promise<NonNullable<Compressors['ZSTD']>> {
  const decoder = new ZSTDDecoder();
  await decoder.init().catch((error: unknown) => {
    throw error instanceof RangeError ? outOfAddresses() : error;
  });
  return (packed, size) => decoder.decode(packed, size);
}
