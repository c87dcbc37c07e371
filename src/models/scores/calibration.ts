import { sum } from '../../common/arithmetic';
import type { Tree, TreeModel } from '../learners/trees/sums';
import type { TrainingSet } from '../training-set';
import { labelsByBand, type ScoreThresholds } from './thresholds';

interface Run {
  people: number;
  ones: number;
  threshold: number | null;
}

/** Half a person more on each side keeps it finite. */
const logOdds = ({ people, ones }: Omit<Run, 'threshold'>): number =>
  Math.log((ones + 0.5) / (people - ones + 0.5));

/** The chance of label 1 at each score, never rising from one band to the next (isotonic regression), as a tree on column 0. */
export function calibrated(
  banded: ScoreThresholds,
  below: boolean,
  { label, surveyWeights }: TrainingSet,
): TreeModel {
  const runs: Run[] = [];
  labelsByBand(banded, label.bits, surveyWeights).forEach((band, at) => {
    const run = { ...band, threshold: banded.thresholds[at] };
    while (runs.length > 0 && logOdds(runs.at(-1)!) <= logOdds(run)) {
      const { people, ones } = runs.pop()!;
      run.people += people;
      run.ones += ones;
    }
    runs.push(run);
  });
  const treeOf = (some: Run[]): Tree => {
    if (some.length === 1) return logOdds(some[0]);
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
    right: treeOf(runs),
  };
  return { base: [0], trees: [tree] };
}
