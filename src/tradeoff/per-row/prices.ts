import type { FeatureSet } from '../answers';
import { decimalOf, decimalText } from './decimal';

/** A set and its cost, in whole units of the finest decimal place that any feature's cost uses. */
export interface Priced {
  set: FeatureSet;
  cost: bigint;
  /** The cost as a float, which settles nearly every comparison faster. */
  rounded: number;
}

export const NOTHING: Priced = { set: [], cost: 0n, rounded: 0 };

export class Prices {
  private readonly places: number;
  private readonly units: bigint[];

  constructor(costs: number[]) {
    const decimals = costs.map(decimalOf);
    this.places = decimals.reduce((most, { places }) => Math.max(most, places), 0);
    this.units = decimals.map(({ units, places }) => units * 10n ** BigInt(this.places - places));
  }

  of(set: FeatureSet): Priced {
    const cost = set.reduce((sum, feature) => sum + this.units[feature], 0n);
    return { set, cost, rounded: Number(cost) };
  }

  text({ cost }: Priced): string {
    return decimalText({ units: cost, places: this.places });
  }
}

export function compareCosts(a: Priced, b: Priced): number {
  if (a.rounded !== b.rounded) return a.rounded < b.rounded ? -1 : 1;
  return a.rounded <= Number.MAX_SAFE_INTEGER ? 0 : Math.sign(Number(a.cost - b.cost));
}

/** Cheaper first, then fewer features, then file order. A set comes after all of its subsets. */
export function precedes(a: Priced, b: Priced): boolean {
  const order = compareCosts(a, b) || a.set.length - b.set.length;
  if (order !== 0) return order < 0;
  for (let i = 0; i < a.set.length; i++) if (a.set[i] !== b.set[i]) return a.set[i] < b.set[i];
  return false;
}

/** False when no proper superset of `a` precedes `b`. */
export function supersetMayPrecede(a: Priced, b: Priced): boolean {
  return (compareCosts(a, b) || a.set.length - b.set.length) < 0;
}
