import { sum } from '../../common/arithmetic';
import { likeliest } from '../../common/likeliest';
import type { Evaluator } from './evaluator';
import type { Search } from './search';
import type { Fits } from './test-set';

const TENTH = 0.1;

/**
 * Each held-out row's chance of a right answer, when surer predictions are swapped for a blind guess just often
 * enough to be no surer than the worst-served tenth's.
 */
export function levelDown({ study, validation, measured }: Search, fits: Fits): Float64Array {
  const [validator, tester, held] = [validation.evaluator, measured.evaluator, measured.chances(fits)];
  const blind = 1 / study.classes;
  const level = lowestMean(confidences(validator, validation.chances(fits)), validator);
  const [sure, credits] = [confidences(tester, held), tester.credits(held)];
  return tester.each((row) => {
    const kept = sure[row] > level + 1e-12 ? (level - blind) / (sure[row] - blind) : 1;
    return kept * credits[row] + (1 - kept) * blind;
  });
}

function confidences(evaluator: Evaluator, chances: Float64Array): Float64Array {
  return evaluator.each(
    (row) => chances[row * evaluator.classes + likeliest(chances, evaluator.classes, row)],
  );
}

function lowestMean(values: Float64Array, { counts }: Evaluator): number {
  const tenth = TENTH * sum(counts);
  let [total, left] = [0, tenth];
  for (const row of [...values.keys()].sort((a, b) => values[a] - values[b])) {
    const taken = Math.min(left, counts[row]);
    total += taken * values[row];
    left -= taken;
  }
  return total / tenth;
}
