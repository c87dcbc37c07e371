import type { Sample } from '../../../table/values/variable';
import { Budget, type BudgetOptions } from '../budget';
import { accuracy, Refiner } from '../cells';
import { compare, formatFraction, type Fraction, fraction, subtractFractions } from '../fraction';
import { sharedMerge } from '../merge';
import type { FeatureSet, Levelled } from '../results';
import { ceilingOnLowest, lowestPhi, walkSets } from './walk';

/** Gives up optimality: a smallest set with the highest lowest Φ. */
export function levelled(sample: Sample, options: BudgetOptions): Levelled {
  const budget = new Budget('Giving up optimality', options);
  // Even the empty set's price needs the accuracy from all features, so this pass cannot be abandoned.
  const merged = sharedMerge(sample, () => {});
  const refiner = new Refiner(merged.sample);
  const { correct, people } = accuracy(refiner.tally(merged.finest));

  let best = { set: [] as FeatureSet, gamma: lowestPhi(refiner.cellsOf([])) };
  const beatsBest = (gamma: Fraction, size: number): boolean =>
    (compare(gamma, best.gamma) || best.set.length - size) > 0;

  const proven = budget.spendOn(() =>
    walkSets(merged.sample, budget.checkpoint, {
      offer(set, cells) {
        const gamma = lowestPhi(cells);
        if (beatsBest(gamma, set.length)) best = { set, gamma };
      },
      wants: ({ smallest, base, finest }) =>
        beatsBest(fraction(1), smallest) && beatsBest(ceilingOnLowest(base, finest()), smallest),
    }),
  );
  const price = formatFraction(subtractFractions(fraction(correct, people), best.gamma));
  return { set: best.set, gamma: formatFraction(best.gamma), price, proven };
}
