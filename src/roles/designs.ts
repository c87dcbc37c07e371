import { type AnswerMechanism, DesignError, designMechanism } from '../collect/designs';
import { designOf } from '../collect/terms';
import { UserError } from '../common/errors';
import { flagHint, hint, type Message, quotedValue, quotedValues, say } from '../common/message';
import type { Declaration } from '../options/declaration';
import { epsilonOf } from '../stats/channels/response';

/** What a declaration comes to for these categories. `keyOf` makes two spellings of one category equal. */
export function mechanismOf(
  declaration: Declaration,
  names: string[],
  keyOf = (text: string): string => text.trim().toLowerCase(),
): AnswerMechanism {
  const design = designOf(declaration);
  const { epsilon, truthProbability } = declaration;
  if (!design)
    return { categories: names.length, epsilon: epsilon ?? epsilonOf(truthProbability!, names.length) };
  try {
    return designMechanism(design, declaration, names, keyOf);
  } catch (error) {
    throw error instanceof DesignError ? withRemedy(error, names) : error;
  }
}

function withRemedy({ fault, message, about }: DesignError, names: string[]): UserError {
  const badDesign = (remedy: Message): UserError => new UserError('bad-design', message, remedy);
  switch (fault) {
    case 'missing-term':
      return badDesign(say`Give it${flagHint(about)}.`);
    case 'extra-term':
      return badDesign(say`Leave it out${flagHint(about)}.`);
    case 'swapped-bits':
      return badDesign(say`Swap the two${hint('--own-bit and --other-bit')}.`);
    case 'warner-size':
      return badDesign('Check the categories.');
    case 'forced-sum':
      return badDesign('What is left of 1 is the chance of answering truthfully.');
    case 'unrelated-sum':
      return badDesign(say`Correct them${flagHint('unrelated')}.`);
    case 'stray-answer':
      return new UserError(
        'bad-design',
        say`The design names the answer ${quotedValue(about)}, which is not a category.`,
        say`Use ${quotedValues(names)}.`,
      );
    case 'matrix-size':
      return new UserError(
        'bad-matrix',
        message,
        'Give one row for each true category, and in it one entry for each report.',
      );
    case 'matrix-row':
      return new UserError(
        'bad-matrix',
        message,
        'A row holds the chance of each report for one true category. If the columns sum to 1, swap rows and columns.',
      );
    case 'singular':
      return new UserError(
        'singular-matrix',
        message,
        'Check its chances. The reports must depend on the true category.',
      );
  }
}
