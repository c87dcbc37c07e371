import { commands, Disposable, Uri } from 'vscode';
import { showError } from './messages';
import type { Panels } from './panels';
import { activeTable, pickTable } from './tables';

export function registerCommands(panels: Panels): Disposable {
  /** A command on the table that was clicked, else the one in view, else one that the user picks. */
  const onTable = (name: string, run: (table: Uri) => unknown): Disposable =>
    commands.registerCommand(`fairAudit.${name}`, async (clicked: unknown) => {
      try {
        const table =
          clicked instanceof Uri ? clicked : (activeTable() ?? panels.activeTable ?? (await pickTable()));
        if (table) await run(table);
      } catch (error) {
        showError(error);
      }
    });

  return Disposable.from(onTable('auditTradeOff', (table) => panels.show('verifier', table)));
}
