import type { RuleCondition } from '../../tradeoff/held-out/rules';
import type { AsNeeded } from './policies';

export interface Instruction {
  step: number;
  action: string;
  when: string;
  predict: string;
  chance?: number;
}

/** Read from the top: ask what it says, and stop at the first line that fits. */
export function instructionsOf({ steps, withBlanks }: AsNeeded): Instruction[] {
  return steps.flatMap(({ ask, rules }, at): Instruction[] => [
    ...ask.map((name) => ({ step: at + 1, action: `Ask for ${name}`, when: '', predict: '' })),
    ...rules.map(({ when, predict, chance }) => ({
      step: at + 1,
      action: 'Stop',
      when: when.map((condition) => conditionText(condition, withBlanks)).join(' and ') || 'anyone else',
      predict,
      chance,
    })),
  ]);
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
  return `${column} ${values.length === 1 ? one : many} ${values.map(valueText).join(', ')}`;
}

/** In quotes, since a value may hold a comma or the word "and". */
const valueText = (value: string): string => (value === '' ? '(blank)' : JSON.stringify(value));
