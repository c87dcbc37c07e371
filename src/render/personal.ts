import { mapMessages } from '../common/map-messages';
import { isParts, mapParts, type Message, type MessagePart, partsOf } from '../common/message';
import { type Block, paragraph } from './blocks';
import { type Phrase, plainText, type RichText } from './rich-text';
import type { Table } from './table';

/** What fewer than five people share in a table, and so must not leave it. */
export interface Rare {
  values: Set<string>;
  groups: Set<string>;
}

const NOTHING: Rare = { values: new Set(), groups: new Set() };

/** A phrase that a report replaces by `otherwise`, unless it is asked for individuals' rows. */
export const personal = (text: Message, otherwise: Message): Phrase => ({
  text,
  isPersonal: true,
  otherwise,
});

/** Marks the rows that show how fewer than five people fared. */
export const withPersonal = (table: Table, personalRows: number[]): Table => ({ ...table, personalRows });

export function holdsRows(blocks: Block[]): boolean {
  return JSON.stringify(withoutRows(blocks)) !== JSON.stringify(blocks);
}

/**
 * Takes out all that is marked personal, the rare values that sentences quote, and the rows of rare
 * groups. A table that `isRequired` stays whole.
 */
export function withoutRows(blocks: Block[], rare = NOTHING): Block[] {
  const impersonal = (block: Block): Block[] => {
    switch (block.kind) {
      case 'table':
        return block.isPersonal ? [] : impersonalTable(block, rare.groups);
      case 'verdict':
      case 'paragraph':
        return [{ ...block, text: impersonalText(block.text) }];
      case 'list':
        return [{ ...block, items: block.items.map(impersonalText) }];
      case 'folded':
        return [{ ...block, blocks: withoutRows(block.blocks, rare) }];
      case 'cards':
        return [
          {
            ...block,
            cards: block.cards.map((card) => ({ ...card, blocks: withoutRows(card.blocks, rare) })),
          },
        ];
      case 'chart': {
        const { chart } = block;
        const shared = <Item extends { isPersonal?: boolean }>(items: Item[]): Item[] =>
          items.filter(({ isPersonal }) => !isPersonal);
        if (chart.kind === 'forest') return [{ ...block, chart: { ...chart, rows: shared(chart.rows) } }];
        if (chart.kind === 'trend')
          return [{ ...block, chart: { ...chart, periods: shared(chart.periods) } }];
        if (chart.kind !== 'intervals') return [block];
        const dots = chart.dots.filter(({ row, isPersonal }) => !isPersonal && !rare.groups.has(row));
        return [{ ...block, chart: { ...chart, dots } }];
      }
      default:
        return [block];
    }
  };
  return blocks.flatMap((block) =>
    block.kind === 'table' && block.isRequired ? [block] : withoutRareValues(impersonal(block), rare),
  );
}

function impersonalText(text: RichText): RichText {
  const plain = (phrase: Phrase): Phrase =>
    typeof phrase !== 'string' && !isParts(phrase) && phrase.isPersonal ? (phrase.otherwise ?? '') : phrase;
  return Array.isArray(text) && !isParts(text) ? text.map(plain) : plain(text);
}

function impersonalTable(table: Table, groups: Set<string>): Block[] {
  const { personalRows = [] } = table;
  const named = table.columns.findIndex(({ holdsGroups }) => holdsGroups);
  const isKept = table.columns.map(({ isPersonal }) => !isPersonal);
  const rows = table.rows
    .filter(
      (row, at) =>
        !personalRows.includes(at) && (named < 0 || !groups.has(plainText(row[named] as RichText))),
    )
    .map((row) =>
      row.filter((_, at) => isKept[at]).map((cell) => (Array.isArray(cell) ? impersonalText(cell) : cell)),
    );
  const rest = { ...table, columns: table.columns.filter((_, at) => isKept[at]), rows };
  const isWhole = rows.length === table.rows.length && !isKept.includes(false);
  return isWhole
    ? [rest]
    : [rest, paragraph('Figures that would show how a group of under five people fared are left out.')];
}

/** The columns that the messages name, at any depth. They are those whose values the messages may quote. */
export function columnsNamedIn(data: unknown): Set<string> {
  const columns = new Set<string>();
  mapMessages(data, (message) => {
    for (const part of partsOf(message)) if ('column' in part) columns.add(part.column);
    return message;
  });
  return columns;
}

export function withoutRareValues<Data>(data: Data, { values }: Rare): Data {
  const hidden = (part: MessagePart): string | MessagePart => {
    if ('value' in part && values.has(part.value)) return '(a rare value)';
    const mayQuote = 'saved' in part && part.saved.values.some((value) => values.has(value));
    return mayQuote ? '(a note that may name a rare value).' : part;
  };
  return mapMessages(data, (message) => mapParts(message, hidden));
}
