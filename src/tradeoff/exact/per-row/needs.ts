import { compareFractions } from '../fraction';
import type { PricedSet } from './prices';
import type { SearchSpace } from './space';

/** A set that a row needs, and the row's Φ under it. */
export interface Need {
  priced: PricedSet;
  top: number;
  size: number;
}

interface Entry extends Need {
  /** Features folded into 32 bits: a quick way to rule out most sets as subsets. */
  bits: number;
}

const MAX_ENTRIES = 2_000_000;

class OutOfRoom extends Error {}

/** Runs the work until it ends or a record of needs outgrows its memory. Says whether it ended. */
export function withinRoom(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof OutOfRoom) return false;
    throw error;
  }
}

/**
 * The sets that rows need, given to it subsets first. If any subset does as well as a set, so does
 * one that is needed, so no other sets have to be kept.
 */
export class RowNeeds {
  private readonly byRow = new Map<number, Entry[]>();
  private entries = 0;

  constructor(private readonly whole: SearchSpace['whole']) {}

  /** Says whether the row needs the set, and keeps it if so. */
  consider(row: number, priced: PricedSet, top: number, size: number): boolean {
    if (compareFractions(top, size, this.whole.top, this.whole.size) <= 0) return false;
    const known = this.byRow.get(row) ?? [];
    let bits = 0;
    for (const feature of priced.set) bits |= 1 << (feature % 32);
    for (let i = known.length - 1; i >= 0; i--) {
      const other = known[i];
      if ((other.bits & ~bits) !== 0 || compareFractions(other.top, other.size, top, size) < 0) continue;
      if (other.priced.set.every((feature) => priced.set.includes(feature))) return false;
    }
    if (++this.entries > MAX_ENTRIES) throw new OutOfRoom();
    if (known.push({ priced, top, size, bits }) === 1) this.byRow.set(row, known);
    return true;
  }
}
