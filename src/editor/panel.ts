import { Disposable, Uri, type WebviewPanel } from 'vscode';
import { toProblem } from '../common/errors';
import type { Input } from '../jobs/client';
import type { Outcome } from '../jobs/protocol';
import { parseSettings } from '../table/settings';
import type { Settings } from '../table/settings-schema';
import { isSameInput, readInput, watchInput } from './input';
import { showError } from './messages';
import { panelHtml } from './panel-html';
import type { FromPanel, ToPanel, View } from './panel-protocol';
import { revealLine } from './reveal';
import { readSettingsText, settingsUriOf, writeSettings } from './settings-file';
import { fileName } from './tables';
import type { Workers } from './workers';

const DEBOUNCE_MS = 250;
const TITLES: Record<View, string> = { verifier: 'Trade-off' };

/** The host's side of one panel: it runs the jobs that the page asks for, and says when their input has changed. */
export class Panel {
  private readonly running = new Map<number, AbortController>();
  private readonly listeners: Disposable;
  private watcher?: Disposable;
  private timer?: NodeJS.Timeout;
  private announced?: Input;
  private revision = 0;
  private isDisposed = false;

  constructor(
    readonly host: WebviewPanel,
    readonly view: View,
    public table: Uri,
    extensionUri: Uri,
    private readonly workers: Workers,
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

  follow(table: Uri): void {
    this.table = table;
    this.host.title = `${TITLES[this.view]}: ${fileName(table)}`;
    this.watcher?.dispose();
    this.watcher = watchInput(table, () => this.refreshSoon());
    if (this.revision > 0) this.refreshSoon();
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
        await writeSettings(this.table, message.change).catch(showError);
        return this.announce(true);
      case 'open-settings':
        if ((await readSettingsText(this.table)) === undefined) await writeSettings(this.table, {});
        return revealLine(settingsUriOf(this.table), 1);
      case 'reveal':
        return revealLine(
          message.place.file === 'settings' ? settingsUriOf(this.table) : this.table,
          message.place.line,
        );
    }
  }

  private async run({ id, job, params }: Extract<FromPanel, { type: 'run' }>): Promise<void> {
    const controller = new AbortController();
    this.running.set(id, controller);
    const outcome = await readInput(this.table).then(
      (input): Promise<Outcome> =>
        this.workers.forJob(job).run(job, params as never, input, {
          signal: controller.signal,
          onProgress: (progress) => this.post({ type: 'progress', id, progress }),
        }),
      (error): Outcome => ({ type: 'problem', problem: toProblem(error) }),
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
    const input = await readInput(this.table).catch(() => undefined);
    const isChanged = this.revision === 0 || !isSameInput(input, this.announced);
    if (!isChanged && !evenIfUnchanged) return;
    if (isChanged) this.revision++;
    this.announced = input;
    const { view, table, revision } = this;
    const settings = readableSettings(input?.settingsText);
    this.post({
      type: 'subject',
      subject: { view, table: table.toString(), name: fileName(table), revision, settings },
    });
  }

  private cancelAll(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  private post(message: ToPanel): void {
    if (!this.isDisposed) void this.host.webview.postMessage(message);
  }
}

function readableSettings(text: string | undefined): Settings {
  try {
    return parseSettings(text);
  } catch {
    return {};
  }
}
