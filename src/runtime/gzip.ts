import { createGunzip, gunzipSync } from 'node:zlib';
import { damaged } from '../table/formats/faults';
import { tooLarge } from '../table/limits';
import { type Bytes, CHUNK_BYTES, memorySource } from '../table/formats/source';

/** The file is measured first, so that one which unpacks past `room` is refused without being held. */
export async function gunzip(packed: Bytes, room: number): Promise<Bytes> {
  const refusal = tooLarge('The table unpacks to more than 1 GB');
  if (packed.size > room) throw refusal;
  const bytes = packed.slice(0, packed.size);
  try {
    let size = 0;
    const stream = createGunzip({ chunkSize: CHUNK_BYTES });
    for await (const piece of stream.end(bytes)) {
      if ((size += piece.length) > room) throw refusal;
    }
    // zlib takes a zero after one member for padding, and would drop the members that follow.
    if (bytes.subarray(stream.bytesWritten).some(Boolean)) throw new Error('more follows its end');
    // One chunk that holds it all is not copied.
    return memorySource(gunzipSync(bytes, { chunkSize: size + 64 }));
  } catch (error) {
    throw damaged('gzip file', error);
  }
}
