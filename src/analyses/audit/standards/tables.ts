import { sum } from '../../../common/arithmetic';
import type { Notice } from '../../../common/notice';
import { namesOf } from '../../../common/words';
import type { Settings } from '../../../options/settings';
import type { EventCounts } from '../../../stats/rates/moments';
import type { Interval, RelativeRate } from '../../../stats/rates/results';
import { disparity } from '../../../stats/rates/significance';
import type { GroupAudit } from '../reading';
import { selectionRates } from '../wording';

/** The tables that a rule asks for, and what stands beside them. */
export interface Filing {
  standard: {
    name: NonNullable<Settings['standard']>;
    /** Everyone with a decision or a score. */
    people: number;
    /** Where the rates are of scoring above it. */
    median: number | null;
    notices: Notice[];
    /** These are the user's to fill in. */
    auditor: string | null;
    auditDate: string | null;
    dataSource: string | null;
    justification: string | null;
  };
  tables: ImpactTable[];
}

export interface ImpactRow {
  name: string;
  people: number;
  /** Or above the median. These three are null where they cannot be told, and the ratio for a category left out. */
  selected: number | null;
  rate: number | null;
  ratio: number | null;
  rateInterval: Interval;
  ratioInterval: RelativeRate | null;
  under2Percent: boolean;
  isExcluded: boolean;
  /** Against the highest. Null for the highest itself, and for estimates. */
  p: number | null;
  sd: number | null;
  shortfall: number | null;
}

export interface ImpactTable {
  columns: string[];
  /** Those whose category is not known. */
  unknown: number;
  highest: string;
  /** Whether the figures are corrected for noise, and are no counts. */
  isEstimated: boolean;
  rows: ImpactRow[];
}

export const SMALL_SHARE = 0.02;

/** `everyone` is all who were assessed. The reading has worked out every rate and ratio already. */
export function impactTable(reading: GroupAudit, everyone: number, isEstimated: boolean): ImpactTable {
  const { groups, groupColumns, ratio } = reading;
  const rates = selectionRates(reading);
  const splitOf = (group: number): EventCounts => {
    const { size, estimate } = rates[group];
    const successes = Math.round(size * (estimate ?? 0));
    return { successes, failures: size - successes };
  };
  const rows = rates.map(({ estimate, low, high, size, unresolved }, group): ImpactRow => {
    const { name, compared } = groups[group];
    const rate = unresolved ? null : estimate;
    const isRated = compared && rate !== null;
    const isTested = isRated && !isEstimated && group !== ratio.highest;
    return {
      name,
      people: Math.max(0, size),
      selected: isEstimated ? rate && rate * size : splitOf(group).successes,
      rate,
      ratio: isRated ? ratio.toHighest[group].estimate : null,
      rateInterval: { estimate: rate, low, high },
      ratioInterval: isRated ? ratio.toHighest[group] : null,
      under2Percent: size < SMALL_SHARE * everyone,
      isExcluded: !compared,
      ...(isTested
        ? disparity(splitOf(group), splitOf(ratio.highest))
        : { p: null, sd: null, shortfall: null }),
    };
  });
  return {
    columns: namesOf(groupColumns),
    unknown: reading.voluntary?.nonReporters ?? Math.round(everyone - sum(rates.map(({ size }) => size))),
    highest: groups[ratio.highest].name,
    isEstimated,
    rows,
  };
}
