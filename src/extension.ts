import { commands, type ExtensionContext, Uri } from 'vscode';
import { registerCodeLens } from './editor/language/code-lens';
import { registerCommands } from './editor/commands/commands';
import { registerDiagnostics } from './editor/language/diagnostics';
import { registerHover } from './editor/language/hover';
import { LiveTables } from './editor/language/live-tables';
import { Panels } from './editor/panels/panels';
import { registerQuickFixes } from './editor/language/quick-fixes';
import { registerSamples } from './editor/commands/samples';
import { keepSettingsWithTables } from './editor/following/follow';
import { KnownFiles } from './editor/known-files';
import { Workers } from './editor/workers';

export function activate({ extensionUri, globalStorageUri, subscriptions }: ExtensionContext): void {
  const workers = new Workers(extensionUri);
  const live = new LiveTables(workers);
  const panels = new Panels(
    extensionUri,
    workers,
    (table, view) => live.markAudited(table, view),
    (...answer) => live.adopt(...answer),
  );
  subscriptions.push(
    live,
    panels,
    workers,
    registerCommands(panels, workers),
    registerSamples(extensionUri, globalStorageUri),
    commands.registerCommand('fairAudit.openManual', () =>
      commands.executeCommand('markdown.showPreview', Uri.joinPath(extensionUri, 'dist', 'manual.md')),
    ),
    keepSettingsWithTables(),
    new KnownFiles(),
    registerCodeLens(live),
    registerDiagnostics(live, extensionUri),
    registerQuickFixes(live),
    registerHover(live, workers),
  );
}
