import { designOf, DESIGNS } from '../collect/terms';
import * as is from './kinds';
import { type Given, option, section } from './option';

export { type DesignName, designOf } from '../collect/terms';

/** A survey's design, in place of plain randomized response. */
export const DESIGN_FLAGS = section('noise', {
  design: option(is.oneOf(DESIGNS), '<name>', 'in place of ε: the survey’s design, with its chances'),
  direct: option(
    is.PROBABILITY,
    '<p>',
    'warner, unrelated-question: the chance of being asked the real question',
  ),
  forced: option(
    is.keyedBy('answer', is.SHARE),
    '<answer=p>',
    'forced-response: the chance of being told to give each answer',
  ),
  unrelated: option(
    is.keyedBy('answer', is.SHARE),
    '<answer=share>',
    'unrelated-question: how people answer the other question',
  ),
  matrix: option(is.MATRIX, '<p,q>', 'any design: for each true category in turn, the chance of each report'),
  ownBit: option(is.SHARE, '<p>', 'unary: the chance that the bit of a person’s own category is set'),
  otherBit: option(is.SHARE, '<q>', 'unary: the chance that any other bit is set'),
});

/** How the group column was privatized. As flags, they are about whichever column that is. */
export const CHANNEL = section('noise', {
  epsilon: option(is.EPSILON, '<e>', 'the ε at which the group column was privatized; inf for true values'),
  truthProbability: option(is.PROBABILITY, '<p>', 'in place of ε: the probability that a report is true'),
  categories: option(is.VALUES, '<a,b>', 'every value that a person could have reported'),
  ...DESIGN_FLAGS,
});

export const DECLARATION = {
  ...CHANNEL,
  epsilon: option(is.POSITIVE, null, 'the ε of the randomized response; smaller is more private'),
  plain: option(is.SWITCH, null, 'the column holds true values, whatever its name suggests'),
};

export type Declaration = Given<typeof DECLARATION>;

export function isNoisy(declaration: Declaration): boolean {
  const { epsilon, truthProbability, plain } = declaration;
  return !plain && (epsilon ?? truthProbability ?? designOf(declaration)) !== undefined;
}

/** What flags declare of the group column, whichever that is. */
export function declaredBy(settings: Given<typeof CHANNEL>): Declaration | undefined {
  const given = Object.entries(settings).filter(([key, value]) => key in CHANNEL && value !== undefined);
  if (given.length === 0) return undefined;
  return settings.epsilon === Infinity
    ? { plain: true, categories: settings.categories }
    : Object.fromEntries(given);
}
