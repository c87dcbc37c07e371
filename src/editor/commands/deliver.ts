import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Uri, workspace } from 'vscode';
import { UserError } from '../../common/errors';
import type { Notice } from '../../common/notice';
import { isTableName } from '../../table/formats/file-names';
import { settingsUriOf } from '../settings-file';
import { isSharedWithAnother, oldNameOf } from '../settings-moves';
import { exists, baseName } from '../tables';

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
