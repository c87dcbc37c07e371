import { sum } from '../../common/arithmetic';
import type { Tree, TreeModel } from '../learners/trees/sums';
import type { TrainingSet } from '../training-set';
import { labelsByBand, type ScoreThresholds } from './thresholds';

interface Run {
  people: number;
  ones: number;
  threshold: number | null;
  /** The first and the last band in it. */
  from: number;
  to: number;
}

interface Step {
  threshold: number | null;
  value: number;
}

/** Keeps the score's order beyond the middles of the outer runs. */
const LEAST_FALL = 1e-6;

/** Half a person more on each side keeps it finite. */
const logOdds = ({ people, ones }: Pick<Run, 'people' | 'ones'>): number =>
  Math.log((ones + 0.5) / (people - ones + 0.5));

/**
 * The chance of label 1 at each score, never rising from one band to the next (isotonic regression), as a tree on column 0.
 * With `isStrict` it always falls, so that a rule can cut between any two bands.
 */
export function calibrated(
  banded: ScoreThresholds,
  below: boolean,
  { label, surveyWeights }: TrainingSet,
  isStrict: boolean,
): TreeModel {
  const runs: Run[] = [];
  labelsByBand(banded, label.bits, surveyWeights).forEach((band, at) => {
    const run = { ...band, threshold: banded.thresholds[at], from: at, to: at };
    while (runs.length > 0 && logOdds(runs.at(-1)!) <= logOdds(run)) {
      const { people, ones, from } = runs.pop()!;
      run.from = from;
      run.people += people;
      run.ones += ones;
    }
    runs.push(run);
  });
  const steps = isStrict
    ? banded.thresholds.map((threshold, at) => ({ threshold, value: between(runs, at) - LEAST_FALL * at }))
    : runs.map((run) => ({ threshold: run.threshold, value: logOdds(run) }));
  const treeOf = (some: Step[]): Tree => {
    if (some.length === 1) return some[0].value;
    const middle = some.length >> 1;
    const [passes, fails] = [treeOf(some.slice(0, middle)), treeOf(some.slice(middle))];
    const [left, right] = below ? [passes, fails] : [fails, passes];
    return { column: 0, below: some[middle - 1].threshold!, blanks: 'left', left, right };
  };
  const everyone = { people: sum(runs.map(({ people }) => people)), ones: sum(runs.map(({ ones }) => ones)) };
  // Only a blank is below every number, and it says nothing about its person.
  const tree: Tree = {
    column: 0,
    below: -Number.MAX_VALUE,
    blanks: 'left',
    left: logOdds(everyone),
    right: treeOf(steps),
  };
  return { base: [0], trees: [tree] };
}

/** On the straight lines that join the middles of the runs. */
function between(runs: Run[], band: number): number {
  const middle = ({ from, to }: Run): number => (from + to) / 2;
  const before = runs.findLast((run) => middle(run) <= band) ?? runs[0];
  const after = runs.find((run) => middle(run) > band) ?? before;
  const way = after === before ? 0 : (band - middle(before)) / (middle(after) - middle(before));
  return logOdds(before) + way * (logOdds(after) - logOdds(before));
}
