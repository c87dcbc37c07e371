import { Disposable, type TextDocument, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import { isTableName, withoutEnding } from '../table/formats/file-names';
import { showError, unlinked } from './messages';
import { readSettingsText, settingsUriOf } from './settings-file';
import {
  activeTable,
  baseName,
  exists,
  freeName,
  isSame,
  namesBeside,
  openDocumentOf,
  tabsOf,
} from './tables';

/** A table that left its settings behind, or took another's, would silently change its label, its groups and its ε. */
export function keepSettingsWithTables(): Disposable {
  /** What is said once a rename has happened, by the table's new name. The user may still cancel it. */
  const remarks = new Map<string, { remark?: string; moving?: Uri }>();
  const onRename = async (files: readonly { oldUri: Uri; newUri: Uri }[]): Promise<WorkspaceEdit> => {
    const edit = new WorkspaceEdit();
    for (const { oldUri, newUri } of files) {
      if (!isTableName(oldUri.path) || !isTableName(newUri.path)) continue;
      const [from, to] = [settingsUriOf(oldUri), settingsUriOf(newUri)];
      if (files.some((file) => isSame(file.oldUri, from))) continue;
      const { isFree, remark } = await clearWay(from, newUri, edit);
      if (isFree) edit.renameFile(from, to);
      remarks.set(`${newUri}`, { remark, moving: isFree ? from : undefined });
    }
    return edit;
  };
  return Disposable.from(
    workspace.onWillRenameFiles((event) => event.waitUntil(onRename(event.files))),
    workspace.onDidRenameFiles(async ({ files }) => {
      for (const { newUri } of files) {
        const { remark, moving } = remarks.get(`${newUri}`) ?? {};
        remarks.delete(`${newUri}`);
        // VS Code lets the user skip our part of a rename.
        const isLeft = moving && (await namesBeside(moving)).includes(baseName(moving));
        warn(isLeft ? `${baseName(newUri)} has left its settings behind, in ${baseName(moving)}.` : remark);
      }
    }),
    workspace.onDidSaveTextDocument((document) => copyAfterSaveAs(document).catch(showError)),
  );
}

/** Save As has no event. It saves a document that has no tab yet, with the text of the table in view. */
async function copyAfterSaveAs(saved: TextDocument): Promise<void> {
  const original = activeTable();
  if (!original || !isTableName(saved.uri.path) || tabsOf(saved.uri).length > 0) return;
  if (openDocumentOf(original)?.getText() !== saved.getText()) return;
  const edit = new WorkspaceEdit();
  const { isFree, remark } = await clearWay(settingsUriOf(original), saved.uri, edit);
  if (isFree) {
    await workspace.applyEdit(edit);
    await workspace.fs.writeFile(
      settingsUriOf(saved.uri),
      Buffer.from((await readSettingsText(original)) ?? ''),
    );
  }
  warn(remark);
}

/** Whether the settings in `own` should follow a table to its new name. A leftover there is set aside by `edit`. */
async function clearWay(
  own: Uri,
  table: Uri,
  edit: WorkspaceEdit,
): Promise<{ isFree: boolean; remark?: string }> {
  const there = settingsUriOf(table);
  if (isSame(own, there)) return { isFree: false };
  const [hasOwn, neighbours] = await Promise.all([exists(own), namesBeside(there)]);
  // Names are compared, since a disk that ignores letter case would find the table's own file there.
  const isOwn = `${own}`.toLowerCase() === `${there}`.toLowerCase() && !neighbours.includes(baseName(there));
  if (isOwn || !(await exists(there))) return { isFree: hasOwn };

  if (!hasOwn || (await isSharedWithAnother(table))) {
    const lost = hasOwn ? ` Its own settings stay in ${baseName(own)}.` : '';
    const remark = `${baseName(table)} is now read with ${baseName(there)}, which was already there, and may name another label or group.${lost}`;
    return { isFree: false, remark };
  }
  const aside = await oldNameOf(there);
  edit.renameFile(there, aside);
  // VS Code checks neighbouring renames together, before the name is free. This step does nothing but part them.
  edit.createFile(aside, { ignoreIfExists: true });
  const remark = `${baseName(table)} keeps its own settings. The ${baseName(there)} that was already there is now ${baseName(aside)}.`;
  return { isFree: true, remark };
}

/** loans.csv and loans.tsv have one settings file between them. */
export async function isSharedWithAnother(table: Uri): Promise<boolean> {
  const own = baseName(table);
  return (await namesBeside(table)).some(
    (name) => isTableName(name) && name !== own && withoutEnding(name) === withoutEnding(own),
  );
}

export function oldNameOf(settings: Uri): Promise<Uri> {
  return freeName(settings.with({ path: `${withoutEnding(settings.path)}.old` }), '.json');
}

function warn(remark?: string): void {
  if (remark) void window.showWarningMessage(unlinked(remark));
}
