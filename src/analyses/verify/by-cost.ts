import type { Examples } from '../../cohort/cohort';
import { costsOf } from '../../cohort/features/features';
import { noticeIf } from '../../common/notice';
import type { BudgetOptions } from '../../tradeoff/exact/budget';
import { verifyCosts } from '../../tradeoff/exact/per-row/verify-costs';
import type { Effort } from '../allowance';
import { featureNames, rowPlace } from '../examples';
import { aloneShare, summarizeRequests } from '../feature-requests';
import type { CostResult, Settled, Subject } from './result';

/** The verdict where equal privacy is an equal count of features, or an equal cost. */
export function verifyByCost(
  examples: Examples,
  given: Subject & Pick<CostResult, 'privacy'>,
  budget: BudgetOptions,
  maxRows?: number,
): Omit<CostResult, keyof Effort | Settled> {
  const costs = costsOf(examples, given.privacy);
  const { verdict, solution, conflict = [], examined, ...search } = verifyCosts(examples, costs, budget);
  const lineOf = (row: number): number => rowPlace(examples, row).line;
  const result = {
    verdict,
    ...given,
    notices: examples.notices,
    search: { ...search, examined: String(examined) },
    conflict: conflict.map(lineOf),
  };
  if (!solution) return { ...result, solution: null };
  const { assignment, ...found } = solution;
  const names = assignment.sets.map((set) => featureNames(examples, set));
  const listed = Array.from(assignment.setOf.subarray(0, maxRows));
  const message =
    'Most people are alone in the cell that they are predicted from. That accuracy is memory of these rows, and says little about the next person.';
  return {
    ...result,
    notices: [
      ...examples.notices,
      ...noticeIf(aloneShare(examples, assignment) > 0.5, 'witness-small-cells', message),
    ],
    solution: {
      ...found,
      usage: summarizeRequests(examples, assignment).sets,
      sets: listed.map((set) => names[set]),
      lines: listed.map((_, row) => lineOf(row)),
    },
  };
}
