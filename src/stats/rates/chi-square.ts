import { sum } from '../../common/arithmetic';
import { chiSquareTail } from '../distributions';
import { fisherTest } from './fisher';
import type { EventCounts } from './moments';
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
