import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Settings } from '../options/settings';
import { settingsPathOf } from '../table/formats/file-names';
import type { Reading } from '../table/reading';
import { fileSource, readTextFile, withFile } from './files';
import { openBytes, type OpenTable } from './open-table';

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

/** A settings file names other files from the folder of its table, `beside`. */
export const pathBeside = (path: string, beside?: string): string =>
  beside === undefined ? path : resolve(dirname(beside), path);
