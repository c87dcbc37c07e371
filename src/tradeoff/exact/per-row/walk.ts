import type { Sample } from '../../../table/values/variable';
import type { Checkpoint } from '../budget';
import { type CellBuffer, type Cells, Refiner } from '../cells';
import { NOTHING, type PricedSet } from './prices';
import { gather, type SearchSpace, subsample } from './space';

/** Hears a row's Φ, `top / size`, under a set. Says whether the row should go on to its supersets. */
export type Visitor = (row: number, priced: PricedSet, top: number, size: number) => boolean;

const STEPS_PER_VISIT = 4;

/** The rows still in play, under numbers of their own. `rows` gives their numbers in the space. */
interface View {
  sample: Sample;
  refiner: Refiner;
  rows: Uint32Array;
}

interface Branch {
  view: View;
  cells: Cells;
  followed: Uint32Array;
}

/**
 * Shows rows the non-empty sets of at most `limit` features, in the order of binary counting, which
 * puts every set after its subsets. A row leaves a branch once it is distinguishable, or when a
 * feature fails to split its cell: every set beyond has a subset with the same Φ.
 * Says whether the walk was complete, that is, whether the limit held no row back.
 */
export function walk(space: SearchSpace, limit: number, visit: Visitor): boolean {
  const { representatives } = space;
  const { sample } = space.merged;
  const levels: { buffer: CellBuffer; staying: Uint32Array }[] = [];
  let isComplete = true;

  /** Lists the rows that stay in `staying`, and counts them. */
  function show(
    parent: Branch,
    priced: PricedSet,
    { cellOf, top, size }: Cells,
    staying: Uint32Array,
  ): number {
    const { followed } = parent;
    const { rows } = parent.view;
    const { cellOf: parentOf, size: parentSize } = parent.cells;
    let count = 0;
    space.checkpoint(STEPS_PER_VISIT * followed.length);
    for (let i = 0; i < followed.length; i++) {
      // A visit may look through a long list, so a single set can outlast the budget.
      if (i % 4096 === 4095) space.checkpoint(0);
      const row = followed[i];
      const cell = cellOf[row];
      if (size[cell] === parentSize[parentOf[row]]) continue;
      if (visit(rows[row], priced, top[cell], size[cell]) && top[cell] < size[cell]) staying[count++] = row;
    }
    return count;
  }

  function extend(parent: PricedSet, width: number, { view, cells, followed }: Branch): void {
    const level = (levels[parent.set.length] ??= {
      buffer: space.refiner.allocate(),
      staying: new Uint32Array(representatives.length),
    });
    const buffer = { ...level.buffer, cellOf: level.buffer.cellOf.subarray(0, view.rows.length) };
    for (let feature = 0; feature < width; feature++) {
      const priced = space.prices.of([feature, ...parent.set]);
      const refined = view.refiner.refine(cells, feature, buffer);
      space.countExamined(priced.set.length);

      const staying = show({ view, cells, followed }, priced, refined, level.staying);
      if (staying === 0 || feature === 0) continue;
      const branch = { view, cells: refined, followed: level.staying.subarray(0, staying) };
      if (priced.set.length >= limit) isComplete = false;
      else extend(priced, feature, feature > 2 ? narrow(branch, feature, space.checkpoint) : branch);
    }
  }

  const view = { sample, refiner: space.refiner, rows: new Uint32Array(space.rows).map((_, row) => row) };
  extend(NOTHING, sample.features.length, {
    view,
    cells: space.refiner.cellsOf([]),
    followed: representatives,
  });
  return isComplete;
}

/** Below this many rows, copying them costs more than it saves. */
const FEW_ROWS = 64;

/** Leaves out the cells with no followed row, where that halves the work. */
function narrow(branch: Branch, width: number, checkpoint: Checkpoint): Branch {
  const { view, cells, followed } = branch;
  const { cellOf } = cells;
  if (cellOf.length < FEW_ROWS || 2 * followed.length > cellOf.length) return branch;

  const renumbered = new Int32Array(cells.count).fill(-1);
  let count = 0;
  for (let i = 0; i < followed.length; i++) {
    if (renumbered[cellOf[followed[i]]] < 0) renumbered[cellOf[followed[i]]] = count++;
  }
  let remaining = 0;
  for (let row = 0; row < cellOf.length; row++) if (renumbered[cellOf[row]] >= 0) remaining++;
  if (2 * remaining > cellOf.length) return branch;

  const kept = new Uint32Array(remaining);
  const placeOf = new Uint32Array(cellOf.length);
  for (let row = 0, place = 0; row < cellOf.length; row++) {
    if (renumbered[cellOf[row]] < 0) continue;
    placeOf[row] = place;
    kept[place++] = row;
  }
  const sample = subsample(view.sample, kept, width);
  const refiner = new Refiner(sample, checkpoint);
  return {
    view: { sample, refiner, rows: gather(view.rows, kept, new Uint32Array(remaining)) },
    cells: refiner.tally({ count, cellOf: kept.map((row) => renumbered[cellOf[row]]) }),
    followed: followed.map((row) => placeOf[row]),
  };
}
