import type { Problem } from '../common/errors';
import type { Progress } from '../common/progress';
import type { JobName } from './registry';

/** A file on disk, the text of an unsaved editor (as it is, or in UTF-8), or the bytes of a file on another file system. */
export type Content =
  | { kind: 'path'; path: string; encoding: string }
  | { kind: 'text'; text: string | Uint8Array }
  | { kind: 'bytes'; bytes: Uint8Array; encoding: string };

export type ToWorker =
  | { type: 'open'; file: string; content: Content }
  | { type: 'close'; file: string }
  | {
      type: 'run';
      file?: string;
      settingsText?: string;
      job: JobName;
      params: unknown;
      cancelled: Int32Array;
    };

export type JobOutcome<Result = unknown> =
  { type: 'result'; result: Result } | { type: 'problem'; problem: Problem } | { type: 'cancelled' };

/** `memories` is how many WebAssembly memories the worker still holds. */
export type FromWorker = (JobOutcome & { memories?: number }) | { type: 'progress'; progress: Progress };
