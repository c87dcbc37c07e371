import { basename, relative, resolve, sep } from 'node:path';
import { Disposable, FileType, RelativePattern, Uri, workspace } from 'vscode';
import { unlessRefused, UserError } from '../common/errors';
import type { SettingsChange } from '../options/changes';
import { type FolderParts, listParts } from '../runtime/folder-parts';
import { loadSettingsCode, readSettingsText, settingsUriOf } from './settings-file';
import { browseForTable, folderOf, isWithin } from './tables';

/** The settings that name another file. */
export const PATH_SETTINGS = ['join', 'model'] as const;
export type PathSetting = (typeof PATH_SETTINGS)[number];

/** What a table is read from besides its own file: its parts, the joined file, that one's settings, and the model. */
export async function otherFiles(table: Uri, settingsText?: string): Promise<Uri[]> {
  if (table.scheme !== 'file') return [];
  const own = (await statOf(table))?.isFolder ? [table] : [];
  if (!PATH_SETTINGS.some((key) => settingsText?.includes(`"${key}"`))) return own;
  const { join, model } = (await loadSettingsCode()).readableSettings(settingsText);
  const [joined, models] = [join, model].map((path) => (path ? [fileAt(path, table)] : []));
  return [...own, ...joined, ...joined.map(settingsUriOf), ...models];
}

const fileAt = (path: string, table: Uri): Uri => Uri.file(resolve(folderOf(table).fsPath, path));

/** A path is kept from the table's folder, so that the two files can move together. */
export const pathFrom = (table: Uri, file: Uri): string =>
  relative(folderOf(table).fsPath, file.fsPath).replaceAll(sep, '/');

function statOf(uri: Uri): Thenable<{ stamp: string; isFolder: boolean } | undefined> {
  return workspace.fs.stat(uri).then(
    ({ type, mtime, size }) => ({ stamp: `${mtime} ${size}`, isFolder: (type & FileType.Directory) !== 0 }),
    () => undefined,
  );
}

/** A folder that is refused has none. */
const partsOf = (folder: Uri): Promise<FolderParts | undefined> =>
  unlessRefused(() => listParts(folder.fsPath));

async function stampOf(uri: Uri): Promise<string> {
  const stat = await statOf(uri);
  if (!stat?.isFolder) return stat?.stamp ?? 'absent';
  const found = await partsOf(uri);
  const stamps = found?.parts.map(({ name, stats }) => `${name} ${stats.mtimeMs} ${stats.size}`);
  return [stat.stamp, stamps, found?.hidden, found?.repeated].join();
}

/** A watcher of a folder does not follow the links in it. */
async function withLinked(uri: Uri): Promise<Uri[]> {
  const linked = (await statOf(uri))?.isFolder ? (await partsOf(uri))?.linked : [];
  return [uri, ...(linked ?? []).map((path) => Uri.file(path))];
}

/** Differs whenever one of them has changed on disk. */
export async function versionOfOthers(table: Uri, settingsText?: string): Promise<string> {
  return (await Promise.all((await otherFiles(table, settingsText)).map(stampOf))).join(';');
}

/** Which they are depends on the settings, so `refresh` is called when those may have changed. */
export function watchOthers(table: Uri, listener: () => void): Disposable & { refresh(): void } {
  let watched: { key: string; watchers: Disposable } | 'disposed' | undefined;
  async function refresh(): Promise<void> {
    const named = await otherFiles(table, await readSettingsText(table).catch(() => undefined));
    const files = (await Promise.all(named.map(withLinked))).flat();
    const stats = await Promise.all(files.map(statOf));
    const key = files.join();
    if (watched === 'disposed' || watched?.key === key) return;
    watched?.watchers.dispose();
    const watchers = files.flatMap((uri, at) => {
      const pattern = stats[at]?.isFolder
        ? new RelativePattern(uri, '**')
        : new RelativePattern(folderOf(uri), '*');
      const watcher = workspace.createFileSystemWatcher(pattern);
      const onFile = (changed: Uri): unknown => isWithin(changed, uri) && listener();
      return [watcher, watcher.onDidChange(onFile), watcher.onDidCreate(onFile), watcher.onDidDelete(onFile)];
    });
    watched = { key, watchers: Disposable.from(...watchers) };
  }
  void refresh();
  return {
    refresh: () => void refresh(),
    dispose() {
      if (typeof watched === 'object') watched.watchers.dispose();
      watched = 'disposed';
    },
  };
}

/** The file that a place's `part` names: the joined one, or one within a folder. */
export async function fileOfPart(table: Uri, part: string): Promise<Uri> {
  const { join } = (await loadSettingsCode()).readableSettings(await readSettingsText(table));
  const [first, ...rest] = part.split('/');
  if (join === undefined || basename(join) !== first) return Uri.joinPath(table, part);
  return Uri.file(resolve(folderOf(table).fsPath, join, ...rest));
}

export async function pickJoined(table: Uri): Promise<SettingsChange | undefined> {
  const picked = await browseForTable(table, 'Choose the file to join');
  if (!picked) return undefined;
  if (picked.scheme !== 'file' || table.scheme !== 'file')
    throw new UserError('cannot-read', 'Only files on disk can be joined.', 'Copy both to a folder there.');
  return { join: pathFrom(table, picked), on: null, joinSheet: null };
}
