import type { Mixture } from '../classifiers/mixture';
import { bestMixture } from './column-generation';
import type { ByGroup, Tolerance } from './constraint';
import type { Oracle } from './oracle';

/** The most that the multipliers can add up to. */
const BOUND = 100;
/** The step is delicate: on Adult, twice this gives a less accurate mixture. */
const STEP = 0.5 / BOUND;
/** The duality gap stays wide with a logistic oracle, so it cannot serve to stop early. */
const ROUNDS = 100;

/** For each condition and groups a and b, the log-weight of the demand that rate a − rate b ≤ tolerance. */
type Exponents = number[][][];

/** Agarwal et al. (2018). Their uniform mixture can miss the tolerance, so a linear program weighs the rounds. */
export function exponentiatedGradient(oracle: Oracle, tolerance: Tolerance): Mixture {
  const { margins } = tolerance;
  const allowed = (c: number, a: number, b: number): number =>
    tolerance.tolerance + (margins ? margins[c][a] + margins[c][b] : 0);
  const pool = [...oracle.blind];
  let exponents: Exponents = pool[0].rates.map((rates) =>
    rates.map((_, a) => rates.map((_, b) => (a === b ? -Infinity : 0))),
  );
  for (let round = 0; round < ROUNDS; round++) {
    const candidate = oracle.respond(pricesOf(exponents), round / ROUNDS);
    pool.push(candidate);
    exponents = candidate.rates.map((rates, c) =>
      exponents[c].map((row, a) =>
        row.map((exponent, b) => exponent + STEP * (rates[a] - rates[b] - allowed(c, a, b))),
      ),
    );
  }
  return bestMixture(oracle, pool, tolerance).members;
}

function pricesOf(exponents: Exponents): ByGroup {
  const total = exponents.flat(2).reduce((so, exponent) => so + Math.exp(exponent), 1);
  return exponents.map((pairs) =>
    pairs.map(
      (row, a) =>
        (BOUND / total) *
        row.reduce((net, exponent, b) => net + Math.exp(exponent) - Math.exp(pairs[b][a]), 0),
    ),
  );
}
