import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { UserError } from './errors';

/** Each call gives a uniform number from 0 up to, but not including, 1. */
export type Random = () => number;

/** The seed is a 32-bit whole number. The Mersenne Twister mixes it well, so seeds 1, 2, 3… are unrelated. */
export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

export function checkSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed < 2 ** 32) return seed;
  throw new UserError('bad-seed', 'The seed must be a whole number from 0 to 4294967295.', 'Choose another.');
}
