import type { Job } from '../analyses/analysis';
import type { LintResult } from '../analyses/lint/run';
import type { Problem } from '../common/errors';
import type { Monitor } from '../common/progress';
import { rangeInSettings } from '../options/file';
import { contextOf } from './context';
import type { TableHandle } from './open-table';
import { entryOf, type JobName } from './registry';

/** Runs a job for the editor. */
export async function runJob(
  name: JobName,
  handle: TableHandle,
  params: object,
  monitor: Monitor,
): Promise<unknown> {
  const job = (await entryOf(name).load()) as Job;
  if (entryOf(name).opensItself) return job.run({ handle, options: params } as never);
  const given = Object.fromEntries(Object.entries(params).filter(([key]) => key in job.options));
  const context = await contextOf({ ...handle, isInEditor: true }, job.options, given, monitor);
  return job.run({ ...context, options: { ...params, ...context.options } });
}

/** In the editor a name that the table lacks came from the settings file, so that is where it is reported. */
export function problemInEditor(problem: Problem, settingsText?: string): Problem {
  const given = problem.place?.given;
  const range = given && rangeInSettings(settingsText, given);
  return range ? { ...problem, place: { file: 'settings', line: range.start.line + 1, given } } : problem;
}

export function resultInEditor(job: JobName, result: unknown, settingsText?: string): unknown {
  for (const finding of job === 'lint' ? (result as LintResult).findings : []) {
    const at = finding.given && rangeInSettings(settingsText, finding.given);
    if (at) Object.assign(finding, { code: 'bad-settings', at });
  }
  return result;
}
