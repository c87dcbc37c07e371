import type { Monitor } from '../../../common/progress';
import type { Notice } from '../../../common/notice';
import { asWritten, type Categorical, numericColumn, type StoredColumn } from '../../stored-columns';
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

  function keptText({ spellings, codes, isDistinct }: Categorical): Categorical {
    const kept = codes.filter(isKept);
    const newCodes = new Map<number, number>();
    kept.forEach((code, row) => {
      if (!newCodes.has(code)) newCodes.set(code, newCodes.size);
      kept[row] = newCodes.get(code)!;
    });
    const used = Array.from(newCodes.keys(), (code) => spellings[code]);
    return { kind: 'categorical', spellings: used, codes: kept, isDistinct };
  }
  const keptColumn = (column: StoredColumn): StoredColumn =>
    column.kind === 'categorical'
      ? keptText(column)
      : numericColumn(column.values.filter(isKept), () => keptText(column.asWritten()), column.isWhole);
  return {
    notices: totalsNotices(
      Array.from(totals, (row) => all.lines[row]),
      'line',
    ),
    removeFrom: ({ lines, columns }) => ({ lines: lines.filter(isKept), columns: columns.map(keptColumn) }),
  };
}
