import { Disposable, EventEmitter, type FileRenameEvent, TabInputText, Uri, window, workspace } from 'vscode';
import { isCsvName } from '../../table/formats/file-names';
import { type LiveResults, LiveTable } from './live-table';
import type { View } from '../panels/protocol';
import { renamed } from '../tables';
import type { Workers } from '../workers';

/** The tables that are open in a tab. A document outlives its tab, so the tabs decide when memory is freed. */
export class LiveTables {
  private readonly tables = new Map<string, LiveTable>();
  private readonly audited = new Map<string, Set<View>>();
  private readonly changes = new EventEmitter<Uri>();
  private readonly listeners: Disposable;
  readonly onDidChange = this.changes.event;

  constructor(private readonly workers: Workers) {
    this.listeners = Disposable.from(
      this.changes,
      window.tabGroups.onDidChangeTabs(() => this.sync()),
      workspace.onDidOpenTextDocument(() => this.sync()),
      workspace.onDidCloseTextDocument(() => this.sync()),
      workspace.onDidRenameFiles((event) => this.followRenames(event)),
      workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('fairAudit') && this.restart(),
      ),
    );
    this.sync();
  }

  resultsOf(uri: Uri): LiveResults | undefined {
    return this.tables.get(uri.toString())?.results;
  }

  headerOf(uri: Uri): LiveTable['header'] {
    return this.tables.get(uri.toString())?.header;
  }

  markAudited(uri: Uri, view: View): void {
    const views = this.audited.get(uri.toString()) ?? new Set();
    if (views.has(view)) return;
    this.audited.set(uri.toString(), views.add(view));
    this.restart(uri);
  }

  adopt(uri: Uri, ...answer: Parameters<LiveTable['adopt']>): void {
    this.tables.get(uri.toString())?.adopt(...answer);
  }

  restart(only?: Uri): void {
    for (const [key, table] of this.tables) if (!only || key === only.toString()) table.restart();
  }

  dispose(): void {
    this.listeners.dispose();
    for (const table of this.tables.values()) table.dispose();
  }

  private followRenames(event: FileRenameEvent): void {
    for (const [key, views] of [...this.audited]) {
      const moved = renamed(Uri.parse(key), event);
      if (!moved) continue;
      this.audited.delete(key);
      for (const view of views) this.markAudited(moved, view);
    }
  }

  private sync(): void {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    const shown = new Set(
      tabs.flatMap(({ input }) => (input instanceof TabInputText ? [input.uri.toString()] : [])),
    );
    for (const [key, table] of this.tables) {
      if (shown.has(key) && !table.document.isClosed) continue;
      table.dispose();
      this.tables.delete(key);
      this.changes.fire(table.document.uri);
    }
    for (const document of workspace.textDocuments) {
      const key = document.uri.toString();
      if (!shown.has(key) || this.tables.has(key) || !isCsvName(document.uri.path)) continue;
      const views = (): Set<View> => this.audited.get(key) ?? new Set();
      this.tables.set(
        key,
        new LiveTable(document, this.workers.live, views, () => this.changes.fire(document.uri)),
      );
    }
  }
}
