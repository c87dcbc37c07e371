import {
  commands,
  Disposable,
  env,
  Range,
  TabInputText,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
} from 'vscode';
import type { VerifyResult } from '../../analyses/verify/result';
import type { Place } from '../../common/errors';
import type { JobInput } from '../../runtime/client';
import { pickAudit } from '../commands/pick-file';
import { pickModel } from '../commands/pick-model';
import { exportReport, writeWithJob } from '../commands/write';
import { type InputStore, storeOf } from '../input';
import { showError } from '../messages';
import { fileOfPart, pickJoined } from '../other-files';
import { readSettingsText, settingsUriOf, writeSettings } from '../settings-file';
import { baseName, browseForTable, isSame } from '../tables';
import type { Workers } from '../workers';
import { pageHtml } from './page';
import type { FileKind, FromPanel, Picked, ToPanel, View } from './protocol';
import { PanelSession } from './session';

const DEBOUNCE_MS = 250;
const TITLES: Record<View, string> = {
  verifier: 'Trade-off',
  auditor: 'Group fairness',
  planner: 'Plan an audit',
  collector: 'Collect a group privately',
  trainer: 'Train',
  sweep: 'Price of privacy',
  estimator: 'Shares',
  model: 'Check a model',
};

export type VerdictListener = (table: Uri, input: JobInput, verdict: VerifyResult) => void;

/** One panel in VS Code: its page, its session, and the dialogs and editors that the page asks for. */
export class Panel {
  private readonly session: PanelSession;
  private readonly listeners: Disposable;
  private store!: InputStore;
  private watcher?: Disposable;
  private timer?: NodeJS.Timeout;
  private isDisposed = false;

  constructor(
    readonly host: WebviewPanel,
    readonly view: View,
    public table: Uri | undefined,
    extensionUri: Uri,
    private readonly workers: Workers,
    private readonly show: (view: View, table?: Uri, group?: string) => void,
    onVerdict: VerdictListener,
  ) {
    this.session = new PanelSession({
      read: () => this.store.read(),
      change: (change, subjects) => this.store.change(change, subjects),
      forJob: (job) => workers.forJob(job),
      about: () => ({ view, table: this.table?.toString(), name: this.table && baseName(this.table) }),
      post: (message) => this.post(message),
      onVerdict: (input, verdict) => this.table && onVerdict(this.table, input, verdict),
      onError: showError,
    });
    const assets = Uri.joinPath(extensionUri, 'dist');
    host.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    host.webview.html = pageHtml(
      view,
      host.webview.cspSource,
      (name) => `${host.webview.asWebviewUri(Uri.joinPath(assets, name))}`,
    );
    this.listeners = Disposable.from(
      host.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message).catch(showError)),
      host.onDidChangeViewState(() => this.refreshSoon()),
    );
    this.follow(table);
  }

  follow(table: Uri | undefined): void {
    this.table = table;
    this.host.title = TITLES[this.view] + (table ? `: ${baseName(table)}` : '');
    this.store = storeOf(table);
    this.watcher?.dispose();
    this.watcher = this.store.watch(() => this.refreshSoon());
    this.refreshSoon();
  }

  reveal(): void {
    this.host.reveal();
    this.session.reopen();
  }

  openOn(group: string | undefined): void {
    this.session.openOn(group);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.session.cancelAll();
    this.watcher?.dispose();
    this.listeners.dispose();
  }

  private async receive(message: FromPanel): Promise<void> {
    const { type } = message;
    if (type === 'ready' || type === 'run' || type === 'cancel' || type === 'change-settings')
      return this.session.receive(message);
    await this.session.settled();
    switch (type) {
      case 'write':
        return writeWithJob(this.workers, this.table, message.job, message.params, this.store);
      case 'report':
        return exportReport(this.workers, this.table, message.request, this.store);
      case 'pick-file': {
        const result = await this.pick(message.kind).catch((error) => void showError(error));
        return this.post({ type: 'outcome', id: message.id, outcome: { type: 'result', result } });
      }
      case 'pick-joined': {
        const change = this.table && (await pickJoined(this.table));
        return change && this.session.change(change);
      }
      case 'pick-table': {
        const table = await browseForTable(this.table);
        return table && this.show(this.view, table);
      }
      case 'privatize':
        return commands.executeCommand('fairAudit.privatizeColumn', this.table);
      case 'copy':
        return env.clipboard.writeText(message.text);
      case 'show':
        return this.show(message.view, this.table, message.group);
      case 'reveal':
        return this.table && revealPlace(this.table, message.place);
    }
  }

  private async pick(kind: FileKind): Promise<Picked | undefined> {
    if (kind === 'audit') return pickAudit(this.table);
    return this.table && pickModel(this.workers, this.table, kind === 'model-or-classifier');
  }

  /** A hidden panel catches up when it is shown. */
  private refreshSoon(): void {
    clearTimeout(this.timer);
    if (this.host.visible) this.timer = setTimeout(() => void this.session.refresh(), DEBOUNCE_MS);
  }

  private post(message: ToPanel): void {
    if (!this.isDisposed) void this.host.webview.postMessage(message);
  }
}

/** A settings file that is asked for is made if there is none. */
async function revealPlace(table: Uri, { file, line, part }: Place): Promise<void> {
  if (file !== 'settings') {
    const uri = part === undefined ? table : await fileOfPart(table, part);
    if (/\.([ct]sv|jsonl?|ndjson|txt|data?)$/i.test(uri.path)) return revealLine(uri, line);
    return void window.showInformationMessage(
      `This is row ${line}. The editor cannot show this table as text.`,
    );
  }
  if ((await readSettingsText(table)) === undefined) await writeSettings(table, {});
  return revealLine(settingsUriOf(table), line);
}

/** Goes to a line, in the group that already shows the file if one does. It works on files over 50 MB too. */
async function revealLine(uri: Uri, line: number): Promise<void> {
  const group = window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputText && isSame(input.uri, uri)),
  );
  const beside =
    window.tabGroups.activeTabGroup.viewColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
  await commands.executeCommand('vscode.open', uri, {
    viewColumn: group?.viewColumn ?? beside,
    selection: new Range(line - 1, 0, line - 1, 0),
  });
}
