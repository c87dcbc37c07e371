import { Disposable, type FileRenameEvent, type Uri, workspace, WorkspaceEdit } from 'vscode';
import { isSettingsName, isTableName } from '../../table/formats/file-names';
import { showError, showWarning } from '../messages';
import { mayBeModelName } from '../model-files';
import { PATH_SETTINGS } from '../other-files';
import { readSettingsText, rewriteSettings, settingsUriOf } from '../settings-file';
import { baseName, exists, isSame, namesBeside } from '../tables';
import { clearWay, leftBehind, namedFile, withPathTo } from './carry';
import { findSettings } from './pastes';

export function followRenames(): Disposable {
  /** What is said once a rename has happened, by the table's new name. The user may still cancel it. */
  const remarks = new Map<string, { remark?: string; moving?: Uri }>();

  async function onWillRename(files: FileRenameEvent['files']): Promise<WorkspaceEdit> {
    const edit = new WorkspaceEdit();
    for (const { oldUri, newUri } of files) {
      if (!isTableName(oldUri.path) || !isTableName(newUri.path)) continue;
      const [from, to] = [settingsUriOf(oldUri), settingsUriOf(newUri)];
      if (files.some((file) => isSame(file.oldUri, from))) continue;
      const { isFree, remark } = await clearWay(oldUri, newUri, edit);
      const isMoved = isFree && (await exists(from));
      if (isMoved) edit.renameFile(from, to);
      remarks.set(`${newUri}`, { remark, moving: isMoved ? from : undefined });
    }
    return edit;
  }

  async function onDidRename({ files }: FileRenameEvent): Promise<void> {
    for (const { oldUri, newUri } of files) {
      const { remark, moving } = remarks.get(`${newUri}`) ?? {};
      remarks.delete(`${newUri}`);
      // VS Code lets the user skip our part of a rename.
      const isLeft = moving && (await namesBeside(moving)).includes(baseName(moving));
      if (isLeft || remark) showWarning(isLeft ? leftBehind(oldUri, newUri) : remark!);
      if (moving && !isLeft) await mendPaths(oldUri, newUri);
      // Settings that go ahead of their table wait for it, since the joined file may move with it.
      const isAhead = [...remarks.values()].some((each) => isSame(each.moving, oldUri));
      if (isSettingsName(oldUri.path) && isSettingsName(newUri.path) && !isAhead)
        await mendPaths(tableOf(oldUri), tableOf(newUri));
    }
    await followModels(
      files.filter(({ oldUri }) => mayBeModelName(oldUri.path) && !isSettingsName(oldUri.path)),
    );
  }

  return Disposable.from(
    workspace.onWillRenameFiles((event) => event.waitUntil(onWillRename(event.files))),
    workspace.onDidRenameFiles((event) => onDidRename(event).catch(showError)),
  );
}

/** Any ending leads to the same settings. */
const tableOf = (settings: Uri): Uri => settings.with({ path: settings.path.replace(/\.json$/i, '') });

/** Where a model has moved and its table has stayed. */
async function followModels(files: FileRenameEvent['files']): Promise<void> {
  if (files.length === 0) return;
  for (const table of (await findSettings()).map(tableOf)) {
    const model = await namedFile('model', await readSettingsText(table).catch(() => undefined), table);
    const moved = files.find(({ oldUri }) => isSame(oldUri, model));
    if (moved) await rewriteSettings(table, (latest) => withPathTo('model', moved.newUri, latest, table));
  }
}

/** Where a table has moved and its joined file or its model has stayed. */
async function mendPaths(old: Uri, table: Uri): Promise<void> {
  const text = await readSettingsText(table).catch(() => undefined);
  for (const key of PATH_SETTINGS) {
    const [before, now] = await Promise.all([namedFile(key, text, old), namedFile(key, text, table)]);
    if (before && now && (await exists(before)) && !(await exists(now)))
      await rewriteSettings(table, (latest) => withPathTo(key, before, latest, table));
  }
}
