import type { Sample } from '../../../table/values/variable';
import { fractionText } from '../count-fractions';
import type { CostVerification } from '../results';
import { Budget, type BudgetOptions } from '../budget';
import { sizeLimits } from '../sets';
import { CommonSearch } from './common';
import { withinRoom } from './needs';
import { SearchSpace } from './space';

type Outcome = Pick<CostVerification, 'verdict' | 'solution' | 'conflict'>;

/** Decides whether the sample has the trade-off when every row must pay the same sum of costs. */
export function verifyCosts(sample: Sample, costs: number[], options: BudgetOptions): CostVerification {
  const budget = new Budget('Searching feature sets', options);
  let space: SearchSpace | undefined;
  let search: CommonSearch | undefined;
  withinRoom(() =>
    budget.spendOn(() => {
      space = new SearchSpace(sample, costs, budget.checkpoint);
      search = new CommonSearch(space, true);
      for (const limit of sizeLimits(costs.length)) {
        search.run(limit);
        if (search.solution() || search.conflict()) return;
      }
    }),
  );
  return {
    ...(space && search ? outcomeOf(space, search) : { verdict: 'undecided' }),
    examined: space?.examined ?? 0,
    largestCandidate: space?.largestCandidate ?? 0,
    milliseconds: budget.elapsedMilliseconds(),
  };
}

function outcomeOf(space: SearchSpace, search: CommonSearch): Outcome {
  const offer = search.solution();
  if (offer) {
    const { priced, top, size } = offer.like;
    const assignment = space.assignment(offer.held);
    return {
      verdict: 'no-trade-off',
      solution: { cost: space.prices.text(priced), gamma: fractionText(top, size), assignment },
    };
  }
  const conflict = search.conflict()?.map((row) => space.merged.origin[row]);
  return conflict
    ? { verdict: 'trade-off', conflict: conflict.sort((a, b) => a - b) }
    : { verdict: 'undecided' };
}
