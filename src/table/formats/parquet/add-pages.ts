import type { ColumnBuilder, TypedCell } from '../cells';
import { cellsReader } from './file';
import type { Leaf, Page } from './pages';
import { cellReader } from './values';

export function addPages(pages: Page[], leaf: Leaf, builder: ColumnBuilder): void {
  const { defined } = leaf;
  const cellsOf = cellsReader(leaf, cellReader);
  for (const { definition, values, places } of pages) {
    const cells: TypedCell[] = cellsOf(values);
    for (let at = 0, next = 0; at < definition.length; at++)
      builder.add(definition[at] !== defined ? null : cells[places ? places[next++] : next++]);
  }
}
