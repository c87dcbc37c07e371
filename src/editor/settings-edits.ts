import { Position, Range, type TextDocumentChangeEvent, type Uri, workspace, WorkspaceEdit } from 'vscode';
import type { SettingsChange } from '../options/changes';
import { loadSettingsCode } from './settings-code';
import { hasUnwritableSettings, readSettingsText, settingsUriOf, writeSettings } from './settings-file';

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
