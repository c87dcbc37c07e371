import { sum } from '../../common/arithmetic';
import { chiSquareTail } from '../distributions';
import type { EventCounts } from './counts';
import type { ChiSquare } from './results';

const LEAST_EXPECTED = 5;

/** Pearson's test that the samples within each stratum share one rate; Fisher's, for two small samples. */
export function homogeneityTest(strata: EventCounts[][]): ChiSquare {
  let statistic = 0;
  let degreesOfFreedom = 0;
  let sparse = false;
  const tested: EventCounts[][] = [];
  for (const stratum of strata) {
    const samples = stratum.filter(({ successes, failures }) => successes + failures > 0);
    const allSuccesses = sum(samples.map(({ successes }) => successes));
    const allFailures = sum(samples.map(({ failures }) => failures));
    if (samples.length < 2 || allSuccesses === 0 || allFailures === 0) continue;
    const rate = allSuccesses / (allSuccesses + allFailures);
    const complement = allFailures / (allSuccesses + allFailures);
    tested.push(samples);
    degreesOfFreedom += samples.length - 1;
    for (const { successes, failures } of samples) {
      const size = successes + failures;
      const residual = successes * complement - failures * rate;
      if (residual !== 0) statistic += (residual / size) * (residual / (rate * complement));
      sparse ||= size * Math.min(rate, complement) < LEAST_EXPECTED;
    }
  }
  const isWhole = tested
    .flat()
    .every(({ successes, failures }) => Number.isInteger(successes) && Number.isInteger(failures));
  const exact = sparse && degreesOfFreedom === 1 && isWhole;
  const pValue = exact ? fisherTest(tested[0][0], tested[0][1]) : chiSquareTail(statistic, degreesOfFreedom);
  return { statistic, degreesOfFreedom, pValue, sparse, exact };
}

/** Tables this much likelier than the one seen count as equally likely: the rest is rounding. */
const ROUNDING = 1e-7;

/** Fisher's exact test of two samples, two-sided: the chance of a table with these margins and no likelier. */
export function fisherTest(first: EventCounts, second: EventCounts): number {
  const [size, otherSize] = [first, second].map(({ successes, failures }) => successes + failures);
  const events = first.successes + second.successes;
  const mode = Math.floor(((size + 1) * (events + 1)) / (size + otherSize + 2));
  /** The chance of k + 1 successes in the first sample over that of k. */
  const step = (k: number): number => ((size - k) * (events - k)) / ((k + 1) * (otherSize - events + k + 1));
  const chances = new Map([[mode, 1]]);
  // Outwards from the mode nothing overflows, and both loops end where the chances underflow.
  for (let k = mode, chance = 1; (chance *= step(k)) > 1e-300; k++) chances.set(k + 1, chance);
  for (
    let k = mode - 1, chance = 1;
    k >= Math.max(0, events - otherSize) && (chance /= step(k)) > 1e-300;
    k--
  )
    chances.set(k, chance);
  const seen = (chances.get(first.successes) ?? 0) * (1 + ROUNDING);
  return sum([...chances.values()].filter((chance) => chance <= seen)) / sum(chances.values());
}

export interface Disparity {
  /** Fisher's exact test, two-sided. */
  p: number;
  /** How many standard deviations the group's rate is under the highest. Null where all or none were selected. */
  sd: number | null;
  /** How many more of the group would have been selected at the two groups' pooled rate. */
  shortfall: number;
}

export function disparity(group: EventCounts, highest: EventCounts): Disparity {
  const [n, m] = [group, highest].map(({ successes, failures }) => successes + failures);
  const pooled = (group.successes + highest.successes) / (n + m);
  const deviation = Math.sqrt(pooled * (1 - pooled) * (1 / n + 1 / m));
  return {
    p: fisherTest(group, highest),
    sd: deviation > 0 ? (highest.successes / m - group.successes / n) / deviation : null,
    shortfall: pooled * n - group.successes,
  };
}
