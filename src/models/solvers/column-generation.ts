import { clamp, sum } from '../../common/arithmetic';
import type { Bounds } from './aim';
import type { ByGroup, Tolerance } from './constraint';
import { mixtureOf, type Oracle, type ScoredClassifier } from './oracle';
import { minimizeWithParity, type ParityProgram, pricesOfParity } from './parity-program';

const LEAST_GAIN = 1e-4;

/** Adds the oracle's answer to the prices of the best mixture so far, until that answer no longer helps. */
export function columnGeneration(
  oracle: Oracle,
  tolerance: Tolerance,
): ScoredClassifier & Bounds & { prices: ByGroup } {
  const free = oracle.blind[0].rates.map((rates) => rates.map(() => 0));
  const pool = [...oracle.blind, oracle.respond(free)];
  // A mixture can need one member for each rate, so more groups get more rounds.
  const rounds = clamp(10 * free.flat().length, 40, 200);
  let prices = free;
  for (let round = 0; round < rounds; round++) {
    ({ prices } = pricesOfParity(masterProgram(oracle, pool, tolerance)));
    const candidate = oracle.respond(prices);
    const best = Math.min(...pool.map((member) => lagrangian(member, prices)));
    if (lagrangian(candidate, prices) >= best - LEAST_GAIN) break;
    pool.push(candidate);
  }
  const blindError = Math.min(...oracle.blind.map(({ error }) => error));
  return { ...bestMixture(oracle, pool, tolerance), prices, blindError };
}

/** Without the tolerance's term, which is the same for every classifier. */
function lagrangian({ error, rates }: ScoredClassifier, prices: ByGroup): number {
  return error + sum(prices.flatMap((row, c) => row.map((price, a) => price * rates[c][a])));
}

/** Smaller probabilities come from the solver's rounding. */
const NEGLIGIBLE = 1e-8;

/** Far above any error, so that probability is left over only where nothing else meets the tolerance. */
const LAST_RESORT = 10;

const hasFairCoin = ({ blind }: Oracle): boolean => blind.length === 2;

/** The most accurate mixture within the tolerance, or else the nearest to it. The pool begins with the blind ones. */
export function bestMixture(
  oracle: Oracle,
  pool: ScoredClassifier[],
  tolerance: Tolerance,
): ScoredClassifier {
  const solved = minimizeWithParity(masterProgram(oracle, pool, tolerance));
  const coin = hasFairCoin(oracle) ? Math.max(0, 1 - sum(solved)) : 0;
  const shares = solved.map((share, at) => share + (at < 2 ? coin / 2 : 0));
  const used = [...pool.keys()].filter((at) => shares[at] > NEGLIGIBLE);
  if (used.length === 0) return pool.at(-1)!;
  const total = sum(used.map((at) => shares[at]));
  return mixtureOf(
    used.map((at) => pool[at]),
    used.map((at) => shares[at] / total),
  );
}

/**
 * Probability that is left over goes to a fair coin between the constants. It errs half the time and
 * meets every criterion, even accuracy parity, which neither constant need meet. So the origin is feasible.
 * A fair coin holds no volume, so with one, accuracy parity can be out of reach.
 */
function masterProgram(oracle: Oracle, pool: ScoredClassifier[], tolerance: Tolerance): ParityProgram {
  return {
    costs: pool.map(({ error }) => error - (hasFairCoin(oracle) ? 0.5 : LAST_RESORT)),
    rows: [pool.map(() => 1)],
    limits: [1],
    rates: pool.map(({ rates }) => rates),
    ...tolerance,
  };
}
