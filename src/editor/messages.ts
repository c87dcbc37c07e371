import { window } from 'vscode';
import { describeProblem, type Problem, toProblem } from '../common/errors';

/** Notifications turn `[text](target)` into a link, which a user's text must not become. */
export function unlinked(text: string): string {
  return text.replaceAll('](', ']\u200B(');
}

export function showProblem(problem: Problem): void {
  void window.showErrorMessage(unlinked(describeProblem(problem)));
}

export function showError(error: unknown): void {
  showProblem(toProblem(error));
}

/** CodeLenses and quick picks turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replaceAll('$(', '$\u200B(');
}
