import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { editorText } from '../src/common/message';
import { isSameNotice, type Notice } from '../src/common/notice';
import { grouped, plural } from '../src/common/words';
import { type Block, folded, list, notices, present } from '../src/render/blocks';
import type { Chart } from '../src/render/chart';
import { drawChart } from '../src/render/draw-chart';
import type { Link } from '../src/render/rich-text';
import { type Table, toRecords } from '../src/render/table';
import { BlocksView, NoticesView, type Overrides, type TableProps, TableView } from '../src/render/views';
import { requestWrite } from './host';
import { QuestionView } from './question';
import { ActionContext, FreshnessContext, SaidContext } from './state';
import { Button } from './toolkit';

const ROWS_AT_FIRST = 20;
const PANEL: Overrides = {
  Chart: ChartView,
  Link: LinkView,
  Table: PanelTable,
  Notices: PanelNotices,
  Question: QuestionView,
  wording: 'editor',
};

export function Blocks({ of, limit }: { of: Block[]; limit?: VNode }): VNode {
  // An answer may settle the later questions, so they wait their turn.
  const first = of.find(({ kind }) => kind === 'question');
  const blocks = of.filter((block) => block.kind !== 'question' || block === first);
  const said = useContext(SaidContext);
  return <BlocksView blocks={withFinePrintFolded(blocks, said)} overrides={{ ...PANEL, limit }} />;
}

/** The minor notices go into the same fold, so that there is one line. */
function withFinePrintFolded(blocks: Block[], said: Notice[]): Block[] {
  const fine = blocks.filter(({ isFinePrint }) => isFinePrint);
  if (fine.length === 0) return blocks;
  const minor: Notice[] = [];
  const rest = blocks.flatMap((block): Block[] => {
    if (block.kind !== 'notices') return block.isFinePrint ? [] : [block];
    const [own, major] = byWeight(block.notices, said);
    minor.push(...own);
    return notices(major);
  });
  const notes = present(minor.length > 0 && list(...minor.map(({ message }) => message)));
  return [...rest, folded('Notes and assumptions', ...notes, ...fine)];
}

export function LinkView({ text, action }: Link): VNode {
  const act = useContext(ActionContext);
  return (
    <button class="link" onClick={() => act(action)}>
      {text}
    </button>
  );
}

export function CsvLink({ name, onClick }: { name: string; onClick(): void }): VNode {
  return (
    <button
      class="link csv"
      aria-label={`Export as CSV: ${name}`}
      disabled={useContext(FreshnessContext) !== 'current'}
      onClick={onClick}
    >
      CSV
    </button>
  );
}

export function WideTable(table: TableProps): VNode {
  return (
    <div class="wide" role="region" aria-label={editorText(table.caption)} tabIndex={0}>
      <TableView {...table} />
    </div>
  );
}

function PanelTable(table: Table): VNode {
  const { caption, rows } = table;
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  const csv = (
    <CsvLink
      name={editorText(caption)}
      onClick={() => requestWrite('saveTable', { records: toRecords(table) })}
    />
  );
  return (
    <>
      <WideTable {...table} rows={rows.slice(0, shown)} control={csv} />
      {rows.length > shown && (
        <div class="row">
          <Button onClick={() => setShown(shown * 5)}>Show more</Button>
          <span class="aside">
            {shown} of {grouped(rows.length)}
          </span>
        </div>
      )}
    </>
  );
}

/** These say how the table was read, and leave the meaning of the answer as it is. The controls mark the guesses. */
const MINOR = new Set(
  `roles-guessed label-guessed positive-guessed favour-assumed prediction-matched no-label one-against-rest small-group binned wants-bins protected-left-out sampled
  case-merged title-skipped index identifier privatized prediction empty-groups`.split(/\s+/),
);

/** Of those not yet said: the minor, and the others. */
function byWeight(all: Notice[], said: Notice[]): Notice[][] {
  const fresh = all.filter((notice) => !said.some((other) => isSameNotice(other, notice)));
  return [true, false].map((wanted) => fresh.filter(({ code }) => MINOR.has(code) === wanted));
}

function PanelNotices(block: { notices: Notice[] }): VNode {
  const [minor, major] = byWeight(block.notices, useContext(SaidContext));
  return (
    <>
      {major.length > 0 && <NoticesView notices={major} />}
      {minor.length > 0 && (
        <details class="aside">
          <summary>{plural(minor.length, 'note')} on how the table was read</summary>
          <NoticesView notices={minor} />
        </details>
      )}
    </>
  );
}

const WIDEST = 760;

function ChartView({ chart }: { chart: Chart }): VNode {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setWidth(Math.min(WIDEST, Math.floor(contentRect.width))),
    );
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width > 0) canvas.current!.replaceChildren(drawChart(chart, { document, width }, 'editor'));
  }, [JSON.stringify(chart), width]);
  const act = useContext(ActionContext);
  // Points are drawn in the order of their data. The table beside a chart offers the same to the keyboard.
  const clicked = ({ target }: MouseEvent): void => {
    const index = [...canvas.current!.querySelectorAll('.points > *')].indexOf(target as Element);
    const action = chart.kind === 'points' ? chart.points[index]?.action : undefined;
    if (action) act(action);
  };
  return <div ref={canvas} onClick={clicked} />;
}
