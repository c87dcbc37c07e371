import { clamp, sum } from '../../common/arithmetic';
import type { Channel } from '../../stats/channels/channel';
import type { Aim, Bounds } from './aim';
import type { ByGroup } from './constraint';
import { minimizeWithParity, type ParityProgram, pricesOfParity } from './parity-program';

/** What predicting 1 for all who pass a threshold would do. */
export interface Passing {
  /** To the error rate, by the report of those it is done for. */
  costs: number[];
  /** To the share of everyone who is predicted 1, likewise. Those who did not report come last. */
  shares: number[];
  /** To the variance of a change in the error rate, likewise. */
  variances: number[];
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

/** One threshold, or with −1, none that anyone passes. */
export const always = (at: number): Thresholds => (at < 0 ? [] : [{ at, chance: 1 }]);

/**
 * The reports that get thresholds of their own. A true group that is not compared has no reason to be treated apart,
 * so it keeps the baseline's, as do those who did not report.
 */
export const freeReports = ({ isPlain, groups }: Channel, compared: number[]): number[] =>
  isPlain ? compared : Array.from({ length: groups }, (_, report) => report);

/**
 * For each report, the mixture of thresholds that errs least with the true groups within the tolerance. A program
 * over all thresholds would be large, and few of them are used, so they are brought in as their prices call for.
 */
export function bestThresholds(
  passing: Passing[],
  baseline: number,
  channel: Channel,
  { tolerance, margins, compared, ones }: Aim,
): Bounds & { thresholds: Thresholds[] } {
  const reports = freeReports(channel, compared);
  const ofFree = (byReport: number[]): number => sum(reports.map((report) => byReport[report]));
  const [everyone, common] = [passing.at(-1)!, passing[baseline]?.shares];
  // A volume is held by two rows, one from each side.
  const sides = ones === undefined ? [] : [1, -1];
  const wanted = clamp((ones ?? 0) - (common ? sum(common) - ofFree(common) : 0), 0, ofFree(everyone.shares));
  const programOf = (pool: Column[]): ParityProgram => ({
    tolerance,
    margins,
    costs: pool.map(({ report, at }) => passing[at].costs[report]),
    rows: [
      ...reports.map((own) => pool.map(({ report }) => Number(report === own))),
      ...sides.map((side) => pool.map(({ report, at }) => side * passing[at].shares[report])),
    ],
    limits: [...reports.map(() => 1), ...sides.map((side) => side * wanted)],
    rates: pool.map(({ report, at }) =>
      passing[at].rates.map((rates) => rates.map((rate, a) => channel.q(report, compared[a]) * rate)),
    ),
  });
  const lagrangians = (prices: ByGroup, ofVolume = 0): { report: number; values: number[] }[] => {
    const priced = passing.map(({ rates }) => {
      const byGroup = new Float64Array(channel.groups);
      compared.forEach((group, a) => (byGroup[group] = sum(prices.map((row, c) => row[a] * rates[c][a]))));
      return channel.transmit(byGroup);
    });
    return reports.map((report) => ({
      report,
      values: passing.map(
        ({ costs, shares }, at) => costs[report] + priced[at][report] + ofVolume * shares[report],
      ),
    }));
  };
  const lowest = (values: number[]): number => values.indexOf(Math.min(...values));

  const pool = lagrangians([]).map(({ values, report }) => ({ report, at: lowest(values) }));
  // With these, a coin can hold the volume.
  if (ones !== undefined) pool.push(...reports.map((report) => ({ report, at: passing.length - 1 })));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { prices, ofRows } = pricesOfParity(programOf(pool));
    const ofVolume = sum(sides.map((side, at) => side * ofRows[reports.length + at]));
    const better = lagrangians(prices, ofVolume).flatMap(({ values, report }) => {
      const held = pool.filter((column) => column.report === report).map(({ at }) => values[at]);
      const at = lowest(values);
      return values[at] < Math.min(0, ...held) - LEAST_GAIN ? [{ report, at }] : [];
    });
    if (better.length === 0) break;
    pool.push(...better);
  }
  const chances = minimizeWithParity(programOf(pool));
  const thresholds = Array.from({ length: channel.groups }, (_, own) =>
    reports.includes(own)
      ? pool
          .flatMap(({ report, at }, column) =>
            report === own && chances[column] > NEGLIGIBLE ? [{ at, chance: chances[column] }] : [],
          )
          .sort((a, b) => a.at - b.at)
      : always(baseline),
  );
  const error = sum(pool.map(({ report, at }, column) => chances[column] * passing[at].costs[report]));
  const ofAll = ofFree(everyone.costs);
  return {
    thresholds,
    error,
    blindError: ones === undefined ? Math.min(0, ofAll) : (ofAll * wanted) / ofFree(everyone.shares),
  };
}
