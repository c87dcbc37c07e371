import { SKIPPED } from '../../collect/answers';
import { decisionOf } from '../../collect/next-step';
import type { Condition, Question, Questionnaire } from '../../collect/questionnaire';

/** A number from `from` and under `below`, where they are given; or a category in a list, or outside one. */
export type RuleCondition = { column: string } & (
  { from?: number; below?: number; orBlank: boolean } | { among: string[] } | { except: string[] }
);

export interface Rule {
  /** All must hold. */
  when: RuleCondition[];
  predict: string;
  /** The chance that the prediction is right, by the trees. */
  chance: number;
}

/** Ask for the columns, and stop at the first rule that fits. */
export interface RuleStep {
  ask: string[];
  rules: Rule[];
}

/** A questionnaire's rules by name, each after the last question that it or an earlier one reads. */
export function stepsOf({ questions, kept, rules, classes }: Questionnaire): RuleStep[] {
  const steps: RuleStep[] = [];
  let asked = 0;
  const askUpTo = (count: number): void => {
    if (count <= asked) return;
    steps.push({ ask: questions.slice(asked, count).map(({ column }) => column), rules: [] });
    asked = count;
  };
  askUpTo(kept);
  for (const { when, chances } of rules) {
    askUpTo(Math.max(...when.map(({ question }) => question + 1)));
    if (steps.length === 0) steps.push({ ask: [], rules: [] });
    const decided = decisionOf(chances);
    steps.at(-1)!.rules.push({
      when: when.map((condition) => named(condition, questions[condition.question])),
      predict: classes[decided],
      chance: chances[decided],
    });
  }
  askUpTo(questions.length);
  return steps;
}

function named(condition: Condition, question: Question): RuleCondition {
  const { column } = question;
  const valuesOf = (list: number[]): string[] =>
    list.map((choice) => (choice === SKIPPED || question.kind === 'number' ? '' : question.choices[choice]));
  if ('among' in condition) return { column, among: valuesOf(condition.among) };
  if ('except' in condition) return { column, except: valuesOf(condition.except) };
  const { from, below, orSkipped } = condition;
  return {
    column,
    orBlank: orSkipped,
    ...(from !== undefined && { from }),
    ...(below !== undefined && { below }),
  };
}
