import { accuracy, extremes, type Cells } from '../cells';
import type { Variable } from '../../../table/values/variable';
import { commonDivisor } from '../count-fractions';
import type { Members } from '../partition';

/** Forgetting a set only costs its supersets an examination, so memory and look-ups can be bounded. */
const MAX_PER_FEATURE = 2048;
const MAX_SETS = 200_000;

/** Sets under which some row is distinguishable. That row needs no more, so nothing above them is a witness. */
export class DeadSets {
  private readonly containing: number[][][] = [];
  private count = 0;

  add(set: number[]): void {
    if (++this.count > MAX_SETS) return;
    for (const feature of set) {
      const sets = (this.containing[feature] ??= []);
      if (sets.length < MAX_PER_FEATURE) sets.push(set);
    }
  }

  /**
   * The features that would give the set a dead subset. Only subsets with its last feature are looked for:
   * the others were dealt with before that feature was added.
   */
  completing(set: number[]): Set<number> {
    const features = new Set<number>();
    for (const dead of this.containing[set[set.length - 1]] ?? []) {
      const missing = onlyMissing(dead, set);
      if (missing !== undefined) features.add(missing);
    }
    return features;
  }
}

function onlyMissing(wanted: number[], held: number[]): number | undefined {
  let missing: number | undefined;
  for (const feature of wanted) {
    if (held.includes(feature)) continue;
    if (missing !== undefined) return undefined;
    missing = feature;
  }
  return missing;
}

/**
 * The ceiling rule. A witness above S has γ > M(S), the highest Φ under S. Each cell of S is a union of
 * the witness's cells, so γ is also a multiple of 1/g, where g divides the sizes of all of S's cells.
 *
 * Returns how many people a classifier must get right to reach the least such γ. If all the features that
 * may still be added get fewer right, the branch holds no witness.
 */
export function correctNeededAbove(cells: Cells): number {
  const { highest } = extremes(cells);
  const g = commonDivisor(cells.size);
  const steps = Math.floor(cells.top[highest] / (cells.size[highest] / g)) + 1;
  return steps * (accuracy(cells).people / g);
}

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
