import { basename } from 'node:path';
import type { Context } from '../analyses/analysis';
import { type Problem, type Question, toProblem, UserError } from '../common/errors';
import { publicForm, type Worded } from '../common/map-messages';
import type { Notice } from '../common/notice';
import { type Monitor, unwatched } from '../common/progress';
import { type OWN_SETTINGS, REPORT_FLAGS, type SHARED_OPTIONS } from '../options/flags';
import { flagsOf, refuseIgnored } from '../options/ignored';
import { migrated } from '../options/migration';
import type { Given, Options } from '../options/option';
import { chosenSettings } from '../options/resolve';
import type { Settings } from '../options/settings';
import type { Records } from '../table/formats/records-frame';
import { memorySource } from '../table/formats/source';
import { type CommandName, loadCommand } from './commands';
import { contextOf } from './context';
import { checkNewFiles, refuseSharedNames } from './new-file-names';
import { openPath, savedSettings } from './open-path';
import { openBytes, type TableHandle } from './open-table';
import type { JobName, JobOptions, JobResult } from './registry';

/** The path of a file or a folder of parts, whose settings file is read too; a file's bytes; or one object for each row. */
export type Input = string | Uint8Array | Records;

/** Every key of the settings file, and every flag of the command in camel case. */
export type OptionsOf<Own extends Options> = Given<
  Omit<typeof SHARED_OPTIONS, keyof Own> & Own & typeof REPORT_FLAGS & typeof OWN_SETTINGS
>;

// Not exported, so that the library's declarations spell it out, and do not lead to every job's types.
type Offered<Name extends JobName> = (
  input: Input | undefined,
  ...options: object extends Given<JobOptions<Name>>
    ? [options?: OptionsOf<JobOptions<Name>>]
    : [options: OptionsOf<JobOptions<Name>>]
) => Promise<Worded<JobResult<Name>>>;

/** Makes a command a function of the library. */
export function offer<Name extends CommandName>(name: Name): Offered<Name> {
  return async (input, ...[options]) =>
    publicForm(await runCommand(name, input, (options as object) ?? {})) as never;
}

/** The same for a command that has another result where it is given a model: that of the job `WithModel`. */
export function offerWithModel<Name extends CommandName, WithModel extends JobName>(
  name: Name,
): Offered<WithModel> & Offered<Name> {
  return offer(name) as Offered<WithModel> & Offered<Name>;
}

/** What became of one file. */
export interface FileRun {
  file?: string;
  context?: Context;
  saved?: Settings;
  result?: { notices: Notice[]; questions?: Question[] };
  problem?: Problem;
}

export type RunOptions = Given<typeof REPORT_FLAGS & typeof OWN_SETTINGS>;

export async function attempt(
  name: CommandName,
  file: string | undefined,
  options: RunOptions,
  watcher?: Watcher,
): Promise<FileRun> {
  const run: FileRun = { file };
  const onOpen: Watcher['onOpen'] = (context, saved) => Object.assign(run, { context, saved });
  try {
    run.result = (await runCommand(name, file, options, { ...watcher, onOpen })) as FileRun['result'];
  } catch (error) {
    run.problem = toProblem(error);
  }
  return run;
}

export interface Watcher {
  monitor?: Monitor;
  /** Whether the caller can take lazy lists in place of a result's arrays. */
  readsLazily?: boolean;
  /** Whether the options were typed as flags, of which none may be ignored. */
  areFlags?: boolean;
  /** Hears of the table once it is open, for whatever else the caller wants from it. */
  onOpen?(context: Context, saved: Settings): void;
}

export async function runCommand(
  name: CommandName,
  input: Input | undefined,
  options: RunOptions,
  { monitor = unwatched, readsLazily, areFlags = false, onOpen }: Watcher = {},
): Promise<unknown> {
  const asked = await loadCommand(name);
  const { report, includeRows } = options;
  checkNewFiles(REPORT_FLAGS, options);
  refuseSharedNames({ ...asked.options, ...REPORT_FLAGS }, options);
  const hasTable = input !== undefined || !asked.runWithoutTable;
  // Checked first, since migrating them would drop an unknown key in silence.
  if (options.settings) chosenSettings({}, {}, { settings: options.settings });
  const table = hasTable ? await handleOf(input, options.settings === undefined) : { saved: {} };
  const handle = { ...table, saved: options.settings ? migrated(options.settings) : table.saved };
  const context = await contextOf(handle, asked.options, options, monitor);
  refuseIgnored(asked, { chosen: context.settings, given: options, storage: context.frame }, areFlags);
  onOpen?.(context, handle.saved);
  if (areFlags && hasTable && Object.values(options).some(hasSpacedItem))
    await (await import('../roles/unmatched')).rejectJoinedLists(context, flagsOf(asked), options);
  const run = hasTable ? (readsLazily && asked.runLazily) || asked.run : asked.runWithoutTable!;
  const result = (await run(context)) as { seed?: number };
  if (report !== undefined) {
    const file = hasTable ? { name: typeof input === 'string' ? basename(input) : '-' } : undefined;
    // A seed of 0 that nobody gave means that nothing was drawn.
    const seed = result.seed === 0 && !('seed' in options) ? undefined : result.seed;
    const about = { name, options, saved: handle.saved, file, seed, includeRows, out: report };
    await (await import('./report')).writeReport(context, (asked.report ?? asked.describe)(result), about);
  }
  return result;
}

const hasSpacedItem = (value: unknown): boolean => Array.isArray(value) && String(value).includes(' ');

async function handleOf(input: Input | undefined, readsSettings: boolean): Promise<TableHandle> {
  if (input instanceof Uint8Array) {
    const source = memorySource(Buffer.from(input.buffer, input.byteOffset, input.length));
    return { saved: {}, open: (reading) => openBytes(source, reading) };
  }
  if (typeof input === 'string') {
    const path = input === '-' ? undefined : input;
    return {
      saved: readsSettings ? await savedSettings(input) : {},
      path,
      open: (reading) => openPath(input, reading),
    };
  }
  if (!Array.isArray(input))
    throw new UserError('bad-input', 'There is no table.', 'Give a path, bytes, or an array of records.');
  const frame = await (await import('../table/formats/records-frame')).frameOfRecords(input);
  const text = (): string =>
    JSON.stringify(input, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  return {
    saved: {},
    open: async () => ({ frame, source: { size: 0, chunks: () => [Buffer.from(text())] } }),
  };
}
