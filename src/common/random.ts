import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Each call gives a uniform number from 0 up to, but not including, 1. */
export type Random = () => number;

/** The seed is a 32-bit whole number. The Mersenne Twister mixes it well, so seeds 1, 2, 3… are unrelated. */
export function seededRandom(seed: number): Random {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}
