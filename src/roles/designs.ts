import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import { flagHint, hint, type Message, quotedValue, quotedValues, say } from '../common/message';
import { type Declaration, type DesignName, designOf } from '../options/declaration';
import { matrixMechanism, mixedWith, TYPED_ROUNDING, unaryEncoding } from '../stats/channels/designs';
import { DESIGN_NAMES, type Mechanism } from '../stats/channels/mechanism';
import { epsilonOf } from '../stats/channels/response';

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
} satisfies Partial<Record<keyof Declaration, string>>;

/** What a declaration comes to for these categories. `keyOf` makes two spellings of one category equal. */
export function mechanismOf(
  declaration: Declaration,
  names: string[],
  keyOf = (text: string): string => text.trim().toLowerCase(),
): Mechanism {
  const design = designOf(declaration);
  const { epsilon, truthProbability, matrix, direct, forced, unrelated, ownBit, otherBit } = declaration;
  if (!design)
    return { categories: names.length, epsilon: epsilon ?? epsilonOf(truthProbability!, names.length) };
  checkTerms(design, declaration);
  if (design === 'unary') {
    if (ownBit! >= otherBit!) return unaryEncoding(names.length, ownBit!, otherBit!);
    throw badDesign(
      `A person’s own bit must be likelier to be set than another, but their chances are given as ${ownBit} and ${otherBit}.`,
      say`Swap the two${hint('--own-bit and --other-bit')}.`,
    );
  }
  if (design === 'matrix') return matrixMechanism(design, matrixRows(matrix!, names.length), names);
  if (design === 'warner') {
    if (names.length !== 2)
      throw badDesign(
        `Warner’s design has two answers, and here there are ${names.length}.`,
        'Check the categories.',
      );
    const row = [direct!, 1 - direct!];
    return matrixMechanism(design, [row, row.toReversed()], names);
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

function checkTerms(design: DesignName, declaration: Declaration): void {
  const [name, needs] = [DESIGN_NAMES[design], NEEDS[design]];
  for (const key of Object.keys(MEANINGS) as (keyof typeof MEANINGS)[]) {
    const isNeeded = needs.includes(key);
    if (isNeeded === (declaration[key] !== undefined)) continue;
    const how = flagHint(key);
    throw isNeeded
      ? badDesign(`For ${name}, ${MEANINGS[key]} must be declared.`, say`Give it${how}.`)
      : badDesign(
          `For ${name}, ${MEANINGS[key]} has no place: its own chances settle the noise.`,
          say`Leave it out${how}.`,
        );
  }
}

function byCategory(
  given: Record<string, number>,
  names: string[],
  keyOf: (text: string) => string,
): (number | undefined)[] {
  const chances = new Map(Object.entries(given).map(([answer, chance]) => [keyOf(answer), chance]));
  const stray = Object.keys(given).find((answer) => !names.some((name) => keyOf(name) === keyOf(answer)));
  if (stray === undefined) return names.map((name) => chances.get(keyOf(name)));
  throw badDesign(
    say`The design names the answer ${quotedValue(stray)}, which is not a category.`,
    say`Use ${quotedValues(names)}.`,
  );
}

function forcedChances(given: (number | undefined)[]): number[] {
  const chances = given.map((chance) => chance ?? 0);
  if (sum(chances) > 0 && sum(chances) < 1) return chances;
  throw badDesign(
    'The chances of being told what to answer must add up to more than 0 and less than 1.',
    'What is left of 1 is the chance of answering truthfully.',
  );
}

/** One share may be left out, and is then the rest. */
function unrelatedShares(given: (number | undefined)[]): number[] {
  const rest = 1 - sum(given.map((share) => share ?? 0));
  const absent = given.filter((share) => share === undefined).length;
  if (Math.abs(rest) <= TYPED_ROUNDING) return given.map((share) => (share ?? 0) / (1 - rest));
  if (absent === 1 && rest > 0) return given.map((share) => share ?? rest);
  throw badDesign(
    'The shares of the answers to the unrelated question must add up to 1.',
    say`Correct them${flagHint('unrelated')}.`,
  );
}

const badDesign = (message: Message, remedy: Message): UserError =>
  new UserError('bad-design', message, remedy);
