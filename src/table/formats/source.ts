import { type Place, UserError } from '../../common/errors';
import { hint, say } from '../../common/message';

export const CHUNK_BYTES = 2 ** 20;

/** A file's bytes, which can be read from the start any number of times. */
export interface Source {
  size: number;
  /** A chunk may be overwritten once the next is asked for. */
  chunks(): Iterable<Buffer>;
  /** Where it is a file on disk. */
  open?(): OpenedFile;
}

/** It stays the same file even if another takes its name, and any thread can read it by its descriptor. */
export interface OpenedFile {
  descriptor: number;
  /** Returns how many bytes there were. */
  read(into: Buffer, position: number): number;
  chunks(start: number): Iterable<Buffer>;
  close(): void;
}

/** Those of a file as it is stored, which can also be read from any offset. */
export interface Bytes extends Source {
  slice(start: number, end: number): Buffer;
}

export function memorySource(bytes: Buffer, chunkBytes = CHUNK_BYTES): Bytes {
  return {
    size: bytes.length,
    slice: (start, end) => bytes.subarray(start, end),
    *chunks() {
      for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
    },
  };
}

/** No table holds a NUL, and a replacement character marks bytes that the encoding could not read. */
export function isGarbled(text: string): boolean {
  return text.includes('\uFFFD') || text.includes('\0');
}

export function notText(place: Place): UserError {
  return new UserError(
    'not-text',
    'Some characters cannot be read: the file is in another encoding, or is no text.',
    say`Choose its encoding${hint('--encoding, or "encoding" in the settings file')}. Excel writes windows1252 or utf16le.`,
    place,
  );
}
