import { cached } from '../../common/cache';
import type { Channel } from '../channels/channel';
import { firstReports, isSpread, type Reports } from '../channels/reports';
import type { RowsByPerson } from '../persons';

/** A tally's rows, person by person. Their sums of squares depend on what is counted, so each rate takes a pass. */
export interface PersonRows extends RowsByPerson {
  labels: Uint8Array;
  chances: ArrayLike<number>;
  weights?: Float64Array;
  reports?: Reports;
  /** Whether anyone's rows count towards more than one report. */
  isByPair: boolean;
  /** One object for all that differ only in their chances, for a cache to keep their headcounts by. */
  identity: object;
}

/** Different people, whatever their weights. */
export interface Headcount {
  all: number;
  /** Those with a report in any row. */
  reporters: number;
  /** The last is of those with a row that has no report. */
  byReport: Float64Array;
}

/**
 * Counts those with a row in any of these cells. One whose true group changes is in each of their groups. Noisy
 * reports are averaged instead, which keeps the inverse of the channel unbiased.
 */
export function headcountIn(
  persons: PersonRows,
  channel: Channel,
  cells: { label: number; decision: number }[],
): Headcount {
  const isCounted = new Uint8Array(6);
  for (const { label, decision } of cells) isCounted[2 * label + decision] = 1;
  const count = (): Headcount => countHeads(persons, channel, isCounted);
  if (isCounted.some((counted, cell) => counted !== isCounted[cell ^ 1])) return count();
  return cached(persons.identity, 'headcount', [...isCounted, channel.isPlain], count, HEADCOUNTS_KEPT);
}

/** A curve asks for the same few at every cut-off. */
const HEADCOUNTS_KEPT = 8;

function countHeads(
  { rows, starts, labels, chances, reports }: PersonRows,
  { groups, isPlain }: Channel,
  isCounted: Uint8Array,
): Headcount {
  const takesPart = (row: number): boolean => {
    const cell = 2 * labels[row];
    return (isCounted[cell] === 1 && chances[row] !== 1) || (isCounted[cell + 1] === 1 && chances[row] !== 0);
  };
  const first = reports && firstReports(reports);
  const spread = reports && isSpread(reports) ? reports : undefined;
  const isAveraged = !isPlain || spread !== undefined;
  const count = { all: 0, reporters: 0, byReport: new Float64Array(groups + 1) };
  const lastPerson = new Uint32Array(groups + 1);
  for (let person = 1; person < starts.length; person++) {
    let reported = 0;
    for (let at = starts[person - 1]; at < starts[person]; at++) {
      if (!takesPart(rows[at])) continue;
      const report = first ? first[rows[at]] : groups;
      if (report < groups) reported++;
      if ((isAveraged && report < groups) || lastPerson[report] === person) continue;
      lastPerson[report] = person;
      count.byReport[report]++;
    }
    if (reported > 0) count.reporters++;
    if (reported > 0 || lastPerson[groups] === person) count.all++;
    for (let at = starts[person - 1]; isAveraged && reported > 0 && at < starts[person]; at++) {
      const row = rows[at];
      if (first![row] === groups || !takesPart(row)) continue;
      for (let i = 0; i < (spread ? spread.width : 1); i++)
        count.byReport[first![row] + i] += (spread ? spread.shares[row * spread.width + i] : 1) / reported;
    }
  }
  return count;
}
