import { mkdtemp, rm, stat } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { FileType, Uri, window, workspace } from 'vscode';
import { dirname, join } from 'node:path';
import { UserError } from '../../common/errors';
import type { Notice } from '../../common/notice';
import { isTableName, withoutEnding } from '../../table/formats/file-names';
import { isSharedWithAnother, oldNameOf } from '../following/carry';
import { otherFiles } from '../other-files';
import { readSettingsText, settingsUriOf } from '../settings-file';
import { baseName, exists, folderOf, freeName, isSame, statIfAny, workingCopyOf } from '../tables';
import { isSample } from './samples';

/** Asks where a new file goes. The dialog itself confirms an overwrite. `inputs` are those besides the table's own. */
export async function askWhere(
  title: string,
  ending: string,
  table: Uri | undefined,
  inputs: Uri[],
): Promise<Uri | undefined> {
  const defaultUri = await proposal(table, ending);
  const out = await (defaultUri.scheme === 'file'
    ? window.showSaveDialog({ title, defaultUri })
    : askForName(title, defaultUri));
  if (out) await refuseInputs(out, table, inputs);
  return out;
}

export async function refuseInputs(out: Uri, table: Uri | undefined, inputs: Uri[]): Promise<void> {
  const refuse = (why: string): never => {
    throw new UserError('exists', `${baseName(out)} ${why}, so nothing was written.`, 'Choose another name.');
  };
  const others = table ? await otherFiles(table, await readSettingsText(table)) : [];
  const own = table ? [workingCopyOf(table), settingsUriOf(table), ...others] : [];
  const isPart = others.some(({ path }) => out.path.startsWith(`${path}/`));
  if (isPart && (await exists(out))) refuse('is an input');
  for (const input of [...own, ...inputs]) if (await isSameFile(out, input)) refuse('is an input');
  if (table && isTableName(out.path) && (await isSameFile(settingsUriOf(out), settingsUriOf(table))))
    refuse(`would share the settings of ${baseName(table)}`);
  const found = await statIfAny(out);
  if (found && found.type & FileType.Directory) refuse('is a folder');
}

/** In a remote window, the save dialog shows the remote disk in place of a virtual file system. */
async function askForName(title: string, proposed: Uri): Promise<Uri | undefined> {
  const named = (name: string): Uri => Uri.joinPath(proposed, '..', name.trim());
  const name = await window.showInputBox({
    title,
    prompt: 'The name of the new file',
    value: baseName(proposed),
    validateInput: async (typed) => ((await exists(named(typed))) ? 'That name is taken.' : undefined),
  });
  return name === undefined ? undefined : named(name);
}

/** A free name beside the table. A sample lies in VS Code's own storage, where nobody would find its exports. */
function proposal(table: Uri | undefined, ending: string): Promise<Uri> {
  const folder =
    table && !isSample(table)
      ? folderOf(workingCopyOf(table))
      : (workspace.workspaceFolders?.[0].uri ?? Uri.file(homedir()));
  const dot = ending.indexOf('.');
  const stem = (table ? withoutEnding(baseName(table)) : 'plan') + ending.slice(0, dot);
  const isTaken = async (uri: Uri): Promise<boolean> =>
    (await exists(uri)) || (isTableName(uri.path) && (await exists(settingsUriOf(uri))));
  return freeName(Uri.joinPath(folder, stem), ending.slice(dot), isTaken);
}

/** A link, or another letter case, can give one file two names. */
async function isSameFile(a: Uri, b: Uri): Promise<boolean> {
  if (isSame(a, b) || a.scheme !== 'file' || b.scheme !== 'file') return isSame(a, b);
  const [one, other] = await Promise.all(
    [a, b].map(({ fsPath }) => stat(fsPath, { bigint: true }).catch(() => undefined)),
  );
  return !!one?.ino && one.ino === other?.ino && one.dev === other.dev;
}

/**
 * A worker writes only new files on this disk. Any other is made in a private folder and then put in place, so that
 * a job that fails or is cancelled costs no file.
 */
export async function deliver<Result extends { notices: Notice[] }>(
  out: Uri,
  write: (path: string) => Promise<Result | undefined>,
): Promise<Result | undefined> {
  const isLocal = out.scheme === 'file';
  const overwrite = await exists(out);
  if (isLocal && !overwrite) return write(out.fsPath);
  const failed = (error: Error): never => {
    if (error instanceof UserError) throw error;
    throw new UserError(
      'cannot-write',
      `Cannot write ${baseName(out)}: ${error.message}.`,
      'Choose another folder.',
    );
  };
  const folder = await mkdtemp(join(isLocal ? dirname(out.fsPath) : tmpdir(), '.fair-audit-')).catch(failed);
  try {
    const made = Uri.file(join(folder, baseName(out)));
    const result = await write(made.fsPath);
    if (!result) return undefined;
    // The settings go first: a table without them could be misread.
    const hasSettings = isTableName(out.path) || (await exists(settingsUriOf(made)));
    const notices = hasSettings ? await placeSettings(made, out).catch(failed) : [];
    await place(made, out, overwrite).catch(failed);
    return { ...result, notices: [...result.notices, ...notices] };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The user agreed to replace the table, not its settings. If those differ, they are kept under another name. */
async function placeSettings(made: Uri, table: Uri): Promise<Notice[]> {
  const [from, to] = [settingsUriOf(made), settingsUriOf(table)];
  const [fresh, old] = await Promise.all([from, to].map(textIfAny));
  const notices: Notice[] = [];
  if (fresh === old) return notices;
  if (old !== undefined) {
    if (await isSharedWithAnother(table))
      throw new UserError('exists', `${baseName(to)} belongs to another table.`, 'Choose another name.');
    const aside = await oldNameOf(to);
    await workspace.fs.rename(to, aside);
    notices.push({
      code: 'settings-set-aside',
      message: `Its earlier settings are now in ${baseName(aside)}.`,
    });
  }
  if (fresh !== undefined) await place(from, to, false);
  return notices;
}

async function place(from: Uri, to: Uri, overwrite: boolean): Promise<void> {
  if (to.scheme === 'file') await workspace.fs.rename(from, to, { overwrite });
  else await workspace.fs.writeFile(to, await workspace.fs.readFile(from));
}

async function textIfAny(uri: Uri): Promise<string | undefined> {
  return (await exists(uri)) ? Buffer.from(await workspace.fs.readFile(uri)).toString() : undefined;
}
