import { sum } from '../../common/arithmetic';
import type { Channel } from '../../stats/channels/channel';
import type { ByGroup, Tolerance } from './constraint';
import { minimizeWithParity, type ParityProgram, pricesOfParity } from './parity-program';

/** What predicting 1 for all who pass a threshold would do. */
export interface Passing {
  /** To the error rate, by the report of those it is done for. */
  costs: number[];
  /** The share of each true group that passes. */
  rates: ByGroup;
}

/** The chance that a threshold, given by its position, is the one used. With the chance left over, nobody passes. */
export type Thresholds = { at: number; chance: number }[];

interface Column {
  report: number;
  at: number;
}

const LEAST_GAIN = 1e-9;
const MOST_ROUNDS = 200;
/** Smaller chances come from the solver's rounding. */
const NEGLIGIBLE = 1e-6;

/**
 * For each report, the mixture of thresholds that errs least with the true groups within the tolerance. A program
 * over all thresholds would be large, and few of them are used, so they are brought in as their prices call for.
 */
export function bestThresholds(passing: Passing[], channel: Channel, tolerance: Tolerance): Thresholds[] {
  const reports = Array.from({ length: channel.groups }, (_, report) => report);
  const programOf = (pool: Column[]): ParityProgram => ({
    ...tolerance,
    costs: pool.map(({ report, at }) => passing[at].costs[report]),
    rows: reports.map((own) => pool.map(({ report }) => Number(report === own))),
    limits: reports.map(() => 1),
    rates: pool.map(({ report, at }) =>
      passing[at].rates.map((rates) => rates.map((rate, a) => channel.q(report, a) * rate)),
    ),
  });
  const lagrangians = (prices: ByGroup): number[][] => {
    const priced = passing.map(({ rates }) =>
      channel.transmit(reports.map((a) => sum(prices.map((row, c) => row[a] * rates[c][a])))),
    );
    return reports.map((report) => passing.map(({ costs }, at) => costs[report] + priced[at][report]));
  };
  const lowest = (values: number[]): number => values.indexOf(Math.min(...values));

  const pool = lagrangians([]).map((values, report) => ({ report, at: lowest(values) }));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const better = lagrangians(pricesOfParity(programOf(pool))).flatMap((values, report) => {
      const held = pool.filter((column) => column.report === report).map(({ at }) => values[at]);
      const at = lowest(values);
      return values[at] < Math.min(0, ...held) - LEAST_GAIN ? [{ report, at }] : [];
    });
    if (better.length === 0) break;
    pool.push(...better);
  }
  const chances = minimizeWithParity(programOf(pool));
  return reports.map((own) =>
    pool
      .flatMap(({ report, at }, column) =>
        report === own && chances[column] > NEGLIGIBLE ? [{ at, chance: chances[column] }] : [],
      )
      .sort((a, b) => a.at - b.at),
  );
}
