import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import type { Compressors } from 'hyparquet';
import { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';

/** Each fills a page of the stated size and no more, whatever its bytes would unpack to. Node's own check gzip's checksum. */
export const CODECS: Compressors = {
  BROTLI: (input, maxOutputLength) => brotliDecompressSync(input, { maxOutputLength }),
  GZIP: (input, maxOutputLength) => gunzipSync(input, { maxOutputLength }),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
};
