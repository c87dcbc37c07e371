import type { ColumnBuilder, TypedCell } from '../cells';
import { cellsReader } from './file';
import type { Leaf, Page } from './pages';
import { cellReader } from './values';

export function addPages(pages: Iterable<Page>, leaf: Leaf, builder: ColumnBuilder): void {
  const cellsOf = cellsReader<TypedCell>(leaf, cellReader);
  for (const page of pages) {
    const { definition, filled, values, places } = page;
    const cells = values instanceof Float64Array ? values : cellsOf(values);
    builder.addAll(cells, filled < definition.length ? placesWithNulls(page, leaf.defined) : places);
  }
}

/** A null's place is just past the values. */
function placesWithNulls({ definition, values, places }: Page, defined: number): Uint32Array {
  const all = new Uint32Array(definition.length);
  for (let at = 0, next = 0; at < all.length; at++)
    all[at] = definition[at] !== defined ? values.length : places ? places[next++] : next++;
  return all;
}
