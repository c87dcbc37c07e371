import { sum } from '../common/arithmetic';
import { asWritten, type StoredColumn } from '../table/stored-columns';
import type { Categories } from '../table/values/categories';
import { numberIn } from '../table/values/numbers';
import type { TableInput } from './column';
import { isNamedAfter } from './names';

/** Probabilities that were rounded one by one may miss their total by this share of it. */
export const SUM_TOLERANCE = 0.03 + 1e-9;

export const addsUpToOne = (total: number): boolean =>
  Math.abs(total - 1) <= SUM_TOLERANCE || Math.abs(total / 100 - 1) <= SUM_TOLERANCE;

const ROWS_TRIED = 200;

/** The first run of adjacent columns whose numbers sum to 1, or to 100, in the first rows. They are only ever offered. */
export async function likelyProbabilities({ frame, monitor }: TableInput): Promise<string[] | undefined> {
  const loaded = await frame.load([...frame.names.keys()], monitor);
  const rows = Array.from({ length: Math.min(frame.rows, ROWS_TRIED) }, (_, row) => row);
  const numbersOf = (column: StoredColumn): number[] => {
    if (column.kind === 'numeric') return rows.map((row) => column.values[row]);
    const { spellings, codes } = asWritten(column);
    return rows.map((row) => numberIn(spellings[codes[row]]));
  };
  const columns = loaded.map(numbersOf);
  const mayBeOne = (values: number[]): boolean =>
    values.every((value) => !(value < 0 || value > 100)) &&
    values.some((value) => value > 0 && value !== 1 && value < 100);
  for (let start = 0; start < columns.length; start++) {
    let best: number | undefined;
    let [totals, leastMiss] = [rows.map(() => 0), Infinity];
    for (let end = start; end < columns.length && mayBeOne(columns[end]); end++) {
      totals = totals.map((total, row) => total + (columns[end][row] || 0));
      const filled = totals.filter((total) => total > 0);
      if (end === start || !filled.every(addsUpToOne)) continue;
      // A small last group fits within the tolerance too, and belongs if it brings the sums closer.
      const miss = filled.reduce((sum, total) => sum + Math.abs((total > 2 ? total / 100 : total) - 1), 0);
      if (miss < leastMiss) [best, leastMiss] = [end, miss];
    }
    if (best !== undefined) return frame.names.slice(start, best + 1);
  }
  return undefined;
}

/** A value goes with the group that is named after it, or else with the one that its people are unusually likely to be in. */
export function pairValues(
  { values }: Categories,
  names: string[],
  known: Uint32Array,
  valueAt: (at: number) => number,
  shares: Float64Array,
): number[] {
  const totals = values.map(() => new Float64Array(names.length));
  for (const at of known)
    for (let group = 0; group < names.length; group++)
      totals[valueAt(at)][group] += shares[at * names.length + group];
  const overall = names.map((_, group) => sum(totals.map((own) => own[group])));
  return values.map((value, category) => {
    const named = [...names.keys()].filter((group) => isNamedAfter(names[group], value));
    const lifts = overall.map((total, group) => totals[category][group] / total || 0);
    return named.length === 1 ? named[0] : lifts.indexOf(Math.max(...lifts));
  });
}
