import { atRows } from '../coded-table';
import { type Frame, HEADER } from '../frame';
import { asWritten } from '../stored-columns';
import { keptColumns } from './cells';
import { keptRows } from './kept-rows';
import { nestedColumns } from './nested';
import { findTotals, totalsNotices } from './totals';

/** For Parquet and records. Every column is read, so that the same rows are totals whichever columns a job needs. */
export async function withoutTotals(frame: Frame): Promise<Frame> {
  const columns = await frame.load([...frame.names.keys()]);
  const totals = new Set(findTotals(columns.map(asWritten)));
  if (totals.size === 0) return frame;
  const isKept = (_: number, row: number): boolean => !totals.has(row);
  const kept = Uint32Array.from({ length: frame.rows }, (_, row) => row).filter(isKept);
  const places = Array.from(totals, (row) => frame.placeOf(row));
  const original: Frame['original'] = async (names, monitor) =>
    (await frame.original(names, monitor)).map((column) => ({ ...column, ...atRows([column], kept)[0] }));
  return {
    ...frame,
    rows: kept.length,
    original,
    nested: nestedColumns(frame.nested?.names ?? [], frame.names, original),
    load: keptColumns((fields) => fields.map((field) => keptRows(columns[field], isKept))),
    placeOf: (row, field) => frame.placeOf(row === HEADER ? row : kept[row], field),
    notices: (...judged) => [
      ...frame.notices(...judged),
      ...totalsNotices(
        places.map(({ line }) => line),
        places[0].isRow ? 'row' : 'line',
      ),
    ],
  };
}
