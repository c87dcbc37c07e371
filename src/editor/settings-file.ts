import { FileSystemError, Range, type Uri, workspace, WorkspaceEdit } from 'vscode';
import { UserError } from '../common/errors';
import type { SettingsChange, Subjects } from '../options/changes';
import { decodeText, encodeLike } from '../table/formats/encodings';
import { settingsPathOf } from '../table/formats/file-names';
import { baseName, openDocumentOf, workingCopyOf } from './tables';

/** Choices for tables in folders that cannot be written to. They last until the window closes. */
const unsaved = new Map<string, string>();
let writing: Promise<unknown> = Promise.resolve();

export function settingsUriOf(table: Uri): Uri {
  return workingCopyOf(table).with({ path: settingsPathOf(table.path) });
}

/** The settings file as the user now sees it, unsaved edits included. */
export async function readSettingsText(table: Uri): Promise<string | undefined> {
  await writing;
  return currentText(settingsUriOf(table));
}

export function writeSettings(table: Uri, change: SettingsChange, subjects?: Subjects): Promise<void> {
  return rewriteSettings(table, async (text) =>
    (await loadSettingsCode()).changeSettings(text, change, subjects),
  );
}

/** Reads and writes take their turns in the order of the calls, so `rewrite` must not wait for another of them. */
export function rewriteSettings(
  table: Uri,
  rewrite: (text: string | undefined) => string | Promise<string>,
): Promise<void> {
  const uri = settingsUriOf(table);
  const written = writing.then(async () => write(uri, await rewrite(await currentText(uri))));
  writing = written.catch(() => {});
  return written;
}

async function currentText(uri: Uri): Promise<string | undefined> {
  const document = openDocumentOf(uri);
  if (document?.isDirty) return document.getText();
  if (unsaved.has(uri.toString())) return unsaved.get(uri.toString());
  const bytes = await savedBytes(uri);
  return bytes && decodeText(bytes, baseName(uri));
}

async function savedBytes(uri: Uri): Promise<Uint8Array | undefined> {
  try {
    return await workspace.fs.readFile(uri);
  } catch (error) {
    if (error instanceof FileSystemError && ['FileNotFound', 'Unavailable'].includes(error.code))
      return undefined;
    throw new UserError('cannot-read', `Cannot read ${baseName(uri)}.`, 'Check its permissions.');
  }
}

async function write(uri: Uri, text: string): Promise<void> {
  const document = openDocumentOf(uri);
  if (document?.isDirty) {
    // The user is editing the file, so it is theirs to save.
    const edit = new WorkspaceEdit();
    edit.replace(uri, new Range(0, 0, document.lineCount, 0), text);
    await workspace.applyEdit(edit);
    return;
  }
  try {
    await workspace.fs.writeFile(uri, encodeLike((await savedBytes(uri)) ?? new Uint8Array(), text));
    unsaved.delete(uri.toString());
  } catch {
    const isKnown = unsaved.has(uri.toString());
    unsaved.set(uri.toString(), text);
    if (!isKnown)
      throw new UserError(
        'cannot-write',
        `Cannot write ${baseName(uri)}.`,
        'Your choices hold until this window closes.',
      );
  }
}

/** Setting up the schema and its parser would be a quarter of activation, so it waits until a table needs them. */
export const loadSettingsCode = (): Promise<typeof import('../options/file')> => import('../options/file');
