import { sum } from '../../common/arithmetic';
import type { ByGroup } from './constraint';
import type { Mixture } from '../classifiers/mixture';
import type { ScoredClassifier } from './oracle';
import type { Tolerance } from './tolerance';
import { minimizeWithParity, type ParityProgram, pricesOfParity } from './parity-program';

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

export function masterPrices(pool: ScoredClassifier[], tolerance: Tolerance): ByGroup {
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
