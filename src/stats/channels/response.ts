import type { RandomizedResponse } from '../../collect/designs';
import { chanceOfKeeping } from '../../collect/draw';
import { UserError } from '../../common/errors';

export function checkEpsilon(epsilon: number): void {
  if (epsilon > 0) return;
  throw new UserError(
    'invalid-epsilon',
    'The privacy level ε must be a number greater than 0.',
    'Give the ε with which the column was privatized.',
  );
}

export function truthProbability(response: RandomizedResponse): number {
  checkEpsilon(response.epsilon);
  return chanceOfKeeping(response);
}

/** The chance of reporting one particular other category. */
export function lieProbability(response: RandomizedResponse): number {
  return Math.exp(-response.epsilon) * truthProbability(response);
}

export function epsilonOf(truthProbability: number, categories: number): number {
  const excess = truthProbability * categories - 1;
  if (excess > 0 && truthProbability <= 1) return Math.log1p(excess / (1 - truthProbability));
  throw new UserError(
    'invalid-truth-probability',
    `With ${categories} categories, the chance of a true report must be above 1/${categories} and at most 1.`,
    'Give the chance that a report equals the true value, counting random answers that happen to be true.',
  );
}
