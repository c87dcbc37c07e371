import type { Variable } from '../../table/values/variable';
import type { Members } from './partition';

// The doubling rule. Dropping any feature of a witness lowers every cell, so each of its cells has a
// neighbour that differs in that feature alone. Both functions take the distinct rows of each cell of a set.

/** Each feature that a witness adds to the set at least doubles the distinct rows that a cell must hold. */
export function roomToGrow({ start }: Members): number {
  let fewest = Infinity;
  for (let cell = 0; cell + 1 < start.length; cell++)
    fewest = Math.min(fewest, start[cell + 1] - start[cell]);
  return 31 - Math.clz32(fewest);
}

export function variesInEveryCell({ codes }: Variable, { start, rows }: Members): boolean {
  for (let cell = 0; cell + 1 < start.length; cell++) {
    const end = start[cell + 1];
    let i = start[cell];
    const first = codes[rows[i]];
    while (i < end && codes[rows[i]] === first) i++;
    if (i === end) return false;
  }
  return true;
}
