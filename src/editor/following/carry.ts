import { posix } from 'node:path';
import { Uri, workspace, WorkspaceEdit } from 'vscode';
import { isTableName, withoutEnding } from '../../table/formats/file-names';
import { MODEL_OUTPUT } from '../../table/names';
import { showWarning } from '../messages';
import { PATH_SETTINGS, type PathSetting } from '../other-files';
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
  // A settings file that was copied too needs only its paths mended.
  const { isFree, remark } =
    there === own ? { isFree: true, remark: undefined } : await clearWay(original, copy, edit);
  if (isFree && wanted !== undefined) {
    if (there !== undefined && there !== own && !(await workspace.applyEdit(edit)))
      return showWarning(leftBehind(original, copy));
    await rewriteSettings(copy, () => wanted);
  }
  if (remark) showWarning(remark);
}

/** The original's settings, with paths that still lead to their files, or to the copies of those among `along`. */
export async function settingsForCopy(original: Uri, copy: Uri, along: Uri[]): Promise<string | undefined> {
  let text = await readSettingsText(original);
  for (const key of PATH_SETTINGS) {
    const [file, fromCopy] = await Promise.all([namedFile(key, text, original), namedFile(key, text, copy)]);
    if (!file || !fromCopy || isSame(file, fromCopy)) continue;
    const cameAlong = along.some((each) => isWithin(fromCopy, each)) && (await exists(fromCopy));
    if (!cameAlong) text = await withPathTo(key, file, text, copy);
  }
  return text;
}

/** The file that a setting names, for a table in this place. An absolute path leads the same way from anywhere. */
export async function namedFile(
  key: PathSetting,
  text: string | undefined,
  table: Uri,
): Promise<Uri | undefined> {
  const path = (await loadSettingsCode()).readableSettings(text)[key]?.replaceAll('\\', '/');
  if (path === undefined || /^([a-z]:)?\//i.test(path)) return undefined;
  const folder = folderOf(settingsUriOf(table));
  return folder.with({ path: posix.join(folder.path, path) });
}

export async function withPathTo(
  key: PathSetting,
  file: Uri,
  text: string | undefined,
  table: Uri,
): Promise<string> {
  const { changeSettings, readableSettings } = await loadSettingsCode();
  const { inputs, classes, columns } = readableSettings(text);
  // It is the same model, so what was said of it still holds.
  const kept = key === 'model' && {
    inputs,
    classes,
    columns: { [MODEL_OUTPUT]: columns?.[MODEL_OUTPUT] ?? null },
  };
  const [from, to] = [folderOf(table), file];
  // On Windows no relative path leads to another drive.
  const [drive, other] = [from, to].map(({ path }) => /^\/[a-z]:/i.exec(path)?.[0].toLowerCase());
  return changeSettings(text, {
    ...kept,
    [key]: drive === other ? posix.relative(from.path, to.path) : to.fsPath,
  });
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
