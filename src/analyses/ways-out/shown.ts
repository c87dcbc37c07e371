import type { Dataset } from '../../cohort/dataset';
import type { Settings } from '../../settings/options';
import type { Assignment } from '../../tradeoff/answers';

type Question = 'unequalPrivacy' | 'target';

/** The latest answers, so that an export holds what was shown: a search that the clock cut short need not repeat itself. */
const latest = new WeakMap<Dataset, { [Asked in Question]?: { key: string; assignment: Assignment } }>();

function keyOf(question: Question, { costs, privacy, work, budget, target, minCell }: Settings): string {
  return JSON.stringify([costs, privacy, work, budget, question === 'target' && [target, minCell]]);
}

export function keepShown(
  dataset: Dataset,
  question: Question,
  settings: Settings,
  assignment: Assignment,
): void {
  latest.set(dataset, { ...latest.get(dataset), [question]: { key: keyOf(question, settings), assignment } });
}

/** Nothing, where this worker's answer was for other options: another worker may have given the one in view. */
export function shownFor(dataset: Dataset, question: Question, settings: Settings): Assignment | undefined {
  const known = latest.get(dataset)?.[question];
  return known?.key === keyOf(question, settings) ? known.assignment : undefined;
}
