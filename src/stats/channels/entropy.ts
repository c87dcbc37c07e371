import { type Entropy, wordEntropy } from '../../collect/entropy';
import { seededRandom } from '../../common/random';

/** For tests and simulations only: anyone with the seed can undo the noise. */
export function seededEntropy(seed: number): Entropy {
  const random = seededRandom(seed);
  return wordEntropy(() => Math.floor(random() * 2 ** 32));
}
