import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import type { Entropy } from './entropy';
import { inverseOf, type Matrix, matrixOf, transposed } from './matrix';
import type { GroupProbabilities, MatrixMechanism, Mechanism, UnaryEncoding } from './mechanism';
import { respond } from './response';

/** Chances that are typed to three places may miss 1 by this much. */
export const TYPED_ROUNDING = 0.002;

/** The truth with the chance that is left over, and otherwise each answer with its own chance. */
export function mixedWith(answers: number[]): Matrix {
  const truthful = 1 - sum(answers);
  return matrixOf(answers.length, (truth, report) => answers[report] + (truth === report ? truthful : 0));
}

/** `names` are the categories, for messages. */
export function matrixMechanism(
  design: MatrixMechanism['design'],
  given: Matrix,
  names: string[],
): MatrixMechanism {
  const size = names.length;
  if (given.length !== size || given.some(({ length }) => length !== size)) {
    throw new UserError(
      'bad-matrix',
      `With ${size} categories, the matrix needs ${size} rows of ${size} chances.`,
      'Give one row for each true category, and in it one entry for each report.',
    );
  }
  const faulty = given.findIndex((row) => !(Math.abs(sum(row) - 1) <= TYPED_ROUNDING));
  if (faulty >= 0) {
    throw new UserError(
      'bad-matrix',
      `Row ${faulty + 1} of the matrix sums to ${Number(sum(given[faulty]).toFixed(4))}, and must sum to 1.`,
      'A row holds the chance of each report for one true category. If the columns sum to 1, swap rows and columns.',
    );
  }
  const matrix = given.map((row) => row.map((chance) => chance / sum(row)));
  if (!inverseOf(matrix)) throw singular();
  const ratios = transposed(matrix).map((chances) => Math.max(...chances) / Math.min(...chances));
  return { design, categories: size, epsilon: Math.log(Math.max(...ratios)), matrix };
}

export function unaryEncoding(categories: number, ownBit: number, otherBit: number): UnaryEncoding {
  if (Math.abs(ownBit - otherBit) < 1e-9) throw singular();
  const epsilon = Math.abs(Math.log((ownBit * (1 - otherBit)) / (otherBit * (1 - ownBit))));
  return { design: 'unary', categories, epsilon, ownBit, otherBit };
}

function singular(): UserError {
  return new UserError(
    'singular-matrix',
    'This design’s matrix is singular: different populations would give the same reports, so the noise cannot be undone.',
    'Check its chances. The reports must depend on the true category.',
  );
}

/** One person's answer, under any design in which they give one. */
export function drawAnswer(category: number, mechanism: Mechanism, entropy: Entropy): number {
  if (!('matrix' in mechanism)) return respond(category, mechanism, entropy);
  const chances = mechanism.matrix[category];
  let left = entropy.uniform();
  const answer = chances.findIndex((chance) => (left -= chance) < 0);
  // Rounding can leave a sliver past the last chance.
  return answer >= 0 ? answer : chances.findLastIndex((chance) => chance > 0);
}

export function drawBits(category: number, encoding: UnaryEncoding, entropy: Entropy): number[] {
  const { categories, ownBit, otherBit } = encoding;
  return Array.from({ length: categories }, (_, at) =>
    Number(entropy.uniform() < (at === category ? ownBit : otherBit)),
  );
}

/** The membership that one bit gives. */
export const bitWeight = ({ ownBit, otherBit }: UnaryEncoding, bit: number): number =>
  (bit - otherBit) / (ownBit - otherBit);

/** From the probabilities of everyone, `width` to a row. A row that did not report holds zeros. A table of sums gives `meanProducts`. */
export function probabilityMechanism(
  shares: Float64Array,
  width: number,
  weightOf: (row: number) => number,
  meanProducts?: Float64Array,
): GroupProbabilities {
  const products = new Float64Array(width * width);
  for (let row = 0, from = 0; from < shares.length; row++, from += width) {
    const weight = weightOf(row);
    for (let a = 0; a < width; a++) {
      const share = weight * shares[from + a];
      for (let b = 0; b <= a; b++)
        products[a * width + b] += meanProducts
          ? weight * meanProducts[(from + a) * width + b]
          : share * shares[from + b];
    }
  }
  const matrix = matrixOf(width, (a, b) => products[Math.max(a, b) * width + Math.min(a, b)]).map(
    (row, a) => {
      const size = sum(row);
      // A group that nobody may be in must not make the others unknowable.
      return row.map((product, b) => (size > 0 ? product / size : Number(a === b)));
    },
  );
  return { design: 'probabilities', categories: width, epsilon: Infinity, matrix };
}
