import type { FeatureSet } from '../results';
import { parseFraction } from '../fraction';

/** A set and its cost, in whole units of the finest decimal place that any feature's cost uses. */
export interface PricedSet {
  set: FeatureSet;
  cost: bigint;
  /** The cost as a float, which settles nearly every comparison faster. */
  rounded: number;
}

export const NOTHING: PricedSet = { set: [], cost: 0n, rounded: 0 };

export class Prices {
  /** The units in a cost of 1: a power of ten. */
  private readonly scale: bigint;
  private readonly units: bigint[];

  constructor(costs: number[]) {
    const exact = costs.map(parseFraction);
    this.scale = exact.reduce((most, { denominator }) => (denominator > most ? denominator : most), 1n);
    this.units = exact.map(({ numerator, denominator }) => (numerator * this.scale) / denominator);
  }

  of(set: FeatureSet): PricedSet {
    const cost = set.reduce((sum, feature) => sum + this.units[feature], 0n);
    return { set, cost, rounded: Number(cost) };
  }

  text({ cost }: PricedSet): string {
    // Adding the scale keeps the zeros that follow the point.
    const decimals = String(this.scale + (cost % this.scale)).slice(1);
    return `${cost / this.scale}.${decimals}`.replace(/\.?0*$/, '');
  }
}

export function compareCosts(a: PricedSet, b: PricedSet): number {
  if (a.rounded !== b.rounded) return a.rounded < b.rounded ? -1 : 1;
  return a.rounded <= Number.MAX_SAFE_INTEGER ? 0 : Math.sign(Number(a.cost - b.cost));
}

/** Cheaper first, then fewer features, then file order. A set comes after all of its subsets. */
export function precedes(a: PricedSet, b: PricedSet): boolean {
  const order = compareCosts(a, b) || a.set.length - b.set.length;
  if (order !== 0) return order < 0;
  for (let i = 0; i < a.set.length; i++) if (a.set[i] !== b.set[i]) return a.set[i] < b.set[i];
  return false;
}

/** False when no proper superset of `a` precedes `b`. */
export function supersetMayPrecede(a: PricedSet, b: PricedSet): boolean {
  return (compareCosts(a, b) || a.set.length - b.set.length) < 0;
}
