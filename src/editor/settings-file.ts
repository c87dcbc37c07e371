import {
  FileSystemError,
  Position,
  Range,
  type TextDocumentChangeEvent,
  type Uri,
  workspace,
  WorkspaceEdit,
} from 'vscode';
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

function hasUnwritableSettings(table: Uri): boolean {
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

/** Changes to a table's settings that Undo, in the table, takes back. */
export class SettingsEdits {
  /** For each settings file, its texts before and after our edits. They were on disk, so they may be saved again. */
  private readonly saved = new Map<string, Set<string>>();
  private readonly listener = workspace.onDidChangeTextDocument((event) => this.saveIfUndone(event));

  async apply(table: Uri, change: SettingsChange): Promise<void> {
    // Only a file that exists can be edited.
    if ((await readSettingsText(table)) === undefined) await writeSettings(table, {}).catch(() => {});
    if (hasUnwritableSettings(table)) return writeSettings(table, change);

    const { changeSettings } = await loadSettingsCode();
    const document = await workspace.openTextDocument(settingsUriOf(table));
    const { uri, isDirty, lineCount } = document;
    const before = document.getText();
    const edit = new WorkspaceEdit();
    edit.replace(uri, new Range(0, 0, lineCount, 0), changeSettings(before, change));
    // Undo goes back through the edits that touched the file in view, so this one touches the table.
    edit.insert(table, new Position(0, 0), '');
    if (!(await workspace.applyEdit(edit))) return writeSettings(table, change);
    // If the user was editing the file, it is theirs to save.
    if (isDirty) return;
    this.saved.set(`${uri}`, new Set([...(this.saved.get(`${uri}`) ?? []), before, document.getText()]));
    await document.save();
  }

  dispose(): void {
    this.listener.dispose();
  }

  private saveIfUndone({ document, reason }: TextDocumentChangeEvent): void {
    if (reason && this.saved.get(`${document.uri}`)?.has(document.getText())) void document.save();
  }
}
