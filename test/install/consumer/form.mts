import { nextStep, type Questionnaire, randomize } from 'fair-audit/collect';

const categories = ['female', 'male'] as const;

export const reportOf = (answer: string): string =>
  randomize(answer, { epsilon: 1, categories }, { storage: localStorage, key: 'ann' });

export function skipAll(questionnaire: Questionnaire, answers: Record<string, string> = {}): string {
  const step = nextStep(questionnaire, answers);
  return 'decision' in step ? step.decision : skipAll(questionnaire, { ...answers, [step.ask]: '' });
}

export function mistakes(questionnaire: Questionnaire) {
  // @ts-expect-error: ε is a number.
  randomize('male', { epsilon: '1', categories });
  // @ts-expect-error: the memory needs a key.
  randomize('male', { epsilon: 1, categories }, { storage: localStorage });
  // @ts-expect-error: the step may be a question.
  return nextStep(questionnaire, {}).decision;
}
