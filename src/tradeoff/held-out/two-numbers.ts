// Trees cut a column of 0 and 1 as they do any numbers. A form should offer the two, and not a box for any number.
import { SKIPPED } from '../../collect/answers';
import type { Condition, Question, Questionnaire, Tree } from '../../collect/questionnaire';
import { isPlaceholder } from '../../collect/spellings';

export interface TwoNumbers {
  /** In ascending order. */
  numbers: number[];
  /** The texts that the table has for no number, such as NA. */
  placeholders: string[];
}

/** The same questionnaire, with a choice for each question that has an entry in `pairs`. It decides alike for the table's answers. */
export function askedAsChoices(
  questionnaire: Questionnaire,
  pairs: (TwoNumbers | undefined)[],
): Questionnaire {
  const choicesWhere = (question: number, holds: (number: number) => boolean): number[] =>
    pairs[question]!.numbers.flatMap((number, choice) => (holds(number) ? choice : []));

  const conditionOf = (condition: Condition): Condition => {
    if (!pairs[condition.question] || !('orSkipped' in condition)) return condition;
    const { question, from = -Infinity, below = Infinity, orSkipped } = condition;
    const holds = (number: number): boolean => number >= from && number < below;
    return orSkipped
      ? { question, except: choicesWhere(question, (number) => !holds(number)) }
      : { question, among: choicesWhere(question, holds) };
  };

  const treeOf = (tree: Tree): Tree => {
    if (typeof tree === 'number') return tree;
    const [question, below, ifSo, ifNot, ...share] = tree;
    // A share of 1 sends a skip to the first side.
    const cut = pairs[question]
      ? [
          ...(share[0] === 1 ? [SKIPPED] : []),
          ...choicesWhere(question, (number) => number < (below as number)),
        ]
      : below;
    return [question, cut, treeOf(ifSo), treeOf(ifNot), ...share];
  };

  const { questions, rules, models } = questionnaire;
  return {
    ...questionnaire,
    questions: questions.map((question, at) => (pairs[at] ? asChoice(question, pairs[at]) : question)),
    rules: rules.map((rule) => ({ ...rule, when: rule.when.map(conditionOf) })),
    models: models.map((model) => ({ ...model, trees: model.trees.map(treeOf) })),
  };
}

function asChoice({ column, decimal, recode = [], needsAnswer }: Question, pair: TwoNumbers): Question {
  const all = [...pair.placeholders.map((text) => [text, '']), ...recode];
  // A value that is recoded as a placeholder is a skip too.
  const recoded = all.map(([given, meant]): [string, string] => [given, isPlaceholder(meant) ? '' : meant]);
  return {
    column,
    kind: 'choice',
    choices: pair.numbers.map(String),
    isNumeric: true,
    ...(decimal && { decimal }),
    ...(recoded.length > 0 && { recode: recoded }),
    ...(needsAnswer && { needsAnswer }),
  };
}
