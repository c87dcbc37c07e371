import { FileSystemError, Range, type Uri, workspace, WorkspaceEdit } from 'vscode';
import { UserError } from '../common/errors';
import { settingsPathOf } from '../table/formats/file-names';
import type { SettingsChange, Subjects } from '../options/changes';
import { loadSettingsCode } from './settings-code';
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

export function hasUnwritableSettings(table: Uri): boolean {
  return unsaved.has(settingsUriOf(table).toString());
}

export function writeSettings(table: Uri, change: SettingsChange, subjects?: Subjects): Promise<void> {
  const written = writing.then(() => write(settingsUriOf(table), change, subjects));
  writing = written.catch(() => {});
  return written;
}

async function currentText(uri: Uri): Promise<string | undefined> {
  const document = openDocumentOf(uri);
  if (document?.isDirty) return document.getText();
  try {
    return unsaved.get(uri.toString()) ?? Buffer.from(await workspace.fs.readFile(uri)).toString();
  } catch (error) {
    if (error instanceof FileSystemError && ['FileNotFound', 'Unavailable'].includes(error.code))
      return undefined;
    throw new UserError('cannot-read', `Cannot read ${baseName(uri)}.`, 'Check its permissions.');
  }
}

async function write(uri: Uri, change: SettingsChange, subjects?: Subjects): Promise<void> {
  const { changeSettings } = await loadSettingsCode();
  const text = changeSettings(await currentText(uri), change, subjects);
  const document = openDocumentOf(uri);
  if (document?.isDirty) {
    // The user is editing the file, so it is theirs to save.
    const edit = new WorkspaceEdit();
    edit.replace(uri, new Range(0, 0, document.lineCount, 0), text);
    await workspace.applyEdit(edit);
    return;
  }
  try {
    await workspace.fs.writeFile(uri, Buffer.from(text));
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
