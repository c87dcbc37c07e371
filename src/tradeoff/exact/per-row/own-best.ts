import { compareFractions, fractionText } from '../fraction';
import { sizeLimits } from '../size-limits';
import type { FractionText } from '../verification';
import { headStart } from './greedy';
import { NOTHING, precedes, supersetMayPrecede, type PricedSet } from './prices';
import type { SearchSpace } from './space';
import { walk, type Visitor } from './walk';

/**
 * Each row's highest Φ so far, and the first set to give it. Subsets are seen first and win ties,
 * so a row needs the set that it holds whenever the search stops.
 */
export class BestSetByRow {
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
