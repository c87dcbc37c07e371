import {
  commands,
  Disposable,
  Range,
  TabInputText,
  Uri,
  ViewColumn,
  type Webview,
  type WebviewPanel,
  window,
} from 'vscode';
import type { VerifyResult } from '../../analyses/verify/result';
import { type Place, toProblem } from '../../common/errors';
import type { SettingsChange } from '../../options/changes';
import type { JobInput } from '../../runtime/client';
import type { JobOutcome } from '../../runtime/protocol';
import { pickJsonFile } from '../commands/pick-file';
import { exportReport, writeWithJob } from '../commands/write';
import { type InputStore, isSameInput, storeOf } from '../input';
import { showError } from '../messages';
import { pickJoined } from '../other-files';
import { loadSettingsCode, readSettingsText, settingsUriOf, writeSettings } from '../settings-file';
import { baseName, isSame } from '../tables';
import type { Workers } from '../workers';
import type { FromPanel, ToPanel, View } from './protocol';

const DEBOUNCE_MS = 250;
const TITLES: Record<View, string> = {
  verifier: 'Trade-off',
  auditor: 'Group fairness',
  planner: 'Plan an audit',
  trainer: 'Train',
  sweep: 'Price of privacy',
  estimator: 'Shares',
};

export type VerdictListener = (table: Uri, input: JobInput, verdict: VerifyResult) => void;

/** The host's side of one panel: it runs the jobs that the page asks for, and says when their input has changed. */
export class Panel {
  private readonly running = new Map<number, AbortController>();
  private readonly listeners: Disposable;
  private store!: InputStore;
  private watcher?: Disposable;
  private timer?: NodeJS.Timeout;
  private announced?: JobInput;
  private changing = Promise.resolve();
  private group?: string;
  private revision = 0;
  private isDisposed = false;

  constructor(
    readonly host: WebviewPanel,
    readonly view: View,
    public table: Uri | undefined,
    extensionUri: Uri,
    private readonly workers: Workers,
    private readonly show: (view: View, table?: Uri, group?: string) => void,
    private readonly onVerdict: VerdictListener,
  ) {
    const assets = Uri.joinPath(extensionUri, 'dist');
    host.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    host.webview.html = panelHtml(host.webview, assets, view);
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
    if (this.revision > 0) this.refreshSoon();
  }

  openOn(group: string | undefined): void {
    this.group = group;
    if (this.revision > 0) void this.announce(true);
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    this.cancelAll();
    this.watcher?.dispose();
    this.listeners.dispose();
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.cancelAll();
        return this.announce(true);
      case 'run':
        return this.run(message);
      case 'cancel':
        return this.running.get(message.id)?.abort();
      case 'change-settings':
        if ('group' in message.change || 'protected' in message.change) this.group = undefined;
        await (this.changing = this.changing.then(() => this.change(message.change)).catch(showError));
        return this.announce(true);
      case 'write':
        return writeWithJob(this.workers, this.table, message.job, message.params, this.store);
      case 'report':
        return exportReport(this.workers, this.table, message.request, this.store);
      case 'pick-file': {
        const result = await pickJsonFile(message.kind, this.table).catch((error) => void showError(error));
        return this.post({ type: 'outcome', id: message.id, outcome: { type: 'result', result } });
      }
      case 'pick-joined': {
        const change = this.table && (await pickJoined(this.table));
        return change && this.receive({ type: 'change-settings', change });
      }
      case 'show':
        return this.show(message.view, this.table, message.group);
      case 'reveal':
        return this.table && revealPlace(this.table, message.place);
    }
  }

  /** Facts at the top of the file, where version 1 has them, first go under their columns, which only the table tells. */
  private async change(change: SettingsChange): Promise<void> {
    const { hasFactsAtTop } = await loadSettingsCode();
    const input = await this.store.read().catch(() => undefined);
    const found =
      input?.table && hasFactsAtTop(input.settingsText)
        ? await this.workers.forJob('factSubjects').run('factSubjects', {}, input)
        : undefined;
    await this.store.change(change, found?.type === 'result' ? found.result : undefined);
  }

  private async run({ id, job, params }: Extract<FromPanel, { type: 'run' }>): Promise<void> {
    const controller = new AbortController();
    this.running.set(id, controller);
    const outcome = await this.store.read().then(
      async (input): Promise<JobOutcome> => {
        const ran = await this.workers.forJob(job).run(job, params as never, input, {
          signal: controller.signal,
          onProgress: (progress) => this.post({ type: 'progress', id, progress }),
        });
        if (job === 'verify' && ran.type === 'result' && this.table && input)
          this.onVerdict(this.table, input, ran.result as VerifyResult);
        return ran;
      },
      (error): JobOutcome => ({ type: 'problem', problem: toProblem(error) }),
    );
    this.running.delete(id);
    this.post({ type: 'outcome', id, outcome });
  }

  /** A hidden panel catches up when it is shown. */
  private refreshSoon(): void {
    clearTimeout(this.timer);
    if (this.host.visible && this.revision > 0)
      this.timer = setTimeout(() => void this.announce(false), DEBOUNCE_MS);
  }

  private async announce(evenIfUnchanged: boolean): Promise<void> {
    const { readableSettings } = await loadSettingsCode();
    const input = await this.store.read().catch(() => undefined);
    const isChanged = this.revision === 0 || !isSameInput(input, this.announced);
    if (!isChanged && !evenIfUnchanged) return;
    if (isChanged) this.revision++;
    this.announced = input;
    const { view, table, group, revision } = this;
    const settings = readableSettings(input?.settingsText);
    this.post({
      type: 'subject',
      subject: { view, table: table?.toString(), name: table && baseName(table), group, revision, settings },
    });
  }

  private cancelAll(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  private post(message: ToPanel): void {
    if (!this.isDisposed) void this.host.webview.postMessage(message);
  }
}

/** The page holds none of the user's text: that arrives as messages, and is drawn as text. */
function panelHtml(webview: Webview, assets: Uri, view: View): string {
  const nonce = crypto.randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource} 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${nonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Fair Audit</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body data-view="${view}"><script nonce="${nonce}" src="${asset('webview.js')}"></script></body>
</html>`;
}

/** A settings file that is asked for is made if there is none. */
async function revealPlace(table: Uri, { file, line }: Place): Promise<void> {
  if (file !== 'settings') {
    if (/\.([ct]sv|jsonl?|ndjson|txt|data?)$/i.test(table.path)) return revealLine(table, line);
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
