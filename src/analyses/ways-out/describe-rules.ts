import { listed } from '../../common/words';
import type { RuleCondition } from '../../tradeoff/held-out/rules';
import { valueText } from '../figures';
import type { AsNeeded } from './policies';

export interface Instruction {
  step: number;
  action: string;
  when: string;
  predict: string;
  chance?: number;
}

/** Read from the top: ask what it says, and stop at the first line that fits. */
export function instructionsOf({ steps, isByHand, features, withBlanks }: AsNeeded): Instruction[] {
  const lines = steps.flatMap(({ ask, rules }, at): Instruction[] => [
    ...ask.map((name) => ({ step: at + 1, action: `Ask for ${name}`, when: '', predict: '' })),
    ...rules.map(({ when, predict, chance }) => ({
      step: at + 1,
      action: 'Stop',
      when: when.map((condition) => conditionText(condition, withBlanks)).join(' and ') || 'anyone else',
      predict,
      chance,
    })),
  ]);
  const predict = `by a model fitted to ${listed(features, Infinity) || 'no columns'}`;
  return isByHand
    ? lines
    : [...lines, { step: Math.max(1, steps.length), action: 'Stop', when: 'anyone else', predict }];
}

function conditionText(condition: RuleCondition, withBlanks: string[]): string {
  const { column } = condition;
  if ('orBlank' in condition) {
    const { from, below, orBlank } = condition;
    const range =
      from === undefined
        ? `${column} < ${below}`
        : below === undefined
          ? `${column} ≥ ${from}`
          : `${from} ≤ ${column} < ${below}`;
    return orBlank && withBlanks.includes(column) ? `(${range}, or no number)` : range;
  }
  const [values, one, many] =
    'among' in condition ? [condition.among, 'is', 'is one of'] : [condition.except, 'is not', 'is none of'];
  return `${column} ${values.length === 1 ? one : many} {${values.map(valueText).join('; ')}}`;
}
