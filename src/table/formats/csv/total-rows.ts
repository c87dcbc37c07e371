import type { Monitor } from '../../../common/progress';
import type { Notice } from '../../../common/notice';
import { asWritten } from '../../stored-columns';
import { keptRows } from '../kept-rows';
import type { Source } from '../source';
import { findTotals, totalsNotices } from '../totals';
import type { Rows } from './encoder';
import type { Layout } from './layout';
import { scanRows } from './scan';

export interface TotalRows {
  notices: Notice[];
  removeFrom(rows: Rows): Rows;
}

/** Every column is read, so that the same rows are totals whichever columns a job needs. */
export function totalRowsOf(source: Source, layout: Layout, monitor?: Monitor): TotalRows | undefined {
  // The job's own pass reports the bad rows.
  const pass = (): void => {};
  const all = scanRows(source, layout, [...layout.names.keys()], {
    monitor,
    onRagged: pass,
    onUnclosed: pass,
  });
  const totals = new Set(findTotals(all.columns.map(asWritten)));
  if (totals.size === 0) return undefined;
  const isKept = (_: number, row: number): boolean => !totals.has(row);

  return {
    notices: totalsNotices(
      Array.from(totals, (row) => all.lines[row]),
      'line',
    ),
    removeFrom: ({ lines, columns }) => ({
      lines: lines.filter(isKept),
      columns: columns.map((column) => keptRows(column, isKept)),
    }),
  };
}
