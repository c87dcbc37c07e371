import type { ComponentChildren, VNode } from 'preact';

const ROW_PIXELS = 24;
const VISIBLE_ROWS = 16;
const PAGE_STEP = 100;
/** Browsers cap an element's height, so past this a pixel stands for more than its share of rows. */
const TALLEST_PIXELS = 8_000_000;

/** The page to fetch for a table scrolled to this row, with room to scroll either way. */
export function pageAround(first: number): { offset: number; limit: number } {
  return { offset: Math.max(0, (Math.floor(first / PAGE_STEP) - 1) * PAGE_STEP), limit: 3 * PAGE_STEP };
}

interface Props<Row> {
  label: string;
  page: { total: number; offset: number; rows: Row[] };
  first: number;
  onScroll(first: number): void;
  head: VNode[];
  children(row: Row): ComponentChildren;
}

/** A table of any length. Only the rows in view exist; they stay put while an empty spacer scrolls. */
export function PagedTable<Row>({ label, page, first, onScroll, head, children }: Props<Row>): VNode {
  const visible = Math.min(VISIBLE_ROWS, page.total);
  const hidden = page.total - visible;
  const start = Math.min(first, hidden);
  const scrolled = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void =>
    onScroll(Math.min(hidden, Math.round((scrollTop / Math.max(1, scrollHeight - clientHeight)) * hidden)));
  return (
    <div
      class="paged"
      role="region"
      aria-label={label}
      tabIndex={0}
      onScroll={(event) => scrolled(event.currentTarget)}
      style={{ '--rows': visible }}
    >
      <table aria-rowcount={page.total + 1}>
        <thead>
          <tr aria-rowindex={1}>{head}</tr>
        </thead>
        <tbody>
          {Array.from({ length: visible }, (_, at) => {
            const row: Row | undefined = page.rows[start + at - page.offset];
            return (
              <tr aria-rowindex={start + at + 2}>{row ? children(row) : <td colSpan={head.length}>…</td>}</tr>
            );
          })}
        </tbody>
      </table>
      <div style={{ height: `${Math.min(TALLEST_PIXELS, hidden * ROW_PIXELS)}px` }} />
    </div>
  );
}

interface SortProps {
  title: string;
  /** Undefined where the table is sorted by another column. */
  descending?: boolean;
  onSort(descending: boolean): void;
}

export function SortHeader({ title, descending, onSort }: SortProps): VNode {
  const order = descending === undefined ? 'none' : descending ? 'descending' : 'ascending';
  return (
    <th scope="col" class="numeric" aria-sort={order}>
      <button class="sort" title={`Sort by ${title}`} onClick={() => onSort(descending === false)}>
        {title}
      </button>
    </th>
  );
}
