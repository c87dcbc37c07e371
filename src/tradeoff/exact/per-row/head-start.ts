import { sum } from '../../../common/arithmetic';
import { CellFinder } from '../cell-finder';
import { type Cells, Refiner } from '../cells';
import { membersOf } from '../partition';
import type { FeatureSet } from '../results';
import type { PricedSet } from './prices';
import { type SearchSpace, subsample } from './space';

/** With no more features than this, a walk gets to the large sets by itself. */
const FEW_FEATURES = 16;

/**
 * A head start for wide samples, where a walk never gets past the smallest sets. Grows a decision
 * tree, and gives the rows of each leaf with one label its path, less the features it can spare.
 */
export function headStart(
  space: SearchSpace,
  costs: number[],
  give: (row: number, priced: PricedSet) => void,
): void {
  if (costs.length <= FEW_FEATURES) return;
  const { sample } = space.merged;
  const finder = new CellFinder(sample);
  const queue = [{ rows: new Uint32Array(space.rows).map((_, row) => row), path: [] as FeatureSet }];
  for (let node = queue.shift(); node; node = queue.shift()) {
    const { rows, path } = node;
    const refiner = new Refiner(subsample(sample, rows, costs.length), space.checkpoint);
    const feature = bestSplit(refiner, costs);
    if (feature === undefined) continue;
    const { count, cellOf, top, size } = refiner.cellsOf([feature]);
    const members = membersOf(cellOf, count);
    for (let cell = 0; cell < count; cell++) {
      const inCell = members.rows.subarray(members.start[cell], members.start[cell + 1]).map((i) => rows[i]);
      if (top[cell] === size[cell]) {
        const priced = space.prices.of(trim(space, finder, inCell[0], [...path, feature], costs));
        for (const row of inCell) give(row, priced);
      } else {
        queue.push({ rows: inCell, path: [...path, feature] });
      }
    }
  }
}

/** The feature that removes the most impurity for its cost. The mean cost keeps free features finite. */
function bestSplit(refiner: Refiner, costs: number[]): number | undefined {
  const whole = refiner.cellsOf([]);
  const buffer = refiner.allocate();
  const floor = sum(costs) / costs.length / 10 || 1;
  let best: number | undefined;
  let bestGain = -Infinity;
  costs.forEach((cost, feature) => {
    const cells = refiner.refine(whole, feature, buffer);
    const gain = (impurity(whole) - impurity(cells)) / (cost + floor);
    if (cells.count > 1 && gain > bestGain) [best, bestGain] = [feature, gain];
  });
  return best;
}

function impurity({ count, top, size }: Cells): number {
  let total = 0;
  for (let cell = 0; cell < count; cell++) {
    total += size[cell] - top[cell] ** 2 / size[cell];
  }
  return total;
}

/** Drops what features it can, the dearest first, while Φ stays 1. So the row needs what is left. */
function trim(
  space: SearchSpace,
  finder: CellFinder,
  row: number,
  path: FeatureSet,
  costs: number[],
): FeatureSet {
  let set = path;
  for (const feature of path.toSorted((a, b) => costs[b] - costs[a])) {
    space.checkpoint(space.rows);
    const rest = set.filter((other) => other !== feature);
    const cell = Uint32Array.from(finder.cellOf(row, rest, Infinity));
    const { top, size } = new Refiner(subsample(space.merged.sample, cell, 0)).cellsOf([]);
    if (top[0] === size[0]) set = rest;
  }
  return set.toSorted((a, b) => a - b);
}
