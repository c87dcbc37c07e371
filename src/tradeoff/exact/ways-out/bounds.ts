import { extremes, type Cells } from '../cells';
import { fraction, type Fraction } from '../fraction';
import { firstRows } from '../partition';

function phiOf({ top, size }: Cells, cell: number): Fraction {
  return fraction(top[cell], size[cell]);
}

export function lowestPhi(cells: Cells): Fraction {
  return phiOf(cells, extremes(cells).lowest);
}

/** It never falls as features are added. */
export function highestPhi(cells: Cells): Fraction {
  return phiOf(cells, extremes(cells).highest);
}

/**
 * No set between the two has a higher lowest Φ. Its mean Φ within a cell of the base is at most the finest
 * set's, and some row is at or below that mean.
 */
export function ceilingOnLowest(base: Cells, finest: Cells): Fraction {
  const top = new Float64Array(base.count);
  const rows = firstRows(finest);
  for (let cell = 0; cell < finest.count; cell++) top[base.cellOf[rows[cell]]] += finest.top[cell];
  return lowestPhi({ ...base, top });
}
