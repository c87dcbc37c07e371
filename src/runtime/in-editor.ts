import type { LintResult } from '../analyses/lint/run';
import type { Problem } from '../common/errors';
import { rangeInSettings } from '../settings/locate';
import type { JobName } from './jobs';

/** In the editor a name that the table lacks came from the settings file, so that is where it is reported. */
export function problemInEditor(problem: Problem, settingsText?: string): Problem {
  const range = problem.place?.given && rangeInSettings(settingsText, problem.place.given);
  return range ? { ...problem, place: { file: 'settings', line: range.start.line + 1 } } : problem;
}

export function resultInEditor(job: JobName, result: unknown, settingsText?: string): unknown {
  for (const finding of job === 'lint' ? (result as LintResult).findings : []) {
    const at = finding.given && rangeInSettings(settingsText, finding.given);
    if (at) Object.assign(finding, { code: 'bad-settings', at });
  }
  return result;
}
