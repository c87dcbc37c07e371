import type { Sample } from '../../../table/values/variable';
import { Budget, type BudgetOptions } from '../budget';
import { accuracy, type Cells, extremes, phiText } from '../cells';
import { commonDivisor } from '../count-fractions';
import { compare } from '../fraction';
import { sharedMerge } from '../merge';
import type { BeyondNeed } from '../results';
import { compareSets } from '../sets';
import { NeedCounter } from './need-counter';
import { ceilingOnLowest, highestPhi, MOST_SETS_LISTED, walkSets } from './walk';

/** Gives up need-to-know: the smallest non-empty sets with one Φ for all, in file order. */
export function beyondNeed(sample: Sample, options: BudgetOptions): BeyondNeed {
  const budget = new Budget('Giving up need-to-know', options);
  let sets: BeyondNeed['sets'] = [];
  const isSmallEnough = (size: number): boolean => sets.length === 0 || size <= sets[0].set.length;

  const proven = budget.spendOn(() => {
    const merged = sharedMerge(sample, budget.checkpoint);
    const needCounter = new NeedCounter(merged.sample, budget.checkpoint);
    walkSets(merged.sample, budget.checkpoint, {
      offer(set, cells) {
        if (!isSmallEnough(set.length) || sets.some((other) => compareSets(other.set, set) === 0)) return;
        const { lowest, highest } = extremes(cells);
        if (lowest !== highest) return;
        // Listed before it is counted, so that it survives if the time runs out during the count.
        const found = { set, gamma: phiText(cells, lowest), overGiving: 0, isExact: false };
        sets = [...sets.filter((other) => other.set.length === set.length), found]
          .sort((a, b) => compareSets(a.set, b.set))
          .slice(0, MOST_SETS_LISTED);
        if (!sets.includes(found)) return;
        found.overGiving = (accuracy(cells).people - needCounter.count(set, cells)) * merged.divisor;
        found.isExact = true;
      },
      wants: ({ smallest, base, finest }) => isSmallEnough(smallest) && mayHoldLevelSet(base, finest()),
    });
  });
  return { sets, proven };
}

/** A common γ lies between the base's highest Φ and the ceiling, and is a whole number of people in each base cell. */
function mayHoldLevelSet(base: Cells, finest: Cells): boolean {
  const ceiling = ceilingOnLowest(base, finest);
  const denominator = BigInt(commonDivisor(base.size));
  const numerator = (ceiling.numerator * denominator) / ceiling.denominator;
  return compare({ numerator, denominator }, highestPhi(base)) >= 0;
}
