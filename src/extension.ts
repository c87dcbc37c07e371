import type { ExtensionContext } from 'vscode';
import { registerCodeLens } from './editor/code-lens';
import { registerCommands } from './editor/commands';
import { Panels } from './editor/panels';
import { Workers } from './editor/workers';

export function activate({ extensionUri, subscriptions }: ExtensionContext): void {
  const workers = new Workers(extensionUri);
  const panels = new Panels(extensionUri, workers);
  subscriptions.push(workers, panels, registerCommands(panels, workers), registerCodeLens());
}
