import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Lines } from '../../src/analyses/examples';
import { lineLink, setName, valueText } from '../../src/analyses/figures';
import { spreadChart, summaryTable } from '../../src/analyses/phi/describe';
import type { PhiCellsParams, SetSummary } from '../../src/analyses/phi/pages';
import type { ManyNumbers } from '../../src/cohort/features/features';
import { grouped, percent } from '../../src/common/words';
import { fractionValue } from '../../src/render/formats';
import { Blocks, CsvLink, LinkView, WideTable } from '../blocks';
import { requestWrite } from '../host';
import { JobView } from '../job-view';
import { pageAround, PagedTable, SortHeader } from '../paged-table';
import { useSaved, useSession } from '../state';
import { useJob } from '../use-job';

interface RowsProps extends Lines {
  manyNumbers?: ManyNumbers;
  sets: string[][];
  featureCount: number;
  onRemove(set: string[]): void;
}

export function PhiRowsTable({ sets, featureCount, onRemove, manyNumbers, isRow }: RowsProps): VNode {
  const hasCounts = useSession().settings.count !== undefined;
  const [first, setFirst] = useState(0);
  const [{ by, descending }, setSort] = useSaved<{ by?: string; descending: boolean }>('rowSort', {
    descending: false,
  });
  const sorted = sets.findIndex((set) => setName(set) === by);
  const job = useJob('phiRows', {
    manyNumbers,
    sets,
    sort: { set: sorted < 0 ? undefined : sorted, descending },
    ...pageAround(first),
  });
  const title = (set: string[]): string =>
    set.length > 3 && set.length === featureCount ? 'all columns' : setName(set);
  const header = (text: string, key?: string): VNode => (
    <SortHeader
      title={text}
      descending={key === by ? descending : undefined}
      onSort={(down) => setSort({ by: key, descending: down })}
    />
  );
  return (
    <JobView job={job}>
      {(page) => (
        <>
          <Blocks of={[spreadChart(page.sets, title)]} />
          <PagedTable
            label="Φ by row"
            page={page}
            first={first}
            onScroll={setFirst}
            head={[
              header(isRow ? 'Row' : 'Line'),
              <th scope="col">Label</th>,
              ...(hasCounts ? [<th scope="col">People</th>] : []),
              ...page.sets.map(({ set }) => header(`Φ ${title(set)}`, setName(set))),
            ]}
          >
            {({ line, label, people, phi }) => [
              <LineCell line={line} isRow={isRow} />,
              <td>{label}</td>,
              hasCounts && <td class="numeric">{grouped(people)}</td>,
              phi.map((fraction) => <HeatCell phi={fraction} />),
            ]}
          </PagedTable>
          <CsvLink name="Φ by row" onClick={() => requestWrite('exportPhi', { sets, manyNumbers })} />
          <Summaries sets={page.sets} title={title} onRemove={onRemove} />
        </>
      )}
    </JobView>
  );
}

export function PhiCellsTable({
  set,
  manyNumbers,
  isRow,
}: Lines & { set: string[]; manyNumbers?: ManyNumbers }): VNode {
  const [first, setFirst] = useState(0);
  const [sort, setSort] = useSaved<PhiCellsParams['sort']>('cellSort', { key: 'size', descending: true });
  const job = useJob('phiCells', { set, sort, manyNumbers, ...pageAround(first) });
  const header = (title: string, key: typeof sort.key): VNode => (
    <SortHeader
      title={title}
      descending={key === sort.key ? sort.descending : undefined}
      onSort={(descending) => setSort({ key, descending })}
    />
  );
  return (
    <JobView job={job}>
      {(page) => (
        <>
          <Blocks of={[spreadChart([page.summary], setName)]} />
          <PagedTable
            label="Φ by cell"
            page={page}
            first={first}
            onScroll={setFirst}
            head={[
              header('Φ', 'phi'),
              header('People', 'size'),
              <th scope="col">Labels</th>,
              ...page.summary.set.map((name) => <th scope="col">{name}</th>),
              <th scope="col" class="numeric">
                First row
              </th>,
            ]}
          >
            {({ line, values, size, labels, phi }) => {
              const others = labels.reduce((rest, { people }) => rest - people, size);
              const counts = [...labels, ...(others > 0 ? [{ label: 'others', people: others }] : [])];
              return [
                <HeatCell phi={phi} />,
                <td class="numeric">{grouped(size)}</td>,
                <td>{counts.map(({ label, people }) => `${label}: ${grouped(people)}`).join(' · ')}</td>,
                values.map((value) => <td>{valueText(value)}</td>),
                <LineCell line={line} isRow={isRow} />,
              ];
            }}
          </PagedTable>
          <CsvLink name="Φ by cell" onClick={() => requestWrite('exportCells', { set, sort, manyNumbers })} />
          <Summaries sets={[page.summary]} title={setName} />
        </>
      )}
    </JobView>
  );
}

function LineCell({ line, isRow }: Lines & { line: number }): VNode {
  return (
    <td class="numeric">
      <LinkView {...lineLink(line, { isRow })} />
    </td>
  );
}

function HeatCell({ phi }: { phi: string }): VNode {
  const value = fractionValue(phi);
  return (
    <td class="numeric heat" title={phi} style={{ '--heat': value ** 3 }}>
      {percent(value)}
    </td>
  );
}

interface SummariesProps {
  sets: SetSummary[];
  title(set: string[]): string;
  onRemove?(set: string[]): void;
}

function Summaries({ sets, title, onRemove }: SummariesProps): VNode {
  const table = summaryTable('Each set', sets, ['Columns', 'text', ({ set }) => title(set)]);
  const remove = ({ set }: SetSummary): VNode => (
    <button class="link" aria-label={`Remove ${title(set)}`} onClick={() => onRemove?.(set)}>
      Remove
    </button>
  );
  return <WideTable {...table} rowControls={onRemove && sets.map(remove)} />;
}
