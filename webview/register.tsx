// The controls that the register has wherever it is shown.
import type { VNode } from 'preact';
import { registerTable } from '../src/analyses/minimize/register/describe';
import type { Register } from '../src/analyses/minimize/register/entry';
import { listed } from '../src/common/words';
import { toRecords } from '../src/render/table';
import { shownName } from './column-roles';
import type { MenuItem } from './export-report';
import { requestWrite } from './host';
import { TickList } from './sentence';
import { useSession } from './state';

export const registerAsCsv = (result: Register): MenuItem => [
  'The register, as CSV…',
  () => requestWrite('saveTable', { records: toRecords(registerTable(result)) }),
];

/** `among` are the columns that could otherwise go. */
export function MustKeep({ columns, among }: { columns: string[]; among: string[] }): VNode {
  const { settings, change } = useSession();
  const kept = settings.keep?.map((name) => shownName(columns, name)!) ?? [];
  return (
    <details>
      <summary>Must be kept: {listed(kept, 3) || 'none'}</summary>
      <TickList
        legend="Columns that must be kept"
        values={columns.filter((name) => among.includes(name) || kept.includes(name))}
        ticked={kept}
        onChange={(keep) => change({ keep: keep.length > 0 ? keep : null })}
      />
    </details>
  );
}

/** The columns on which people are counted as unique. With none ticked, they are guessed again. */
export function KnownColumns({ columns, result }: { columns: string[]; result?: Register }): VNode {
  const { settings, change } = useSession();
  const known = settings.known?.map((name) => shownName(columns, name)!) ?? result?.singlingOut.columns ?? [];
  return (
    <details>
      <summary>An outsider could know: {listed(known, 3) || 'not yet chosen'}</summary>
      <TickList
        legend="Columns that an outsider could know"
        values={columns}
        ticked={known}
        onChange={(ticked) => change({ known: ticked.length > 0 ? ticked : null })}
      />
    </details>
  );
}
