import { sum } from '../../common/arithmetic';
import type { Channel } from '../channels/channel';
import { normalTail } from '../distributions';
import { comparedGroups, type ComparisonOptions, singleQuantile, widestPair } from '../rates/comparisons';
import { type GroupMoments, type Moments, type PairFunction, rateOf } from '../rates/counts';
import type { Criterion } from '../rates/criteria';
import { debias, momentsOf, type ReportSums } from '../rates/moments';
import type { Tally } from '../rates/tally';

export interface Goal extends ComparisonOptions {
  /** The wanted chance of the verdict "within", or of showing a gap that is there. */
  power: number;
}

/** Whether a number of rows reaches the goal; null if none can. */
export function sufficiency(
  assumptions: Assumptions,
  channel: Channel,
  goal: Goal,
): ((rows: number) => boolean) | null {
  const compared = comparedGroups(goal, channel.groups);
  if (!isAttainable(assumptions, compared, goal.tolerance)) return null;
  const z = singleQuantile(goal.confidence);
  const margins = new Margins();
  let leastRows = 1;
  assumptions.shares.forEach((shares, condition) => {
    const rates = assumptions.rates[condition];
    const moments = expectedMoments(shares, rates, channel);
    const varianceOf = gapVariances(moments, shares, rates);
    for (const a of compared) {
      leastRows = Math.max(leastRows, rowsToResolve(shares[a], moments.groups[a], goal.tolerance, z));
      for (const b of compared) {
        if (a === b) continue;
        const variance = varianceOf(a, b);
        if (variance > 0) margins.add((goal.tolerance - (rates[a] - rates[b])) / Math.sqrt(variance));
      }
    }
  });
  return (rows) => rows >= leastRows && margins.chanceOfMiss(rows, z) <= 1 - goal.power;
}

function isAttainable({ shares, rates }: Assumptions, compared: number[], tolerance: number): boolean {
  return (
    shares.every((row) => compared.every((a) => row[a] > 0)) &&
    rates.every((row) => (widestPair(compared, (a) => row[a])?.gap ?? Infinity) < tolerance)
  );
}

/** What an audit would find on average in groups of these sizes. Shares give it for one row of the table. */
export function expectedMoments(sizes: number[], rates: number[], channel: Channel): Moments {
  const counts = {
    successes: channel.transmit(sizes.map((size, a) => size * rates[a])),
    failures: channel.transmit(sizes.map((size, a) => size * (1 - rates[a]))),
  };
  return debias(channel, { ...counts, second: expectedBitProducts(sizes, rates, channel) ?? counts });
}

/** The variance of the measured difference of any two groups' rates. */
export function gapVariances(moments: Moments, sizes: number[], rates: number[]): PairFunction {
  const covariance = moments.covariance(rates);
  const variances = sizes.map((size, a) => covariance(a, a) / size ** 2);
  return (a, b) => variances[a] + variances[b] - (2 * covariance(a, b)) / (sizes[a] * sizes[b]);
}

/** Bits are independent given the group, so their corrections' products need only each one's variance. */
function expectedBitProducts(
  shares: number[],
  rates: number[],
  { responses: [encoding], groups }: Channel,
): ReportSums['second'] | undefined {
  if (encoding.design !== 'unary') return undefined;
  const { ownBit, otherBit } = encoding;
  const [own, other] = [ownBit, otherBit].map((chance) => (chance * (1 - chance)) / (ownBit - otherBit) ** 2);
  const productsOf = (people: number[]): Float64Array => {
    const products = new Float64Array(groups * groups);
    people.forEach((some, a) => (products[a * groups + a] = some * (1 + own) + (sum(people) - some) * other));
    return products;
  };
  return {
    successes: productsOf(shares.map((share, a) => share * rates[a])),
    failures: productsOf(shares.map((share, a) => share * (1 - rates[a]))),
    isByPair: true,
  };
}

/**
 * The rows at which a group's score interval around a rate of 0 or 1 narrows to the tolerance.
 * The standard error vanishes at such rates, and alone would promise that one row is enough.
 */
function rowsToResolve(share: number, perRow: GroupMoments, tolerance: number, z: number): number {
  const noise = perRow.successNoise + perRow.failureNoise;
  return (z ** 2 * (share / tolerance - share + noise)) / share ** 2;
}

/** Bins this narrow move the rows needed by under one part in a million. */
const BINS_PER_LOG = 4096;

/**
 * Each comparison's room under the tolerance, in standard errors of one row. Hundreds of groups make
 * too many comparisons to sum at every step of a search, so nearly equal margins share their mean.
 */
class Margins {
  private readonly bins = new Map<number, { count: number; total: number }>();

  add(margin: number): void {
    const key = Math.round(Math.log(margin) * BINS_PER_LOG);
    let bin = this.bins.get(key);
    if (!bin) this.bins.set(key, (bin = { count: 0, total: 0 }));
    bin.count++;
    bin.total += margin;
  }

  /** The union bound on the chance that some comparison's upper limit passes the tolerance. */
  chanceOfMiss(rows: number, z: number): number {
    let chance = 0;
    for (const { count, total } of this.bins.values()) {
      chance += count * normalTail((total / count) * Math.sqrt(rows) - z);
    }
    return chance;
  }
}

/** Both are indexed by the criterion's condition and then by group. */
export interface Assumptions {
  /** As shares of all rows, not of the condition's. */
  shares: number[][];
  rates: number[][];
}

/** The reporters' de-biased shares, and a truly fair model: every group at its condition's pooled rate. */
export function assumptionsFrom(tally: Tally, criterion: Criterion): Assumptions {
  const reporters = sum(tally.people.flat().map((byReport) => sum(byReport.subarray(0, -1))));
  const shareOf = (size: number): number => (size > 0 && reporters > 0 ? size / reporters : 0);
  const conditions = momentsOf(tally, criterion);
  return {
    shares: conditions.map(({ groups }) =>
      groups.map(({ successes, failures }) => shareOf(successes + failures)),
    ),
    rates: conditions.map(({ reported: { successes, failures } }) => {
      const pooled = rateOf({ successes: sum(successes), failures: sum(failures) });
      return new Array<number>(successes.length).fill(pooled ?? 0.5);
    }),
  };
}
