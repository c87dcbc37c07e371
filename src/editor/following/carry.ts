import { posix } from 'node:path';
import { Uri, workspace, WorkspaceEdit } from 'vscode';
import { isTableName, withoutEnding } from '../../table/formats/file-names';
import { showWarning } from '../messages';
import { loadSettingsCode, readSettingsText, rewriteSettings, settingsUriOf } from '../settings-file';
import { baseName, exists, folderOf, freeName, isSame, isWithin, namesBeside } from '../tables';
import { haveSameContents } from './contents';

/** Gives a copy its original's settings. `along` is whatever was copied with it. */
export async function carrySettings(original: Uri, copy: Uri, along: Uri[] = []): Promise<void> {
  const [own, there, wanted] = await Promise.all([
    readSettingsText(original),
    readSettingsText(copy),
    settingsForCopy(original, copy, along),
  ]);
  if (there === wanted || isSame(settingsUriOf(original), settingsUriOf(copy))) return;
  const edit = new WorkspaceEdit();
  // A settings file that was copied too needs only its join mended.
  const { isFree, remark } =
    there === own ? { isFree: true, remark: undefined } : await clearWay(original, copy, edit);
  if (isFree && wanted !== undefined) {
    if (there !== undefined && there !== own && !(await workspace.applyEdit(edit)))
      return showWarning(leftBehind(original, copy));
    await rewriteSettings(copy, () => wanted);
  }
  if (remark) showWarning(remark);
}

/** The original's settings, with a join that still leads to its file, or to the copy of it among `along`. */
export async function settingsForCopy(original: Uri, copy: Uri, along: Uri[]): Promise<string | undefined> {
  const text = await readSettingsText(original);
  const [joined, fromCopy] = await Promise.all([joinedFile(text, original), joinedFile(text, copy)]);
  if (!joined || !fromCopy || isSame(joined, fromCopy)) return text;
  const cameAlong = along.some((each) => isWithin(fromCopy, each)) && (await exists(fromCopy));
  return cameAlong ? text : withJoinTo(joined, text, copy);
}

/** The file that these settings would join to a table in this place. An absolute path leads the same way from anywhere. */
export async function joinedFile(text: string | undefined, table: Uri): Promise<Uri | undefined> {
  const join = (await loadSettingsCode()).readableSettings(text).join?.replaceAll('\\', '/');
  if (join === undefined || /^([a-z]:)?\//i.test(join)) return undefined;
  const folder = folderOf(settingsUriOf(table));
  return folder.with({ path: posix.join(folder.path, join) });
}

export async function withJoinTo(joined: Uri, text: string | undefined, table: Uri): Promise<string> {
  const { changeSettings } = await loadSettingsCode();
  const [from, to] = [folderOf(table), joined];
  // On Windows no relative path leads to another drive.
  const [drive, other] = [from, to].map(({ path }) => /^\/[a-z]:/i.exec(path)?.[0].toLowerCase());
  return changeSettings(text, { join: drive === other ? posix.relative(from.path, to.path) : to.fsPath });
}

/** Whether a table's settings can follow it to a new name. A leftover there is set aside by `edit`. */
export async function clearWay(
  original: Uri,
  table: Uri,
  edit: WorkspaceEdit,
): Promise<{ isFree: boolean; remark?: string }> {
  const [own, there] = [original, table].map(settingsUriOf);
  if (isSame(own, there)) return { isFree: false };
  const [text, neighbours] = await Promise.all([readSettingsText(original), namesBeside(there)]);
  const hasOwn = text !== undefined;
  // Names are compared, since a disk that ignores letter case would find the table's own file there.
  if (`${own}`.toLowerCase() === `${there}`.toLowerCase() && !neighbours.includes(baseName(there)))
    return { isFree: hasOwn };

  const [isTaken, isShared] = await Promise.all([exists(there), isSharedWithAnother(table, original)]);
  if (!isTaken && hasOwn && isShared) {
    const remark = `${leftBehind(original, table)} Another table there has the same name, and would have taken them too.`;
    return { isFree: false, remark };
  }
  if (!isTaken) return { isFree: hasOwn };
  if (!hasOwn || isShared) {
    const lost = hasOwn ? ` Its own settings stay in ${baseName(own)}.` : '';
    const remark = `${baseName(table)} is now read with ${baseName(there)}, which was already there, and may name another outcome or group.${lost}`;
    return { isFree: false, remark };
  }
  const aside = await oldNameOf(there);
  edit.renameFile(there, aside);
  // VS Code checks neighbouring renames together, before the name is free. This step does nothing but part them.
  edit.createFile(aside, { ignoreIfExists: true });
  const remark = `${baseName(table)} keeps its own settings. Those that were there before are now in ${baseName(aside)}.`;
  return { isFree: true, remark };
}

export const leftBehind = (original: Uri, table: Uri): string =>
  `${baseName(table)} has left its settings behind, in ${baseName(settingsUriOf(original))}.`;

/** loans.csv and loans.tsv have one settings file between them. One that shared it with the `original` may go on to. */
export async function isSharedWithAnother(table: Uri, original?: Uri): Promise<boolean> {
  const sharers = async (uri: Uri): Promise<string[]> =>
    (await namesBeside(uri)).filter(
      (name) =>
        isTableName(name) && name !== baseName(uri) && withoutEnding(name) === withoutEnding(baseName(uri)),
    );
  const before = original ? await sharers(original) : [];
  for (const name of await sharers(table)) {
    const [other, was] = [table, original ?? table].map((uri) => Uri.joinPath(folderOf(uri), name));
    if (!before.includes(name) || !(await haveSameContents(other, was))) return true;
  }
  return false;
}

export function oldNameOf(settings: Uri): Promise<Uri> {
  return freeName(settings.with({ path: `${withoutEnding(settings.path)}.old` }), '.json');
}
