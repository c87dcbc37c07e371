import { type Uri, window } from 'vscode';
import type { Answer, Problem } from '../../common/errors';
import { editorText, type Message } from '../../common/message';
import type { JobName, JobParams, JobResult } from '../../runtime/registry';
import { storeOf } from '../input';
import { showProblem, withoutIcons } from '../messages';
import { outcomeWithProgress, type Workers } from '../workers';

/**
 * Runs a job with no panel. Where it stops at a question, that is asked, and the job is run again. `handles`
 * may take a problem over.
 */
export async function runAsking<Name extends JobName>(
  workers: Workers,
  title: string,
  table: Uri,
  job: Name,
  params: JobParams<Name>,
  handles?: (problem: Problem) => boolean,
): Promise<JobResult<Name> | undefined> {
  for (;;) {
    const outcome = await outcomeWithProgress(workers, title, await storeOf(table).read(), job, params);
    if (outcome.type !== 'problem') return outcome.type === 'result' ? outcome.result : undefined;
    if (handles?.(outcome.problem)) return undefined;
    const { message, question, answers = [] } = outcome.problem;
    if (answers.length === 0) return void showProblem(outcome.problem);
    if (!(await ask(table, question?.text ?? message, answers))) return undefined;
  }
}

/** Whether the user answered. The answer is saved in the table's settings. */
export async function ask(table: Uri, question: Message, answers: Answer[]): Promise<boolean> {
  const items = answers.map(({ title, detail = '', settings }) => ({
    label: withoutIcons(title),
    description: withoutIcons(detail),
    settings,
  }));
  const picked = await window.showQuickPick(items, { title: editorText(question), ignoreFocusOut: true });
  if (picked) await storeOf(table).change(picked.settings);
  return picked !== undefined;
}
