import { window } from 'vscode';
import { describeProblem, type Problem, toProblem } from '../common/errors';
import { editorText, type Message } from '../common/message';

/** Notifications turn `[text](target)` into a link, which a user's text must not become. */
export function unlinked(message: Message): string {
  return editorText(message).replaceAll('](', ']\u200B(');
}

export function showProblem(problem: Problem): void {
  void window.showErrorMessage(unlinked(describeProblem(problem, 'editor')));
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
