import { existsSync, statSync } from 'node:fs';
import { settingsPathOf } from '../table/formats/file-names';
import { openTable } from '../table/formats/formats';
import { LIMITS } from '../table/limits';
import type { Reading } from '../table/reading';
import type { Bytes } from '../table/formats/source';
import type { Settings } from '../options/settings';
import type { OpenTable } from './context';
import { fileSource, readTextFile, withFile } from './files';

export async function openBytes(source: Bytes, reading: Reading, name?: string): Promise<OpenTable> {
  return { frame: await openTable(await unpacked(source), reading, name), source };
}

/** gzip is known by its first bytes, whatever the name. */
export async function unpacked(source: Bytes, room = LIMITS.fileBytes): Promise<Bytes> {
  const [first, second] = source.slice(0, 2);
  return first === 0x1f && second === 0x8b ? (await import('./gzip')).gunzip(source, room) : source;
}

export const isFolder = (path: string): boolean => withFile('read', path, () => statSync(path)).isDirectory();

/** A file, a folder of parts, or "-" for standard input. */
export async function openPath(path: string, reading: Reading): Promise<OpenTable> {
  if (path !== '-' && isFolder(path)) return (await import('./folder')).openFolder(path, reading);
  return openBytes(fileSource(path), reading, path);
}

/** The settings file beside a table, if there is one. */
export async function savedSettings(table: string): Promise<Settings> {
  const path = settingsPathOf(table);
  if (table === '-' || !existsSync(path)) return {};
  return (await import('../options/file')).parseSettings(readTextFile(path));
}
