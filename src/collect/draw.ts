import type { AnswerMechanism, RandomizedResponse, UnaryEncoding } from './designs';
import type { Entropy } from './entropy';

/** π, in a form that cannot overflow. */
export const chanceOfKeeping = ({ categories, epsilon }: RandomizedResponse): number =>
  1 / (1 + (categories - 1) * Math.exp(-epsilon));

/** A report takes its declared spelling: the person's own would show that it had been kept. */
export function drawReport(
  category: number,
  names: readonly string[],
  mechanism: AnswerMechanism,
  entropy: Entropy,
): string {
  if (mechanism.design === 'unary') return drawBits(category, mechanism, entropy).join('');
  return names[drawAnswer(category, mechanism, entropy)];
}

/** One person's report. Each further draw for the same person spends ε again. */
export function respond(category: number, response: RandomizedResponse, entropy: Entropy): number {
  if (!Number.isInteger(category) || category < 0 || category >= response.categories) {
    throw new RangeError(`category ${category} is not among the ${response.categories} declared`);
  }
  if (entropy.uniform() < chanceOfKeeping(response)) return category;
  const other = entropy.below(response.categories - 1);
  return other < category ? other : other + 1;
}

/** One person's answer, under any design in which they give one. */
function drawAnswer(category: number, mechanism: AnswerMechanism, entropy: Entropy): number {
  if (!('matrix' in mechanism)) return respond(category, mechanism, entropy);
  const chances = mechanism.matrix[category];
  let left = entropy.uniform();
  const answer = chances.findIndex((chance) => (left -= chance) < 0);
  // Rounding can leave a sliver past the last chance.
  return answer >= 0 ? answer : chances.findLastIndex((chance) => chance > 0);
}

function drawBits(category: number, encoding: UnaryEncoding, entropy: Entropy): number[] {
  const { categories, ownBit, otherBit } = encoding;
  return Array.from({ length: categories }, (_, at) =>
    Number(entropy.uniform() < (at === category ? ownBit : otherBit)),
  );
}
