import { env, window } from 'vscode';
import { describeProblem, type Problem, toProblem } from '../common/errors';
import { codeIn, editorText, type Message } from '../common/message';

/** Notifications turn `[text](target)` into a link, which a user's text must not become. */
export function unlinked(message: Message): string {
  return editorText(message).replaceAll('](', ']\u200B(');
}

export function showProblem(problem: Problem): void {
  const code = codeIn(problem.remedy);
  if (code === undefined) return void window.showErrorMessage(unlinked(describeProblem(problem, 'editor')));
  // A notification would run the lines together.
  const detail = `${editorText(problem.remedy)}\n\n${code}`;
  void window
    .showErrorMessage(unlinked(problem.message), { modal: true, detail }, 'Copy the lines')
    .then((isWanted) => isWanted && env.clipboard.writeText(code));
}

export function showWarning(message: Message): void {
  void window.showWarningMessage(unlinked(message));
}

export function showError(error: unknown): void {
  showProblem(toProblem(error));
}

/** CodeLenses and quick picks turn `$(name)` into an icon. */
export function withoutIcons(message: Message): string {
  return editorText(message).replaceAll('$(', '$\u200B(');
}
