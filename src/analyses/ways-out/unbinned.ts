import type { Examples, Labelled } from '../../cohort/cohort';
import { binNames } from '../../cohort/features/bins';
import type { Classes } from '../../cohort/features/features';
import { unlessRefused } from '../../common/errors';
import type { BudgetOptions } from '../../tradeoff/exact/budget';
import { type Cells, cellsOf, summarize } from '../../tradeoff/exact/cells';
import { compare, formatFraction, parseFraction, subtractFractions } from '../../tradeoff/exact/fraction';
import { leaveOneOut } from '../../tradeoff/exact/leave-one-out';
import type { FeatureSet, FractionText } from '../../tradeoff/exact/results';
import { verify } from '../../tradeoff/exact/search/verify';
import { featureNames } from '../examples';
import { smallCellShare } from '../feature-requests';
import type { Binned, ExactWays, SetFigures, VerdictWitness } from './result';

export function binnedColumns({ features }: Examples): Binned[] {
  return features.flatMap(({ name, bins }) => (bins ? [{ name, bins: binNames(bins) }] : []));
}

/** The verdict reads numbers as they are, so it can have a witness that bins hide. This is its most accurate. */
export function verdictWitness(cohort: Labelled<Classes>, budget: BudgetOptions): VerdictWitness | null {
  // Without bins every feature may be an identifier, and then there is no verdict.
  const examples = unlessRefused(() => cohort.withFeatures());
  if (!examples) return null;
  const { witnesses } = verify(examples, { pruning: 'full', maxFailures: 0, ...budget });
  const [best] = witnesses.toSorted((a, b) => byValue(b.gamma, a.gamma));
  if (!best) return null;
  const set = best.features.map((name) => examples.features.findIndex((feature) => feature.name === name));
  const everything = summarize(cellsOf(examples, [...examples.features.keys()]));
  const inSmallCells = smallCellShare(
    examples,
    { sets: [set], setOf: new Int32Array(examples.rows.length) },
    SMALL_CELL,
  );
  const price = formatFraction(subtractFractions(parseFraction(everything.mean), parseFraction(best.gamma)));
  return { ...figuresOf(examples, set, cellsOf(examples, set)), isUnbinned: true, price, inSmallCells };
}

const byValue = (a: FractionText, b: FractionText): number => compare(parseFraction(a), parseFraction(b));

/** A witness keeps every promise, so it answers each way whose own search found worse. */
export function withWitness(
  ways: ExactWays,
  { price, inSmallCells, ...witness }: VerdictWitness,
  rows: number,
  askingEveryone: (
    features: string[],
  ) => Omit<ExactWays['unequalPrivacy'], 'proven' | 'gamma' | 'alone' | 'inSmallCells'>,
): ExactWays {
  const { levelled, unequalPrivacy, beyondNeed, unequalAccuracy } = ways;
  const { features, mean: gamma, alone } = witness;
  const beats = (other?: FractionText | null): boolean => !other || byValue(gamma, other) > 0;
  const size = beyondNeed.sets[0]?.features.length ?? Infinity;
  const asSmall = size === features.length ? beyondNeed.sets : [];
  const neededByAll = unequalAccuracy.sets.filter(({ neededBy }) => neededBy === rows);
  return {
    levelled: beats(levelled.gamma) ? { ...witness, gamma, price, proven: levelled.proven } : levelled,
    unequalPrivacy: beats(unequalPrivacy.gamma)
      ? {
          ...askingEveryone(features),
          gamma,
          alone,
          inSmallCells,
          isUnbinned: true,
          proven: unequalPrivacy.proven,
        }
      : unequalPrivacy,
    beyondNeed:
      features.length <= size && asSmall.every((other) => beats(other.gamma))
        ? { ...beyondNeed, sets: [{ ...witness, gamma, overGiving: 0, isExact: true }, ...asSmall] }
        : beyondNeed,
    unequalAccuracy: beats(neededByAll[0]?.mean)
      ? { ...unequalAccuracy, sets: [{ ...witness, neededBy: rows }, ...neededByAll] }
      : unequalAccuracy,
  };
}

/** Among so many sets, a cell of fewer people than this often agrees by luck. */
export const SMALL_CELL = 10;

export function figuresOf(examples: Examples, set: FeatureSet, cells: Cells): SetFigures {
  return {
    features: featureNames(examples, set),
    ...summarize(cells),
    leaveOneOut: leaveOneOut(examples, cells),
  };
}
