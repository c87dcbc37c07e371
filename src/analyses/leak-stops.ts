import { asking } from '../common/errors';
import { leakQuestion, leakQuestions, leaksToAskOf, type Suspects } from './leaks';

/** Before training: a model that reads a leak scores well, and is of no use. */
export function stopAtLeaks(examples: Suspects): void {
  const [question] = leakQuestions(examples);
  if (question) throw asking(question);
}

/** Before advice, which may well be that one good column is enough. Only the marks of a leak stop it. */
export function stopAtEvidentLeaks(examples: Suspects): void {
  const leak = leaksToAskOf(examples).find(
    ({ isByBlanks, accuracy, isOutcomeLike, isAmount, mayBeRule }) =>
      isByBlanks || isOutcomeLike || isAmount || (accuracy === 1 && !mayBeRule),
  );
  if (leak) throw asking(leakQuestion(leak, examples));
}
