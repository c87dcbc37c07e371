import { type Disposable, Range, type TextDocument, workspace } from 'vscode';
import type { HeaderResult } from '../../analyses/columns/features';
import type { LintResult } from '../../analyses/lint/run';
import type { VerifyResult } from '../../analyses/verify/result';
import { cached } from '../../common/cache';
import { SETS_AS_PROOF } from '../../common/diagnostic-codes';
import { type Problem, toProblem } from '../../common/errors';
import type { Settings } from '../../options/settings';
import { isSameInput, type JobInput, type WorkerClient } from '../../runtime/client';
import { readInput, watchInput } from '../input';
import type { View } from '../panels/protocol';
import { loadSettingsCode, readSettingsText } from '../settings-file';

const DEBOUNCE_MS = 200;
/** The answer must follow the typing. A panel searches for longer. */
const LIVE_WORK = 0.15;

export const showsLenses = (): boolean => workspace.getConfiguration('fairAudit').get('codeLens') !== false;

/** What is known of one version of an open table. */
export interface LiveResults {
  version: number;
  settings: Settings;
  verdict?: VerifyResult;
  lint?: LintResult;
  problem?: Problem;
}

/** Keeps an open table's results up to date, if the user has shown an interest in it. */
export class LiveTable {
  results?: LiveResults;
  header?: HeaderResult;
  private readonly watcher: Disposable;
  private timer?: NodeJS.Timeout;
  private controller = new AbortController();
  private analysed?: JobInput;
  private adopted?: { input: JobInput; verdict: VerifyResult };

  constructor(
    readonly document: TextDocument,
    private readonly worker: WorkerClient,
    /** The panels that have been opened on the table. */
    private readonly views: () => Set<View>,
    private readonly onChange: (table: LiveTable) => void,
  ) {
    this.watcher = watchInput(document.uri, () => this.schedule(DEBOUNCE_MS));
    this.schedule(0);
  }

  restart(): void {
    this.analysed = undefined;
    this.schedule(0);
  }

  /** Takes a panel's verdict, where the short search here has none. It holds while the input is the same. */
  adopt(input: JobInput, verdict: VerifyResult): void {
    const known = isSameInput(input, this.analysed) ? this.results?.verdict?.verdict : undefined;
    if (verdict.verdict === 'undecided' || known === verdict.verdict) return;
    this.adopted = { input, verdict };
    this.restart();
  }

  dispose(): void {
    this.watcher.dispose();
    this.stop();
    this.worker.close(this.document.uri.toString());
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.controller.abort();
  }

  private schedule(delay: number): void {
    this.stop();
    const { signal } = (this.controller = new AbortController());
    const { version } = this.document;
    const failed = (error: unknown): void =>
      this.publish(signal, { version, settings: {}, problem: toProblem(error) });
    this.timer = setTimeout(() => this.analyse(signal).catch(failed), delay);
  }

  private async analyse(signal: AbortSignal): Promise<void> {
    const { document, worker } = this;
    const { version, uri } = document;
    const { readableSettings } = await loadSettingsCode();
    const settingsText = await readSettingsText(uri);
    const settings = readableSettings(settingsText);
    const scope = workspace.getConfiguration('fairAudit', uri).get('diagnostics.scope');
    const isWanted = scope === 'all' || settingsText !== undefined || this.views().size > 0;
    const { mentionsNoise } = await import('../../roles/names');
    const needsHeader = showsLenses() || (!isWanted && mentionsNoise(headOf(document)));
    const header = needsHeader ? await summarizeHeader(document, settingsText, worker) : undefined;
    if (signal.aborted) return;
    this.header = header;
    if (!isWanted && !header?.hasPrivatized && !header?.looksPrivatized) {
      this.analysed = undefined;
      return this.publish(signal, undefined);
    }
    const input = await readInput(uri);
    if (isSameInput(input, this.analysed) && this.results?.version === version) return;
    this.analysed = undefined;

    const verdict = await this.verdictOn(input, settings, signal);
    const known = { version, settings, verdict };
    if (verdict) this.publish(signal, known);
    const linted = await worker.run('lint', { verdict, auditsGroups: this.views().has('auditor') }, input, {
      signal,
    });
    if (linted.type === 'cancelled') return;
    this.publish(
      signal,
      linted.type === 'result' ? { ...known, lint: linted.result } : { ...known, problem: linted.problem },
    );
    if (!signal.aborted) this.analysed = input;
  }

  private async verdictOn(
    input: JobInput,
    settings: Settings,
    signal: AbortSignal,
  ): Promise<VerifyResult | undefined> {
    if (isSameInput(input, this.adopted?.input)) return this.adopted?.verdict;
    const work = Math.min(LIVE_WORK, settings.work ?? Infinity);
    const verified = await this.worker.run(
      'verify',
      { work, maxFailures: SETS_AS_PROOF, maxRows: 0 },
      input,
      { signal },
    );
    return verified.type === 'result' ? verified.result : undefined;
  }

  private publish(signal: AbortSignal, results: LiveResults | undefined): void {
    if (signal.aborted) return;
    this.results = results;
    this.onChange(this);
  }
}

/** Enough for a title above the header, and for the rows that show the separator. */
const HEAD_LINES = 30;
const headOf = (document: TextDocument): string => document.getText(new Range(0, 0, HEAD_LINES, 0));

/** Every open table is asked this, so the worker gets its first lines alone, and only when they have changed. */
function summarizeHeader(
  document: TextDocument,
  settingsText: string | undefined,
  worker: WorkerClient,
): Promise<HeaderResult | undefined> {
  const text = headOf(document);
  const key = JSON.stringify([text, settingsText]);
  return cached(document, 'header', key, async () => {
    const file = `head of ${document.uri}`;
    const table = { file, version: key, content: () => ({ kind: 'text', text }) as const };
    const outcome = await worker.run('header', {}, { table, settingsText });
    worker.close(file);
    return outcome.type === 'result' ? outcome.result : undefined;
  });
}
