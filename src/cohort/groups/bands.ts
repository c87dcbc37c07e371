import { sorted } from '../../table/values/categories';
import { readRange } from '../../table/values/ranges';
import type { Attribute } from '../../table/values/variable';
import { binned, DEFAULT_BINS, type Feature, withBins } from '../features/bins';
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

/** Bands go from the lowest up, whether they were cut here or are a query's ranges. Other values follow. */
export function inRangeOrder(values: string[]): string[] {
  const bands = values.filter(readRange).sort((a, b) => (readRange(a)!.from < readRange(b)!.from ? -1 : 1));
  return [...bands, ...sorted(values.filter((value) => !readRange(value)))];
}
