import { compareFractions } from '../count-fractions';
import type { FeatureSet } from '../results';
import { compareCosts, type PricedSet } from './prices';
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

export interface FoundNeeds {
  needs: Need[];
  /** Whether the limit on features hid nothing. */
  isComplete: boolean;
}

/**
 * The non-empty sets that one row needs, of at most `limit` features and no dearer than `dearest`.
 * It takes the sets in the order of `walk`, but keeps the row's own cell alone, which is far quicker.
 */
export function needsOfRow(space: SearchSpace, row: number, limit: number, dearest?: PricedSet): FoundNeeds {
  const { features, label } = space.merged.sample;
  const counts = space.merged.sample.counts!;
  const record = new RowNeeds(space.whole);
  const found: FoundNeeds = { needs: [], isComplete: true };
  const cells = [new Uint32Array(space.rows).map((_, other) => other)];
  const withLabel = new Float64Array(label.categories.length);

  /** `best` is the highest Φ on the way to the parent: beating it is the first test of need. */
  function extend(parent: FeatureSet, width: number, rows: number, best: SearchSpace['whole']): void {
    const outer = cells[parent.length];
    const inner = (cells[parent.length + 1] ??= new Uint32Array(space.rows));
    const labels = label.codes;
    for (let feature = 0; feature < width; feature++) {
      space.checkpoint(rows / 4 + 100);
      const set = [feature, ...parent];
      if (dearest && compareCosts(space.prices.of(set), dearest) > 0) continue;
      space.countExamined(set.length);
      const { codes } = features[feature];
      const code = codes[row];
      let kept = 0;
      for (let i = 0; i < rows; i++) if (codes[outer[i]] === code) inner[kept++] = outer[i];
      if (kept === rows) continue;

      let top = 0;
      let size = 0;
      for (let i = 0; i < kept; i++) {
        const people = (withLabel[labels[inner[i]]] += counts[inner[i]]);
        if (people > top) top = people;
        size += counts[inner[i]];
      }
      withLabel.fill(0);

      const isHigher = compareFractions(top, size, best.top, best.size) > 0;
      if (isHigher) {
        const priced = space.prices.of(set);
        if (record.consider(row, priced, top, size)) found.needs.push({ priced, top, size });
      }
      if (top === size || feature === 0) continue;
      if (set.length >= limit) found.isComplete = false;
      else extend(set, feature, kept, isHigher ? { top, size } : best);
    }
  }

  extend([], features.length, space.rows, space.whole);
  return found;
}
