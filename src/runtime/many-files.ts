import type { Problem } from '../common/errors';
import { publicForm, type Worded } from '../common/map-messages';
import { REPORT_FLAGS } from '../options/flags';
import { chosenSettings } from '../options/resolve';
import { type CommandName, loadCommand } from './commands';
import { attempt, type FileRun, offer, type OptionsOf, type RunOptions, type Watcher } from './library';
import { checkNewFiles, refuseSharedNames } from './new-file-names';
import type { JobName, JobOptions, JobResult } from './registry';

/** Goes on past the files that give no result, and then writes one report of them all. */
export async function* runOnEach(
  name: CommandName,
  files: string[],
  all: RunOptions,
  watcher?: Watcher,
): AsyncGenerator<FileRun> {
  const { report, ...options } = all;
  const { includeRows } = options;
  chosenSettings({}, {}, { report });
  checkNewFiles(REPORT_FLAGS, all);
  refuseSharedNames({ ...(await loadCommand(name)).options, ...REPORT_FLAGS }, all);
  const reporting = report === undefined ? undefined : await import('./summary-report');
  const sections = [];
  for (const file of files) {
    const run = await attempt(name, file, options, watcher);
    const { context, saved = {}, result, problem } = run;
    yield run;
    if (!reporting) continue;
    sections.push(
      await (problem
        ? reporting.problemSection(file, problem, context, includeRows)
        : reporting.resultSection(file, context!, result!, { name, options, saved, includeRows })),
    );
  }
  await reporting?.writeSummaryReport(sections, report!);
}

export const listEntry = ({ file, result, problem }: FileRun): object =>
  publicForm({ file, ...result, ...(problem && { problem }) });

/** What `--json` lists for each of many files: its result, or what stopped it. */
type OfFile<Name extends JobName> = { file: string } & (
  (Worded<JobResult<Name>> & { problem?: undefined }) | { problem: Worded<Problem> }
);

type OfferedForMany<Name extends JobName> = (
  files: string[],
  options?: OptionsOf<JobOptions<Name>>,
) => Promise<OfFile<Name>[]>;

/** The same for a command that has a gate, and so also takes a list of paths. */
export function offerForMany<Name extends CommandName>(
  name: Name,
): OfferedForMany<Name> & ReturnType<typeof offer<Name>> {
  const ofOne = offer(name) as (input: unknown, options?: object) => unknown;
  return (async (input: unknown, options: object = {}) => {
    if (!Array.isArray(input) || input.length === 0 || !input.every((file) => typeof file === 'string'))
      return ofOne(input, options);
    const list = [];
    for await (const run of runOnEach(name, input, options)) list.push(listEntry(run));
    return list;
  }) as never;
}
