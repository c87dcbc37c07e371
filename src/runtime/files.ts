import {
  accessSync,
  closeSync,
  constants,
  lstatSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../common/errors';
import { decodeText } from '../table/formats/encodings';
import { type Bytes, memorySource, type OpenedFile } from '../table/formats/source';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
  EBUSY: 'another program has locked it',
};

/** Runs file operations, and words their failures for the user. */
export function withFile<Value>(verb: 'read' | 'write', path: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error && 'code' in error)) throw error;
    const cause = CAUSES[String(error.code)] ?? error.message;
    throw new UserError(
      `cannot-${verb}`,
      `Cannot ${verb} ${path}: ${cause}.`,
      'Check the path, and try again.',
    );
  }
}

/** A pipe can be read only once, so a caller that may have to start again keeps what is read whole. */
export const pipes: { kept?: Map<string, Buffer> } = {};

/** The path "-" is standard input. */
export function readWhole(path: string): Buffer {
  const [name, file] = path === '-' ? ['standard input', 0] : [path, path];
  const bytes = pipes.kept?.get(path) ?? withFile('read', name, () => readFileSync(file));
  pipes.kept?.set(path, bytes);
  return bytes;
}

export const readTextFile = (path: string): string => decodeText(readWhole(path), path);

/** So much, and the copies that a reader makes of it, stay in the processor's cache. */
const READ_BYTES = 2 ** 18;

function openFile(path: string): OpenedFile {
  const descriptor = withFile('read', path, () => openSync(path, 'r'));
  const read = (into: Buffer, position: number): number =>
    withFile('read', path, () => readSync(descriptor, into, { position }));
  return {
    descriptor,
    read,
    *chunks(start) {
      const buffer = Buffer.allocUnsafe(READ_BYTES);
      for (let at = start, length; (length = read(buffer, at)) > 0; at += length)
        yield buffer.subarray(0, length);
    },
    close: () => closeSync(descriptor),
  };
}

export function fileSource(path: string): Bytes {
  const stats = path === '-' ? undefined : withFile('read', path, () => statSync(path));
  if (!stats?.isFile()) return memorySource(readWhole(path));
  return {
    size: stats.size,
    open: () => openFile(path),
    slice(start, end) {
      const bytes = Buffer.allocUnsafe(Math.min(end, stats.size) - start);
      const file = openFile(path);
      try {
        return bytes.subarray(0, file.read(bytes, start));
      } finally {
        file.close();
      }
    },
    *chunks() {
      const file = openFile(path);
      try {
        yield* file.chunks(0);
      } finally {
        file.close();
      }
    },
  };
}

/** Also refuses a folder that is not there, or is closed to us. Call this before long work too, so that a refusal comes at once. */
export function refuseToOverwrite(path: string): void {
  if (/(^|[/\\])$/.test(path))
    throw new UserError('cannot-write', `"${path}" is not the name of a file.`, 'Give the new file a name.');
  withFile('write', path, () => accessSync(dirname(path), constants.W_OK));
  if (withFile('write', path, () => lstatSync(path, { throwIfNoEntry: false }))) {
    throw new UserError(
      'exists',
      `${path} already exists, and Fair Audit never overwrites a file.`,
      'Choose another name.',
    );
  }
}
