import type { Sample } from '../../../table/values/variable';
import { Budget, type BudgetOptions } from '../budget';
import { accuracy, type Cells } from '../cells';
import { compareFractions } from '../count-fractions';
import { sharedMerge } from '../merge';
import { firstRows } from '../partition';
import type { FeatureSet, UnequalAccuracy } from '../results';
import { compareSets } from '../sets';
import { NeedCounter } from './need-counter';
import { MOST_SETS_LISTED, walkSets } from './walk';

/**
 * Gives up fair accuracy: the non-empty sets that tie for being needed by the most people, which may be
 * everyone. The most accurate come first. A set that nobody needs is never listed.
 */
export function unequalAccuracy(sample: Sample, options: BudgetOptions): UnequalAccuracy {
  const budget = new Budget('Giving up fair accuracy', options);
  let best: { set: FeatureSet; neededBy: number; correct: number }[] = [];

  const proven = budget.spendOn(() => {
    const merged = sharedMerge(sample, budget.checkpoint);
    const needCounter = new NeedCounter(merged.sample, budget.checkpoint);
    let most = 1;
    walkSets(merged.sample, budget.checkpoint, {
      offer(set, cells, known) {
        if (best.some((other) => compareSets(other.set, set) === 0)) return;
        const needing = needCounter.count(set, cells, most, known);
        if (needing < most) return;
        const found = { set, neededBy: needing * merged.divisor, correct: accuracy(cells).correct };
        best = [...(needing === most ? best : []), found]
          .sort((a, b) => b.correct - a.correct || compareSets(a.set, b.set))
          .slice(0, MOST_SETS_LISTED);
        most = needing;
      },
      wants: ({ base, finest }) => peopleWhoMayGain(base, finest()) >= most,
    });
  });
  return { sets: best.map(({ set, neededBy }) => ({ set, neededBy })), proven };
}

/** To need a larger set one must do better than under the base, and no union of finest cells beats its best part. */
function peopleWhoMayGain(base: Cells, finest: Cells): number {
  const rows = firstRows(finest);
  const mayGain = new Uint8Array(base.count);
  let people = 0;
  for (let part = 0; part < finest.count; part++) {
    const cell = base.cellOf[rows[part]];
    if (mayGain[cell]) continue;
    if (compareFractions(finest.top[part], finest.size[part], base.top[cell], base.size[cell]) <= 0) continue;
    mayGain[cell] = 1;
    people += base.size[cell];
  }
  return people;
}
