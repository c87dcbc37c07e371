import type { Category, Message, Subject } from '../common/message';
import type { Block } from './blocks';
import { type ColumnSpec, type Figure, partsOfFigure } from './table';

// How a view says whom its figures are about. What follows from that is decided in `shared.ts` alone.

/** A group, a stratum or an answer, as the name of a row or of a chart's mark. */
export const categoryName = (category: Category): Message => ['', { category }];

export function groupColumn<Item>(
  read: (item: Item, row: number) => Category,
  title = 'Group',
): ColumnSpec<Item> {
  return [title, 'text', (item, row) => categoryName(read(item, row))];
}

/** A cell whose figure tells of others than its row names. */
export const figureOn = (restsOn: Subject[], figure: Figure): Figure =>
  ({ ...partsOfFigure(figure), restsOn }) as Figure;

/** Blocks whose figures tell of those whom they do not name. Headings and notices hold none. */
export function restingOn(restsOn: Subject[], ...blocks: Block[]): Block[] {
  return blocks.map((block) =>
    block.kind === 'heading' || block.kind === 'notices' ? block : { ...block, restsOn },
  );
}
