import { accuracy, type Cells } from './cells';

/**
 * How soon a set's branch is likely to end. Among siblings the most accurate goes first and takes the most
 * extensions. That leaves the later branches only weak features, which the ceiling rule cuts off.
 * Any order gives the same witnesses.
 */
export function pruningPromise(cells: Cells): number {
  return accuracy(cells).correct;
}
