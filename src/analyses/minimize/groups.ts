import type { Examples } from '../../cohort/cohort';
import type { Proxy } from '../../cohort/features/proxies';
import type { Part } from '../../cohort/people/parts';
import type { MayTellOfFew } from '../../common/subtraction';
import { meansByGroup, type OfColumn } from '../by-group';
import type { Register } from './register/entry';

/** Held-out accuracies in one group. They are null where it cannot be told from the noise. */
export interface GroupLoss extends OfColumn, MayTellOfFew {
  group: string;
  bestAccuracy: number | null;
  accuracy: number | null;
  /** The interval of `accuracy`. */
  low: number;
  high: number;
  loss: number | null;
}

export interface KeptProxy extends Proxy {
  /** The protected column that it stands in for. */
  of: string;
}

/** `best` and `chosen` are each row's credit under the two choices. */
export function groupLosses(
  examples: Examples,
  held: Part,
  best: (row: number) => number,
  chosen: (row: number) => number,
): GroupLoss[] {
  const before = meansByGroup(examples, held, best);
  return meansByGroup(examples, held, chosen).map(({ mean, ...own }, at) => {
    const bestAccuracy = before[at].mean;
    const loss = mean === null || bestAccuracy === null ? null : bestAccuracy - mean;
    return { ...own, bestAccuracy, accuracy: mean, loss };
  });
}

export const keptProxies = ({ standIns }: Register): KeptProxy[] =>
  standIns.flatMap(({ of, guess }) => (guess ? [{ ...guess, of }] : []));
