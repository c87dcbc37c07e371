import type { VerifyResult } from '../../analyses/verify/result';
import { toProblem } from '../../common/errors';
import type { SettingsChange, Subjects } from '../../options/changes';
import { isSameInput, type JobInput, type WorkerClient } from '../../runtime/client';
import type { JobOutcome } from '../../runtime/protocol';
import type { JobName } from '../../runtime/registry';
import type { FromPanel, Subject, ToPanel } from './protocol';

type Request<Type> = Extract<FromPanel, { type: Type }>;

/** All that a session needs of the editor. */
export interface Surroundings {
  read(): Promise<JobInput>;
  change(change: SettingsChange, subjects?: Subjects): Promise<void>;
  forJob(job: JobName): Pick<WorkerClient, 'run'>;
  about(): Pick<Subject, 'view' | 'table' | 'name'>;
  post(message: ToPanel): void;
  onVerdict(input: JobInput, verdict: VerifyResult): void;
  onError(error: unknown): void;
}

/**
 * The host's side of a page: it saves its choices, runs its jobs, and says when their input has changed. Reads and
 * changes take turns, in the order in which they were asked for, so a job sees every choice that was made before it.
 */
export class PanelSession {
  private readonly running = new Map<number, AbortController>();
  private queue: Promise<unknown> = Promise.resolve();
  private input?: JobInput;
  private revision = 0;
  private openings = 0;
  private group?: string;
  private lastChange = 0;
  private unsaved = 0;
  private isReady = false;
  private hasNews = false;

  constructor(private readonly editor: Surroundings) {}

  async receive(message: Request<'ready' | 'run' | 'cancel' | 'change-settings'>): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.cancelAll();
        this.isReady = true;
        return this.announce();
      case 'run':
        return this.run(message);
      case 'cancel':
        return this.running.get(message.id)?.abort();
      case 'change-settings':
        this.lastChange = message.id;
        return this.change(message.change);
    }
  }

  async change(change: SettingsChange): Promise<void> {
    if ('group' in change || 'protected' in change) this.group = undefined;
    this.unsaved++;
    await this.inTurn(() => this.save(change)).catch(this.editor.onError);
    this.unsaved--;
    return this.announce();
  }

  openOn(group: string | undefined): void {
    this.group = group;
    void this.announce();
  }

  reopen(): void {
    this.openings++;
    void this.announce();
  }

  /** Tells the page if the table or its settings have changed. */
  async refresh(): Promise<void> {
    // The page's jobs say why it cannot be read.
    if (this.isReady) await this.read().catch(() => {});
  }

  /** Resolves once every choice so far is saved. */
  async settled(): Promise<void> {
    await this.queue;
  }

  cancelAll(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  private inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private announce(): Promise<void> {
    this.hasNews = true;
    return this.refresh();
  }

  /** Facts at the top of the file, where version 1 has them, first go under their columns, which only the table tells. */
  private async save(change: SettingsChange): Promise<void> {
    const { hasFactsAtTop } = await import('../../options/file');
    const input = await this.editor.read().catch(() => undefined);
    const found =
      input?.table && hasFactsAtTop(input.settingsText)
        ? await this.editor.forJob('factSubjects').run('factSubjects', {}, input)
        : undefined;
    await this.editor.change(change, found?.type === 'result' ? found.result : undefined);
  }

  /** Any input that differs from the last is a new revision, so no result is ever taken for another input's. */
  private read(): Promise<JobInput> {
    return this.inTurn(async () => {
      let input: JobInput | undefined;
      try {
        return (input = await this.editor.read());
      } finally {
        await this.note(input);
      }
    });
  }

  private async note(input: JobInput | undefined): Promise<void> {
    const { readableSettings } = await import('../../options/file');
    if (!isSameInput(input, this.input)) {
      this.revision++;
      this.hasNews = true;
    }
    this.input = input;
    // A run of quick changes is told once, after its last.
    if (!this.hasNews || this.unsaved > 0) return;
    this.hasNews = false;
    const { group, revision, openings } = this;
    const settings = readableSettings(input?.settingsText);
    const subject = { ...this.editor.about(), group, revision, openings, settings };
    this.editor.post({ type: 'subject', subject, settled: this.lastChange });
  }

  private async run({ id, job, params }: Request<'run'>): Promise<void> {
    const controller = new AbortController();
    this.running.set(id, controller);
    const outcome = await this.read().then(
      async (input): Promise<JobOutcome> => {
        const ran = await this.editor.forJob(job).run(job, params as never, input, {
          signal: controller.signal,
          onProgress: (progress) => this.editor.post({ type: 'progress', id, progress }),
        });
        if (job === 'verify' && ran.type === 'result')
          this.editor.onVerdict(input, ran.result as VerifyResult);
        return ran;
      },
      (error): JobOutcome => ({ type: 'problem', problem: toProblem(error) }),
    );
    this.running.delete(id);
    this.editor.post({ type: 'outcome', id, outcome });
  }
}
