import { isFew } from '../common/crowd';
import { mapMessages } from '../common/map-messages';
import {
  type Category,
  mapParts,
  type Message,
  type MessagePart,
  partsOf,
  RARE_VALUE,
  type Resting,
  type Subject,
  textOf,
} from '../common/message';
import { type Block, notices, paragraph } from './blocks';
import type { Chart } from './chart';
import { type Cell, type Table, unknown } from './table';

/** A value or a name as it stands in a text. Where its column is not given, `beside` are those that its sentence names. */
export interface Mention extends Pick<Category, 'name' | 'of'> {
  beside?: string[];
}

/** Whether under five people share it, by the table's own counts. */
export type IsRare = (mention: Mention) => boolean;

const LEFT_OUT = 'Figures that would show how a group of under five people fared are left out.';

/** What remains of a block. */
type Part = { kept?: Block; isWhole: boolean };

/** The one step between a result and whatever leaves its holder. */
export class Sharing {
  constructor(private readonly isRare: IsRare) {}

  /** Without whatever gives figures of under five people. One sentence says so, where the first is missed. */
  blocks(blocks: Block[]): Block[] {
    const parts = blocks.map((block) => this.block(block));
    const first = parts.findIndex(({ isWhole }) => !isWhole);
    return this.kept(
      parts.flatMap((part, at) =>
        at === first ? [part, { kept: paragraph(LEFT_OUT), isWhole: true }] : part,
      ),
    );
  }

  /** A heading goes with the last of what stood under it. */
  private kept(parts: Part[]): Block[] {
    return parts.flatMap(({ kept }, at) => {
      if (kept?.kind !== 'heading' || !parts[at + 1] || parts[at + 1].kept) return kept ?? [];
      const next = parts.slice(at + 1).find((part) => part.kept)?.kept;
      return next && next.kind !== 'heading' ? kept : [];
    });
  }

  /** For texts that stay, such as notices: each rare value in them is replaced. */
  texts<Data>(data: Data): Data {
    return mapMessages(data, (message) => this.read(message).text);
  }

  private block(block: Block): Part {
    if (block.isRequired) return { kept: block, isWhole: true };
    const gone = { isWhole: false };
    if (this.restsOnFew(block)) return gone;
    switch (block.kind) {
      case 'folded': {
        const parts = block.blocks.map((inner) => this.block(inner));
        const blocks = this.kept(parts);
        const isEmptied = blocks.length === 0 && parts.length > 0;
        return {
          kept: isEmptied ? undefined : { ...block, summary: this.texts(block.summary), blocks },
          isWhole: parts.every(({ isWhole }) => isWhole),
        };
      }
      case 'verdict': {
        const isWhole = !this.tells(block.text);
        return { kept: this.texts(isWhole ? block : { ...block, text: '' }), isWhole };
      }
      case 'paragraph':
        return this.tells(block.text) ? gone : { kept: this.texts(block), isWhole: true };
      case 'list': {
        const items = block.items.filter((item) => !this.tells(item));
        return { kept: this.texts({ ...block, items }), isWhole: items.length === block.items.length };
      }
      case 'table':
        return this.tells(block.caption) ? gone : this.table(block);
      case 'chart': {
        // The table beside a chart says what is left out of both.
        const chart = this.tells(block.chart.description) ? undefined : this.chart(block.chart);
        return { kept: chart && { ...block, chart }, isWhole: !!chart };
      }
      case 'notices': {
        // To say that one has gone would tell what it said.
        const [kept] = notices(this.texts(block.notices).filter(({ message }) => message !== ''));
        return { kept: kept && { ...this.texts(block), ...kept }, isWhole: true };
      }
      case 'heading':
      case 'question':
      case 'code':
        return { kept: this.texts(block), isWhole: true };
    }
  }

  private table(table: Table): Part {
    const hasFigures = table.columns.some(({ format }) => format);
    const named = table.rows.filter((row) => !hasFigures || !row.some((cell) => this.tells(cell)));
    let isWhole = named.length === table.rows.length;
    const shown = (cell: Cell): Cell => {
      if (!this.restsOnFew(cell)) return cell;
      isWhole = false;
      return unknown('left out');
    };
    const rows = named.map((row) => row.map(shown));
    return { kept: this.texts({ ...table, rows }), isWhole };
  }

  /** Every list in a chart is of its marks or their names, whatever its kind. Nothing, where one is emptied that it needs. */
  private chart(chart: Chart): Chart | undefined {
    const lists = Object.entries(chart)
      .filter(([key, items]) => key !== 'description' && Array.isArray(items) && items.length > 0)
      .map(([key, items]) => [
        key,
        items.filter((item: unknown) => !this.restsOnFew(item) && !this.tells(item)),
      ]);
    if (lists.some(([key, items]) => items.length === 0 && key !== 'gaps')) return undefined;
    return this.texts({ ...chart, ...Object.fromEntries(lists) });
  }

  private restsOnFew(thing: unknown): boolean {
    return this.anyFew((Object(thing) as Resting).restsOn ?? []);
  }

  private anyFew(subjects: Subject[]): boolean {
    return subjects.some((subject) =>
      typeof subject === 'number' ? isFew(subject) : isFew(subject.people ?? 0) || this.isRare(subject),
    );
  }

  /** Whether any message in it names what few people share, so that the figures beside that name are theirs. */
  private tells(data: unknown): boolean {
    let tells = false;
    mapMessages(data, (message) => {
      tells ||= this.read(message).tells;
      return message;
    });
    return tells;
  }

  private read(message: Message): { text: Message; tells: boolean } {
    const beside = partsOf(message).flatMap((part) => ('column' in part ? part.column : []));
    let tells = false;
    const shown = (part: MessagePart): Message => {
      if ('resting' in part) {
        const { on, text, otherwise } = part.resting;
        const own = this.read(text);
        return own.tells || this.anyFew(on) ? this.read(otherwise).text : own.text;
      }
      const isHidden =
        'value' in part
          ? this.isRare({ name: part.value, beside })
          : 'category' in part && this.anyFew([part.category]);
      tells ||= isHidden;
      return isHidden ? RARE_VALUE : ['', part];
    };
    return { text: mapParts(message, shown), tells };
  }
}

/** Whether a report would leave anything out, as far as can be told without the table. */
export function holdsRows(blocks: Block[]): boolean {
  const shared = new Sharing(() => false).blocks(blocks);
  return JSON.stringify(mapMessages(shared, textOf)) !== JSON.stringify(mapMessages(blocks, textOf));
}
