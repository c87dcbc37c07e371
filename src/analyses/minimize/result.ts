import type { Examples } from '../../cohort/cohort';
import { binNames, type Feature } from '../../cohort/features/bins';
import type { Notice } from '../../common/notice';
import type { Interval } from '../../stats/rates/results';
import type { Bins } from '../../table/values/ranges';
import type { Metric } from '../../tradeoff/held-out/evaluator';
import type { Losses } from '../../tradeoff/held-out/test-set';
import type { Advice } from '../advice';
import type { Effort } from '../allowance';
import { type GroupLoss, keptProxies, type KeptProxy } from './groups';
import type { Register } from './register/entry';
import { UniqueCounter } from './register/unique';

export interface ScoredSet {
  cost: number;
  features: string[];
  /** On the held-out people. */
  accuracy: number;
  /** With several labels, the mean of each one's against the rest. */
  auc: number;
}

export interface ColumnAdvice {
  name: string;
  action: 'keep' | 'coarsen' | 'drop';
  /** The bins of a coarsened column, in words. */
  bins?: string[];
  /** The same bins as numbers, for writing the file. */
  cuts?: Bins;
  /** The held-out gain in the metric over the columns before it, where it was added alone. */
  adds?: number;
  /** Whether it alone all but gives the label. */
  isLeak?: boolean;
  /** It was not tried: it is for audits, and nothing is to be decided by it. */
  isProtected?: true;
}

/** Its figures are for the columns as coarsened, so they may differ from its point of the frontier. */
export interface Recommendation extends ScoredSet {
  /** Its position in the frontier. */
  point: number;
  columns: ColumnAdvice[];
  /** Held-out accuracy given up against the last point of the frontier. It may be negative. */
  loss: number;
  /** As the advice's, but with the columns as coarsened; and that loss in the metric. */
  losses: Losses;
  metricLoss: Interval<number>;
  groups: GroupLoss[];
  /** The fewest people who share all their kept values: the k of k-anonymity. */
  smallestCell: number;
  /** The share of people whose kept values are nobody else's. */
  unique: number;
  proxies: KeptProxy[];
  /** The kept columns that are themselves protected. */
  protectedKept: string[];
}

export interface MinimizeResult extends Effort, Register {
  /** The people who take part, and those of them who were held out. */
  rows: number;
  heldOut: number;
  label: string;
  seed: number;
  maxLoss: number;
  mustKeep: string[];
  groupColumns: string[];
  metric: Metric;
  /** Whether the clock stopped the search before it found anything. No table is written then. */
  ranOut: boolean;
  /** The held-out accuracy of asking nothing. */
  baseline: number;
  frontier: ScoredSet[];
  advice: Advice;
  recommendation: Recommendation;
  notices: Notice[];
}

export function adviceFor(name: string, allKept: Feature[]): ColumnAdvice {
  const kept = allKept.find((feature) => feature.name === name);
  if (!kept) return { name, action: 'drop' };
  if (!kept.bins) return { name, action: 'keep' };
  const bins = binNames(kept.bins).filter((bin) => kept.categories.includes(bin));
  return { name, action: 'coarsen', bins, cuts: kept.bins };
}

/** What the kept columns still give away. `attributes` are the protected columns. */
export function exposureOf(
  examples: Examples,
  kept: Feature[],
  attributes: Feature[],
  register: Register,
): Pick<Recommendation, 'smallestCell' | 'unique' | 'proxies' | 'protectedKept'> {
  const { smallestCell, unique } = new UniqueCounter(examples, () => {}).on(kept);
  return {
    smallestCell,
    unique,
    proxies: keptProxies(register),
    protectedKept: kept
      .filter(({ field }) => attributes.some((other) => other.field === field))
      .map(({ name }) => name),
  };
}
