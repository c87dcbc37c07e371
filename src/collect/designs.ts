import { inverseOf, type Matrix, matrixOf, transposed } from './matrix';
import { sum } from './sum';
import { DESIGN_NAMES, type DesignName, type Terms } from './terms';

/** How one column was privatized: k-ary randomized response. */
export interface RandomizedResponse {
  categories: number;
  /** Infinity for a plain column. */
  epsilon: number;
}

/** Any design in which each person gives one answer. Its ε is Infinity if some answer rules a category out. */
export interface MatrixMechanism extends RandomizedResponse {
  design: Exclude<DesignName, 'unary'>;
  /** One row for each true category, one entry for each report. */
  matrix: Matrix;
}

/** One bit for each category. Each is corrected as it is read, which leaves the channel nothing to undo. */
export interface UnaryEncoding extends RandomizedResponse {
  design: 'unary';
  /** The chance that a bit is set: for the person's own category, and for each other. */
  ownBit: number;
  otherBit: number;
}

export type AnswerMechanism = (RandomizedResponse & { design?: undefined }) | MatrixMechanism | UnaryEncoding;

export type Fault =
  | 'missing-term'
  | 'extra-term'
  | 'swapped-bits'
  | 'warner-size'
  | 'stray-answer'
  | 'forced-sum'
  | 'unrelated-sum'
  | 'matrix-size'
  | 'matrix-row'
  | 'singular';

/** `about` is the term or the answer at fault. */
export class DesignError extends RangeError {
  constructor(
    readonly fault: Fault,
    message: string,
    readonly about = '',
  ) {
    super(message);
  }
}

/** What each design must be told. */
const NEEDS: Record<DesignName, (keyof typeof MEANINGS)[]> = {
  matrix: ['matrix'],
  warner: ['direct'],
  'forced-response': ['forced'],
  'unrelated-question': ['direct', 'unrelated'],
  unary: ['ownBit', 'otherBit'],
};

const MEANINGS = {
  epsilon: 'ε',
  truthProbability: 'the probability of a true report',
  matrix: 'a matrix',
  direct: 'the chance of being asked the real question',
  forced: 'the chance of being told to give each answer',
  unrelated: 'the shares of the answers to the unrelated question',
  ownBit: 'the chance that a person’s own bit is set',
  otherBit: 'the chance that another bit is set',
} satisfies Record<string, string>;

/** What a design's chances come to for these categories. `keyOf` makes two spellings of one category equal. */
export function designMechanism(
  design: DesignName,
  terms: Terms,
  names: readonly string[],
  keyOf: (text: string) => string,
): MatrixMechanism | UnaryEncoding {
  const { matrix, direct, forced, unrelated, ownBit, otherBit } = terms;
  checkTerms(design, terms);
  if (design === 'unary') {
    if (ownBit! >= otherBit!) return unaryEncoding(names.length, ownBit!, otherBit!);
    throw new DesignError(
      'swapped-bits',
      `A person’s own bit must be likelier to be set than another, but their chances are given as ${ownBit} and ${otherBit}.`,
    );
  }
  if (design === 'matrix') return matrixMechanism(design, matrixRows(matrix!, names.length), names);
  if (design === 'warner') {
    if (names.length !== 2)
      throw new DesignError(
        'warner-size',
        `Warner’s design has two answers, and here there are ${names.length}.`,
      );
    return matrixMechanism(
      design,
      [
        [direct!, 1 - direct!],
        [1 - direct!, direct!],
      ],
      names,
    );
  }
  const chances = byCategory((forced ?? unrelated)!, names, keyOf);
  const answers = forced
    ? forcedChances(chances)
    : unrelatedShares(chances).map((share) => (1 - direct!) * share);
  return matrixMechanism(design, mixedWith(answers), names);
}

export function matrixRows(given: number[] | number[][], size: number): number[][] {
  if (given.every((row) => Array.isArray(row))) return given;
  return Array.from({ length: Math.ceil(given.length / size) }, (_, row) =>
    given.slice(row * size, (row + 1) * size),
  );
}

function checkTerms(design: DesignName, terms: Terms): void {
  for (const [key, meaning] of Object.entries(MEANINGS)) {
    const isNeeded = NEEDS[design].some((needed) => needed === key);
    if (isNeeded === (terms[key as keyof Terms] !== undefined)) continue;
    const term = `For ${DESIGN_NAMES[design]}, ${meaning}`;
    throw isNeeded
      ? new DesignError('missing-term', `${term} must be declared.`, key)
      : new DesignError('extra-term', `${term} has no place: its own chances settle the noise.`, key);
  }
}

function byCategory(
  given: Record<string, number>,
  names: readonly string[],
  keyOf: (text: string) => string,
): (number | undefined)[] {
  const chances = new Map(Object.entries(given).map(([answer, chance]) => [keyOf(answer), chance]));
  const stray = Object.keys(given).find((answer) => !names.some((name) => keyOf(name) === keyOf(answer)));
  if (stray === undefined) return names.map((name) => chances.get(keyOf(name)));
  throw new DesignError('stray-answer', 'The design names an answer that is not a category.', stray);
}

function forcedChances(given: (number | undefined)[]): number[] {
  const chances = given.map((chance) => chance ?? 0);
  if (sum(chances) > 0 && sum(chances) < 1) return chances;
  throw new DesignError(
    'forced-sum',
    'The chances of being told what to answer must add up to more than 0 and less than 1.',
  );
}

/** One share may be left out, and is then the rest. */
function unrelatedShares(given: (number | undefined)[]): number[] {
  const rest = 1 - sum(given.map((share) => share ?? 0));
  const absent = given.filter((share) => share === undefined).length;
  if (Math.abs(rest) <= TYPED_ROUNDING) return given.map((share) => (share ?? 0) / (1 - rest));
  if (absent === 1 && rest > 0) return given.map((share) => share ?? rest);
  throw new DesignError(
    'unrelated-sum',
    'The shares of the answers to the unrelated question must add up to 1.',
  );
}

/** Chances that are typed to three places may miss 1 by this much. */
const TYPED_ROUNDING = 0.002;

/** The truth with the chance that is left over, and otherwise each answer with its own chance. */
export function mixedWith(answers: number[]): Matrix {
  const truthful = 1 - sum(answers);
  return matrixOf(answers.length, (truth, report) => answers[report] + (truth === report ? truthful : 0));
}

/** `names` are the categories, for messages. */
export function matrixMechanism(
  design: MatrixMechanism['design'],
  given: Matrix,
  names: readonly string[],
): MatrixMechanism {
  const size = names.length;
  if (given.length !== size || given.some(({ length }) => length !== size)) {
    throw new DesignError(
      'matrix-size',
      `With ${size} categories, the matrix needs ${size} rows of ${size} chances.`,
    );
  }
  const faulty = given.findIndex((row) => !(Math.abs(sum(row) - 1) <= TYPED_ROUNDING));
  if (faulty >= 0) {
    throw new DesignError(
      'matrix-row',
      `Row ${faulty + 1} of the matrix sums to ${Number(sum(given[faulty]).toFixed(4))}, and must sum to 1.`,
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

const singular = (): DesignError =>
  new DesignError(
    'singular',
    'This design’s matrix is singular: different populations would give the same reports, so the noise cannot be undone.',
  );
