import * as is from './kinds';
import { DESIGNS } from '../stats/channels/mechanism';
import { type Given, option } from './option';

/** A survey's design, in place of plain randomized response. */
export const DESIGN_FLAGS = {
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
};

/** How the group column was privatized. As flags, they are about whichever column that is. */
export const CHANNEL = {
  epsilon: option(is.EPSILON, '<e>', 'the ε at which the group column was privatized; inf for true values'),
  truthProbability: option(is.PROBABILITY, '<p>', 'in place of ε: the probability that a report is true'),
  categories: option(is.VALUES, '<a,b>', 'every value that a person could have reported'),
  ...DESIGN_FLAGS,
};

export const DECLARATION = {
  ...CHANNEL,
  epsilon: option(is.POSITIVE, null, 'the ε of the randomized response; smaller is more private'),
  plain: option(is.SWITCH, null, 'the column holds true values, whatever its name suggests'),
};

export type Declaration = Given<typeof DECLARATION>;
