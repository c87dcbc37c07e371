import type { Question } from '../common/errors';
import { type ComponentChildren, createContext, type FunctionComponent, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { type Medium as Wording, textOf } from '../common/message';
import type { Notice } from '../common/notice';
import { type Block, questionAsText, TONE_MARKS } from './blocks';
import type { Chart } from './chart';
import { type Link, phrasesOf, plainText, type RichText } from './rich-text';
import { cellText, shownTitle, type Table } from './table';

/** What a report and a panel draw differently. Without a view of their own, links are text and tables are whole. */
export interface Overrides {
  wording?: Wording;
  /** A control in place of a verdict's limit. */
  limit?: VNode;
  Chart?: FunctionComponent<{ chart: Chart }>;
  Question?: FunctionComponent<{ question: Question }>;
  Link?: FunctionComponent<Link>;
  Table?: FunctionComponent<Table>;
  Notices?: FunctionComponent<{ notices: Notice[] }>;
}

const OverridesContext = createContext<Overrides>({});

export function BlocksView({ blocks, overrides }: { blocks: Block[]; overrides: Overrides }): VNode {
  const views = blocks.map((block) => <BlockView block={block} />);
  return <OverridesContext.Provider value={overrides}>{views}</OverridesContext.Provider>;
}

function BlockView({ block }: { block: Block }): ComponentChildren {
  const overrides = useContext(OverridesContext);
  const { Chart, wording, Table = TableView, Notices = NoticesView } = overrides;
  switch (block.kind) {
    case 'verdict':
      return (
        <section class={`verdict ${block.tone}`} aria-live="polite">
          <h2>
            <span class="mark" aria-hidden="true">
              {TONE_MARKS[block.tone]}
            </span>
            {textOf(block.title, wording)}
          </h2>
          <div class="standing">
            {inline(block.text, overrides)}{' '}
            {block.limit && <span class="limit">{overrides.limit ?? block.limit}</span>}
          </div>
        </section>
      );
    case 'question':
      if (overrides.Question) return <overrides.Question question={block.question} />;
      return questionAsText(block.question).map((inner) => <BlockView block={inner} />);
    case 'heading':
      return <h2>{textOf(block.text, wording)}</h2>;
    case 'paragraph':
      return <p class={block.aside ? 'aside' : undefined}>{inline(block.text, overrides)}</p>;
    case 'code':
      return <pre>{block.text}</pre>;
    case 'list':
      return (
        <ul>
          {block.items.map((item) => (
            <li>{inline(item, overrides)}</li>
          ))}
        </ul>
      );
    case 'notices':
      return <Notices notices={block.notices} />;
    case 'folded':
      return (
        <details class="folded">
          <summary>{textOf(block.summary, wording)}</summary>
          {block.blocks.map((inner) => (
            <BlockView block={inner} />
          ))}
        </details>
      );
    case 'table':
      return <Table {...block} />;
    case 'chart':
      return Chart && <Chart chart={block.chart} />;
  }
}

export function NoticesView({ notices }: { notices: Notice[] }): VNode {
  const { wording } = useContext(OverridesContext);
  return (
    <ul class="notices" aria-label="Notices">
      {notices.map(({ message }) => (
        <li>{textOf(message, wording)}</li>
      ))}
    </ul>
  );
}

function inline(text: RichText, { Link, wording }: Overrides): ComponentChildren {
  return phrasesOf(text)
    .map((phrase) => ({ ...phrase, text: textOf(phrase.text, wording) }))
    .map(({ text, action, strong, exact, meaning }) => {
      if (action && Link) return <Link text={text} action={action} />;
      const words = exact ? <span title={exact}>{text}</span> : explained(text, meaning);
      return strong ? <strong>{words}</strong> : words;
    });
}

function explained(text: string, meaning?: string): ComponentChildren {
  if (!meaning || !text) return text;
  return (
    <span class="term" title={meaning}>
      {text}
    </span>
  );
}

/** A table, with controls for its caption and for the end of each row. */
export type TableProps = Table & { control?: VNode; rowControls?: VNode[] };

export function TableView({ caption, columns, rows, control, rowControls }: TableProps): VNode {
  const overrides = useContext(OverridesContext);
  const align = (at: number): string | undefined => columns[at].format && 'numeric';
  return (
    <table>
      <caption>
        {textOf(caption, overrides.wording)}
        {control}
      </caption>
      <thead>
        <tr>
          {columns.map((column, at) => (
            <th scope="col" class={align(at)}>
              {explained(shownTitle(column), column.meaning)}
            </th>
          ))}
          {rowControls && <td />}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr>
            {cells.map((cell, at) => (
              <CellView text={cellText(cell, columns[at])} kind={align(at)} />
            ))}
            {rowControls && <td>{rowControls[row]}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A text no longer than "? Inconclusive" is kept on one line. */
const SHORT = 14;

function CellView({ text, kind }: { text: RichText; kind?: string }): VNode {
  const isShort = plainText(text).length <= SHORT;
  return (
    <td class={kind ?? (isShort ? 'short' : undefined)}>{inline(text, useContext(OverridesContext))}</td>
  );
}
