import {
  Disposable,
  type FileRenameEvent,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import { Panel, type VerdictListener } from './panel';
import type { SavedPanel, View } from './protocol';
import { activeTable, isSame, renamed } from '../tables';
import type { Workers } from '../workers';

const VIEW_TYPE = 'fairAudit.panel';

/** The open panels: at most one of each view for a table. */
export class Panels {
  private readonly open = new Set<Panel>();
  private readonly listeners: Disposable;

  constructor(
    private readonly extensionUri: Uri,
    private readonly workers: Workers,
    private readonly onOpen: (table: Uri, view: View) => void,
    private readonly onVerdict: VerdictListener,
  ) {
    this.listeners = Disposable.from(
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (host, saved?: SavedPanel) =>
          saved
            ? this.adopt(
                host,
                saved.view,
                saved.table === undefined ? undefined : Uri.parse(saved.table),
              ).openOn(saved.group)
            : host.dispose(),
      }),
      workspace.onDidRenameFiles((event) => this.followRenames(event)),
    );
  }

  /** The table of the panel that has the focus. */
  get activeTable(): Uri | undefined {
    return [...this.open].find(({ host }) => host.active)?.table;
  }

  show(view: View, table?: Uri, column = activeTable() ? ViewColumn.Beside : ViewColumn.Active): Panel {
    const existing = [...this.open].find((panel) => panel.view === view && isSame(panel.table, table));
    existing?.reveal();
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    return (
      existing ?? this.adopt(window.createWebviewPanel(VIEW_TYPE, 'Fair Audit', column, options), view, table)
    );
  }

  dispose(): void {
    this.listeners.dispose();
    for (const panel of this.open) panel.dispose();
  }

  private adopt(host: WebviewPanel, view: View, table?: Uri): Panel {
    const panel = new Panel(
      host,
      view,
      table,
      this.extensionUri,
      this.workers,
      (other, of, group) => this.show(other, of).openOn(group),
      this.onVerdict,
    );
    this.open.add(panel);
    if (table) this.onOpen(table, view);
    host.onDidDispose(() => {
      panel.dispose();
      this.open.delete(panel);
      this.release(panel.table);
    });
    return panel;
  }

  private followRenames(event: FileRenameEvent): void {
    for (const panel of this.open) {
      const old = panel.table;
      const moved = old && renamed(old, event);
      if (!moved) continue;
      panel.follow(moved);
      this.release(old);
    }
  }

  /** Frees the workers' copies of a table, unless a panel still shows it. */
  release(table?: Uri): void {
    if (![...this.open].some((panel) => isSame(panel.table, table))) this.workers.close(table);
  }
}
