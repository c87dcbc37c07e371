import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { version } from '../../package.json';
import type { Command, Context } from '../analyses/analysis';
import { findingOfProblem } from '../analyses/lint/findings';
import { auditFindings, lint, type LintParams } from '../analyses/lint/run';
import { type FileFindings, toSarif } from '../analyses/lint/sarif';
import { cohortOfJob, shared } from '../analyses/rare';
import { toProblem } from '../common/errors';
import { Sharing } from '../render/shared';
import { loadCommand } from '../runtime/commands';
import type { FileRun } from '../runtime/library';
import { settingsPathOf } from '../table/formats/file-names';

/** Review tools resolve paths from the repository's root. Outside a repository, the working folder stands in. */
function rootAbove(folder: string): string {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? '.' : rootAbove(dirname(folder));
}

/** A log is uploaded to one repository, so a file in another is named from this root too. */
const root = rootAbove(resolve());

/** GitHub shows nothing at a symbolic link, so one that leads into the repository is followed. */
function uriOf(path: string): string {
  const real = relative(root, existsSync(path) ? realpathSync(path) : path).split(sep);
  const steps = real[0] === '..' ? relative(root, path).split(sep) : real;
  return steps.map(encodeURIComponent).join('/');
}

const hash = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

export const logOf = (files: FileFindings[]): object => toSarif(files, version, hash);

/** Where the table could not be opened, nothing shows that a value is common. */
async function sharedFindings(
  findings: FileFindings['findings'],
  context?: Context,
): Promise<FileFindings['findings']> {
  if (context?.options.includeRows) return findings;
  // Fixes may hold many cells, and a log has no use for them.
  const said = findings.map((finding) => ({ ...finding, fixes: undefined }));
  if (!context) return new Sharing(() => true).texts(said);
  // A reason that tells of a few people goes, but a log with no finding would read as a pass.
  const hasVerdict = said.some(({ code }) => code === 'gap-inconclusive' || code === 'gap-exceeds');
  const cohort = await cohortOfJob(await loadCommand('audit'), context);
  return shared({ ...context, cohort }, (sharing) =>
    sharing
      .texts(said)
      .flatMap((finding) =>
        finding.message !== '' ? finding : hasVerdict ? [] : { ...finding, message: 'This is not a pass.' },
      ),
  );
}

export async function findingsOf(
  asked: Command,
  { file, context, result, problem }: FileRun,
): Promise<FileFindings> {
  const options = asked.toLint!(result) as LintParams;
  const check = async (opened: Context): Promise<FileFindings['findings']> =>
    options.auditsGroups ? auditFindings(opened) : (await lint.run({ ...opened, options })).findings;
  const found = context && (await check(context).catch(() => undefined));
  if (found && (found.length > 0 || !problem))
    return {
      uri: uriOf(file!),
      findings: await sharedFindings(found, context),
      severities: context.settings.severity,
    };
  const cause = problem ?? toProblem(new Error('the checks did not run'));
  const uri = uriOf(cause.place?.file === 'settings' ? settingsPathOf(file!) : file!);
  return { uri, findings: await sharedFindings([findingOfProblem(cause)], context), severities: {} };
}
