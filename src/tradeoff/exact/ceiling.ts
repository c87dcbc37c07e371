import { accuracy, extremes, type Cells } from './cells';
import { commonDivisor } from './fraction';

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
