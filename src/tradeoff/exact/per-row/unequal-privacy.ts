import type { Sample } from '../../../table/values/variable';
import { Budget, type BudgetOptions } from '../budget';
import { compareFractions, fractionText } from '../count-fractions';
import type { FractionText, UnequalPrivacy } from '../results';
import { sizeLimits } from '../sets';
import { CommonSearch } from './common';
import { headStart } from './head-start';
import { withinRoom } from './needs';
import { NOTHING, precedes, type PricedSet, supersetMayPrecede } from './prices';
import { askNothing, SearchSpace } from './space';
import { type Visitor, walk } from './walk';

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

/**
 * Each row's highest Φ so far, and the first set to give it. Subsets are seen first and win ties,
 * so a row needs the set that it holds whenever the search stops.
 */
class BestSetByRow {
  readonly held: PricedSet[];
  private readonly top: Float64Array;
  private readonly size: Float64Array;

  constructor(private readonly space: SearchSpace) {
    this.held = new Array(space.rows).fill(NOTHING);
    this.top = new Float64Array(space.rows).fill(space.whole.top);
    this.size = new Float64Array(space.rows).fill(space.whole.size);
  }

  search(costs: number[]): void {
    const { space } = this;
    for (const limit of sizeLimits(costs.length)) {
      if (walk(space, limit, this.visit)) return;
      if (limit === 1) headStart(space, costs, (row, priced) => this.visit(row, priced, 1, 1));
    }
  }

  /** The Φ that all rows hold, if they hold the same and it beats asking nothing. */
  shared(): FractionText | null {
    const { top, size, held } = this;
    const isShared = this.space.representatives.every(
      (row) => held[row] !== NOTHING && compareFractions(top[row], size[row], top[0], size[0]) === 0,
    );
    return isShared ? fractionText(top[0], size[0]) : null;
  }

  private readonly visit: Visitor = (row, priced, top, size) => {
    const byPhi = compareFractions(top, size, this.top[row], this.size[row]);
    if (byPhi > 0 || (byPhi === 0 && precedes(priced, this.held[row]))) {
      this.held[row] = priced;
      this.top[row] = top;
      this.size[row] = size;
    }
    return this.top[row] < this.size[row] || supersetMayPrecede(priced, this.held[row]);
  };
}
