import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Position, type TextDocument, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { SettingsChange } from '../../options/changes';
import { showError } from '../messages';
import { loadSettingsCode, rewriteSettings } from '../settings-file';
import { tabsOf } from '../tables';

interface AppliedFix {
  table: Uri;
  /** The settings' text without the fix, and with it. */
  texts: [string, string];
  isInForce: boolean;
}

/**
 * Changes to a table's settings that Undo, in the table, takes back. VS Code would not undo an edit of the settings
 * file once a panel had written to it. So each fix edits a marker file that nothing else touches, and the settings
 * follow that file.
 */
export class UndoableFixes {
  private readonly fixes = new Map<string, AppliedFix>();
  private readonly listener = workspace.onDidChangeTextDocument(({ document }) =>
    this.follow(document).catch(showError),
  );
  private folder?: string;

  constructor(private readonly onChange: (table: Uri) => void) {}

  async apply(table: Uri, change: SettingsChange): Promise<void> {
    const { changeSettings } = await loadSettingsCode();
    const fix: AppliedFix = { table, texts: ['', ''], isInForce: true };
    // The marker comes first, so that Undo works from the moment that the fix shows.
    const marking = this.mark(fix).catch(showError);
    await rewriteSettings(table, async (text) => {
      fix.texts = [text ?? changeSettings(text, {}), changeSettings(text, change)];
      await marking;
      return fix.texts[1];
    });
    this.onChange(table);
  }

  dispose(): void {
    this.listener.dispose();
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
  }

  private async mark(fix: AppliedFix): Promise<void> {
    this.folder ??= mkdtempSync(join(tmpdir(), 'fair-audit-'));
    const marker = Uri.file(join(this.folder, `Quick fix ${this.fixes.size + 1}`));
    this.fixes.set(`${marker}`, fix);
    await workspace.fs.writeFile(marker, new Uint8Array());
    await workspace.openTextDocument(marker);
    const edit = new WorkspaceEdit();
    edit.insert(marker, new Position(0, 0), 'Applied\n');
    // Undo goes back through the edits that touched the file in view, so this one touches the table.
    edit.insert(fix.table, new Position(0, 0), '');
    await workspace.applyEdit(edit);
  }

  private async follow(marker: TextDocument): Promise<void> {
    const fix = this.fixes.get(`${marker.uri}`);
    if (!fix) return;
    // VS Code gives a tab to any document that stays unsaved for a moment.
    if (marker.isDirty) void marker.save().then(() => window.tabGroups.close(tabsOf(marker.uri), true));
    const isInForce = marker.getText() !== '';
    if (isInForce === fix.isInForce) return;
    fix.isInForce = isInForce;
    await rewriteSettings(fix.table, async (text) => {
      const [from, to] = isInForce ? fix.texts : fix.texts.toReversed();
      return (await import('../../options/replay')).replayed(from, to, text);
    });
    this.onChange(fix.table);
  }
}
