import { compareFractions } from '../fraction';
import { RowNeeds, type Need } from './needs';
import { compareCosts, precedes, supersetMayPrecede } from './prices';
import type { Held, SearchSpace } from './space';
import { walk } from './walk';

/** One Φ for all rows, and perhaps one cost too. */
export interface Offer {
  like: Need;
  sameCost: boolean;
  held: Held;
}

/** Gives every row that it can the first set that it needs and that has the offer's Φ and cost. */
export function cover(space: SearchSpace, { like, sameCost, held }: Offer, limit: number): void {
  const needs = new RowNeeds(space.whole);
  walk(space, limit, (row, priced, top, size) => {
    const byCost = sameCost ? compareCosts(priced, like.priced) : 0;
    const current = held[row];
    if (byCost > 0 || (current && !precedes(priced, current))) return false;
    const byPhi = compareFractions(top, size, like.top, like.size);
    if (byPhi < 0) return !current || supersetMayPrecede(priced, current);
    if (needs.consider(row, priced, top, size) && byPhi === 0 && byCost === 0) held[row] = priced;
    return false;
  });
}

export function uncovered({ representatives }: SearchSpace, { held }: Offer): number | undefined {
  return representatives.find((row) => !held[row]);
}
