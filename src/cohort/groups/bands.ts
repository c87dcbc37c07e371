import { sorted } from '../../table/values/categories';
import { type Bins, readRange } from '../../table/values/ranges';
import type { Attribute } from '../../table/values/variable';
import { binNames, binned, DEFAULT_BINS, type Feature, withBins } from '../features/bins';
import type { Counting } from '../people/persons';

/** The usual bins, with their edges rounded: 25 for an age of 24.91667. */
export function banded(attribute: Attribute, { counts, persons }: Counting): Feature {
  const exact = binned(attribute, DEFAULT_BINS, counts, persons);
  const { edges, own } = exact.bins!;
  const width = Math.min(...edges.slice(1).map((edge, at) => edge - edges[at]));
  if (width === Infinity || edges.every(Number.isInteger)) return exact;
  const step = 10 ** Math.floor(Math.log10(width / 2));
  return withBins(attribute, {
    edges: edges.map((edge) => Number((Math.round(edge / step) * step).toPrecision(12))),
    own,
  });
}

/** Bands go from the lowest up, whether they were cut into `bins` or are a query's ranges. Other values follow. */
export function inRangeOrder(values: string[], bins?: Bins): string[] {
  const ends = bins ? [-Infinity, ...bins.edges, ...bins.own] : [];
  const cut = new Map(bins && binNames(bins).map((name, at) => [name, ends[at]]));
  const lowerEnd = (value: string): number => (bins ? cut.get(value) : readRange(value)?.from) ?? Infinity;
  const lowerEnds = new Map(values.map((value) => [value, lowerEnd(value)]));
  // Two infinite ends give NaN, and keep their order.
  return sorted(values).sort((a, b) => lowerEnds.get(a)! - lowerEnds.get(b)! || 0);
}
