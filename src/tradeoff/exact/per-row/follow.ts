import type { FeatureSet } from '../answers';
import { compareFractions } from '../fraction';
import { RowNeeds, type Need } from './needs';
import { compareCosts, type PricedSet } from './prices';
import type { SearchSpace } from './space';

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
