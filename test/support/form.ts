import { nextStep } from '../../src/collect/next-step';

/** One person's way through a questionnaire, which sees no answer before it asks. */
export function filledIn(questionnaire, person) {
  const answers = Object.create(null);
  for (const asked = []; ;) {
    const step = nextStep(questionnaire, answers);
    if ('decision' in step) return { step, asked };
    if (asked.includes(step.ask)) throw new Error(`There is no answer for ${step.ask}.`);
    asked.push(step.ask);
    answers[step.ask] = person[step.ask];
  }
}
