import { clamp, sum } from '../../common/arithmetic';
import type { Mixture } from '../classifiers/mixture';
import type { ByGroup, Tolerance } from './constraint';
import type { Oracle, ScoredClassifier } from './oracle';
import { minimizeWithParity, type ParityProgram, pricesOfParity } from './parity-program';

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

/** Smaller probabilities come from the solver's rounding. */
const NEGLIGIBLE = 1e-8;

/** The most accurate mixture within the tolerance. The pool begins with the two constants. */
export function bestMixture(pool: ScoredClassifier[], tolerance: Tolerance): Mixture {
  const shares = minimizeWithParity(masterProgram(pool, tolerance));
  const coin = Math.max(0, 1 - sum(shares));
  const members = pool
    .map(({ classifier }, at) => ({ probability: shares[at] + (at < 2 ? coin / 2 : 0), ...classifier }))
    .filter(({ probability }) => probability > NEGLIGIBLE);
  const total = sum(members.map(({ probability }) => probability));
  return members.map((member) => ({ ...member, probability: member.probability / total }));
}

function masterPrices(pool: ScoredClassifier[], tolerance: Tolerance): ByGroup {
  return pricesOfParity(masterProgram(pool, tolerance));
}

/**
 * Probability that is left over goes to a fair coin between the constants. It errs half the time and
 * meets every criterion, even accuracy parity, which neither constant need meet. So the origin is feasible.
 */
function masterProgram(pool: ScoredClassifier[], tolerance: Tolerance): ParityProgram {
  return {
    costs: pool.map(({ error }) => error - 0.5),
    rows: [pool.map(() => 1)],
    limits: [1],
    rates: pool.map(({ rates }) => rates),
    ...tolerance,
  };
}
