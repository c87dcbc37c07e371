import { clamp, sum } from '../../common/arithmetic';
import type { ByGroup } from './constraint';
import { bestMixture, masterPrices } from './master';
import type { Mixture } from '../classifiers/mixture';
import type { ScoredClassifier, Oracle } from './oracle';
import type { Tolerance } from './tolerance';

const LEAST_GAIN = 1e-4;

/** Adds the oracle's answer to the prices of the best mixture so far, until that answer no longer helps. */
export function columnGeneration(oracle: Oracle, tolerance: Tolerance): Mixture {
  const free = oracle.constants[0].rates.map((rates) => rates.map(() => 0));
  const pool = [...oracle.constants, oracle.respond(free)];
  // A mixture can need one member for each rate, so more groups get more rounds.
  const rounds = clamp(10 * free.flat().length, 40, 200);
  for (let round = 0; round < rounds; round++) {
    const prices = masterPrices(pool, tolerance);
    const candidate = oracle.respond(prices);
    const best = Math.min(...pool.map((member) => lagrangian(member, prices)));
    if (lagrangian(candidate, prices) >= best - LEAST_GAIN) break;
    pool.push(candidate);
  }
  return bestMixture(pool, tolerance);
}

/** Without the tolerance's term, which is the same for every classifier. */
function lagrangian({ error, rates }: ScoredClassifier, prices: ByGroup): number {
  return error + sum(prices.flatMap((row, c) => row.map((price, a) => price * rates[c][a])));
}
