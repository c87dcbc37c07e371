import type { Sample } from '../../../table/values/variable';
import type { UnequalPrivacy } from '../answers';
import { Budget, type BudgetOptions } from '../budget';
import { fractionText } from '../fraction';
import { CommonSearch } from './common';
import { withinRoom } from './needs';
import { BestSetByRow } from './own-best';
import { askNothing, SearchSpace } from './space';

/**
 * Asks each row for a cheapest set that it needs and that gives the highest Φ common to all rows,
 * or its own best Φ where none that beats asking nothing is common.
 */
export function unequalPrivacy(sample: Sample, costs: number[], options: BudgetOptions): UnequalPrivacy {
  const budget = new Budget('Searching for each row’s own set', options);
  let space: SearchSpace | undefined;
  let best: BestSetByRow | undefined;
  let common: CommonSearch | undefined;
  let proven = false;
  withinRoom(() => {
    proven = budget.spendOn(() => {
      space = new SearchSpace(sample, costs, budget.checkpoint);
      best = new BestSetByRow(space);
      best.search(costs);
      // No common Φ is higher than one that is every row's best.
      if (best.shared() !== null) return;
      common = new CommonSearch(space, false);
      common.run(Infinity);
    });
  });

  if (!space || !best) return { proven, gamma: null, assignment: askNothing(sample) };
  const offer = common?.solution();
  return offer
    ? {
        proven,
        gamma: fractionText(offer.like.top, offer.like.size),
        assignment: space.assignment(offer.held),
      }
    : { proven, gamma: best.shared(), assignment: space.assignment(best.held) };
}
