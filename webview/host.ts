import type { Progress } from '../src/common/progress';
import type {
  FileKind,
  FromPanel,
  Picked,
  SavedPanel,
  Subject,
  TextFile,
  ToPanel,
} from '../src/editor/panels/protocol';
import { applyChange, type SettingsChange } from '../src/options/changes';
import type { JobOutcome } from '../src/runtime/protocol';
import type { JobName, JobParams, JobResult, WriteJob } from '../src/runtime/registry';

export interface Session extends Subject {
  /** Whether the settings hold a change that no result has seen yet. */
  isSaving: boolean;
  /** Shows the change at once, and has it saved. */
  change(change: SettingsChange): void;
}

interface Watcher<Result> {
  onProgress(progress: Progress): void;
  onOutcome(outcome: JobOutcome<Result>): void;
}

const vscode = acquireVsCodeApi<SavedPanel & Record<string, unknown>>();
const watchers = new Map<number, Watcher<unknown>>();
let unsettled: { id: number; change: SettingsChange }[] = [];
const awaitingIdle: (() => void)[] = [];
// The page can be reloaded while the host still has answers on their way to the last one.
let nextId = Date.now();

export function send(message: FromPanel): void {
  vscode.postMessage(message);
}

/**
 * Calls back with the session whenever it changes. Its settings are the host's, under every change that the host had not
 * saved when it read them, so a late message never undoes a newer click.
 */
export function connect(onSession: (session: Session) => void): void {
  let saved: Subject;
  const show = (): void => {
    const settings = unsettled.reduce((all, { change }) => applyChange(all, change), saved.settings);
    onSession({ ...saved, settings, isSaving: unsettled.length > 0, change });
  };
  const change = (changed: SettingsChange): void => {
    const entry = { id: nextId++, change: changed };
    unsettled.push(entry);
    send({ type: 'change-settings', ...entry });
    show();
  };
  window.addEventListener('message', ({ data: message }: MessageEvent<ToPanel>) => {
    if (message.type === 'subject') {
      const { view, table, group } = message.subject;
      vscode.setState({ ...vscode.getState(), view, table, group });
      saved = message.subject;
      unsettled = unsettled.filter(({ id }) => id > message.settled);
      show();
    } else if (message.type === 'progress') {
      watchers.get(message.id)?.onProgress(message.progress);
    } else if (message.type === 'outcome') {
      watchers.get(message.id)?.onOutcome(message.outcome);
      watchers.delete(message.id);
    }
    checkIdle();
  });
  send({ type: 'ready' });
}

/** Starts a job, and returns the way to cancel it. Nothing more is heard of a cancelled job. */
export function startJob<Name extends JobName>(
  job: Name,
  params: JobParams<Name>,
  watcher: Watcher<JobResult<Name>>,
): () => void {
  const id = nextId++;
  watchers.set(id, watcher);
  send({ type: 'run', id, job, params });
  return () => {
    if (watchers.delete(id)) send({ type: 'cancel', id });
    checkIdle();
  };
}

/** Resolves once every change is saved, and every job that it started has answered. */
export function idle(): Promise<void> {
  checkIdle();
  return new Promise((resolve) => awaitingIdle.push(resolve));
}

/** After the page has been drawn, since drawing starts the next jobs. */
function checkIdle(): void {
  setTimeout(() => {
    if (unsettled.length + watchers.size === 0) for (const resolve of awaitingIdle.splice(0)) resolve();
  });
}

export function recall<Value>(key: string): Value | undefined {
  return vscode.getState()?.[key] as Value | undefined;
}

export function remember(key: string, value: unknown): void {
  vscode.setState({ ...vscode.getState()!, [key]: value });
}

export function requestWrite<Name extends WriteJob>(job: Name, params: Omit<JobParams<Name>, 'out'>): void {
  send({ type: 'write', job, params });
}

export function pickAudit(onPick: (file: TextFile) => void): void {
  pickFile('audit', (file) => onPick(file as TextFile));
}

/** With `onClassifier`, a classifier file may be chosen too. */
export function pickModel(
  onModel: (change: SettingsChange) => void,
  onClassifier?: (file: TextFile) => void,
): void {
  pickFile(onClassifier ? 'model-or-classifier' : 'model', (file) =>
    'model' in file ? onModel(file) : onClassifier!(file),
  );
}

function pickFile(kind: FileKind, onPick: (file: Picked) => void): void {
  const id = nextId++;
  watchers.set(id, {
    onProgress() {},
    onOutcome: (outcome) => outcome.type === 'result' && outcome.result && onPick(outcome.result as Picked),
  });
  send({ type: 'pick-file', id, kind });
}
