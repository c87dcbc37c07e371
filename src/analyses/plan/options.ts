import { type Message, optionName, say } from '../../common/message';
import { CHANNEL } from '../../options/declaration';
import { TABLE_FLAGS, unflagged } from '../../options/flags';
import { type Ignored, ignoredIf, type Mode } from '../../options/ignored';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import type { Chosen } from '../analysis';
import { COMPARISON } from '../audit/options';

export const PLANNING = {
  atEpsilon: option(
    is.kind('epsilon', is.NUMBER.schema),
    '<e>',
    'the ε to plan for (default: that of --epsilon or of the file)',
  ),
  rows: option(is.NUMBER, '<n>', 'the people who will be at hand (default: those in the file)'),
  power: option(is.NUMBER, '<p>', 'how often a model with no gap should pass, and a gap should show', {
    default: 0.8,
  }),
  // Rates of a half are the costliest to measure.
  baseRates: option(is.NUMBERS, '<a,b>', 'with no file: the share with label 1, overall or by group', {
    default: [0.5],
  }),
  rates: option(is.NUMBERS, '<fpr,tpr>', 'with no file: the false and true positive rates', {
    default: [0.5, 0.5],
  }),
  collect: option(
    is.TEXT,
    '<name: a, b>',
    'with no file: what a form will ask privately, each at that ε, as in "sex: female, male; age: young 30%, old 70%"',
  ),
  out: option(is.NEW_FILE, '<file>', 'with --collect: write an example page that asks it', {
    needs: 'collect',
  }),
  ...COMPARISON,
  ...unflagged('floor'),
};

export type PlanOptions = Chosen<typeof PLANNING>;

/** Of an audit's options, those that name no column. */
const OF_ANY_AUDIT = [...Object.keys(CHANNEL), 'criterion', 'confidence', 'tolerance', 'compare', 'shares'];

export function ignoredByPlan({ chosen, storage }: Mode<typeof PLANNING>): Ignored[] {
  if (storage)
    return ignoredIf(
      true,
      ['baseRates', 'rates', 'shares', 'collect'],
      'with a file, whose own figures are used',
    );
  const ofTable = Object.keys({ ...COMPARISON, ...TABLE_FLAGS }).filter((key) => !OF_ANY_AUDIT.includes(key));
  const noise = Object.keys(CHANNEL).filter((key) => key !== 'categories');
  const ofOneColumn = [...Object.keys(CHANNEL), 'shares', 'compare'].filter((key) => key !== 'epsilon');
  const beside = (key: string): Message => say`with no file, beside ${optionName(key)}`;
  return [
    ...ignoredIf(true, ofTable, 'with no file'),
    ...ignoredIf(chosen.collect !== undefined, ofOneColumn, beside('collect')),
    ...ignoredIf(chosen.atEpsilon !== undefined, noise, beside('atEpsilon')),
    ...ignoredIf(chosen.epsilon, ['truthProbability'], beside('epsilon')),
    ...ignoredIf(chosen.shares, ['categories'], beside('shares')),
  ];
}
