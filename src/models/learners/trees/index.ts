import { type Part, peopleIn } from '../../../cohort/people/parts';
import { seededRandom } from '../../../common/random';
import { foldsOf } from '../folds';
import type { FitOptions, LearnerInput } from '../learner';
import { binColumn, type BinnedColumn } from './binning';
import { baseScores, Booster, boostFolds, type Fitted, type Pace, Scored, shapeFor } from './booster';
import type { TreeShape } from './grower';
import type { TreeNode } from './router';
import { Shards, shardsFor } from './shards';
import type { Test, Tree, TreeModel } from './sums';

const USUAL_PACE: Pace = { rate: 0.2, rounds: 200, patience: 6 };
const SHARE_CHECKED = 0.1;

/**
 * Gradient-boosted trees on histograms. They stop when people who are kept out of the fit gain no more. The model is
 * plain JSON, and knows its columns by their values, so it can score another table.
 */
export function boostedTrees(
  { features, ...rest }: LearnerInput,
  part: Part,
  { seed, tick, ...tuning }: FitOptions & Partial<Pace & TreeShape & { leastNamed: number }>,
): TreeModel {
  const columns = features.map((feature) => (tick(), binColumn(feature, part, tuning.leastNamed)));
  const examples = { ...rest, columns, base: baseScores(rest, part) };
  const [pace, shape] = [
    { ...USUAL_PACE, ...tuning },
    { ...shapeFor(peopleIn(part)), ...tuning },
  ];
  const sharded: Shards[] = [];
  const toFit = (some: Part): Fitted => {
    if (shardsFor(some) === 1) return new Scored(examples, some);
    sharded.push(new Shards(examples, some, shape.leaves, tick));
    return sharded.at(-1)!;
  };
  try {
    const folds = foldsOf(part, SHARE_CHECKED, seededRandom(seed)).map(({ fitted, checked }) => ({
      fitted: toFit(fitted),
      checked: new Scored(examples, checked),
    }));
    const stopped = boostFolds(folds, rest.classes, shape, pace, tick);
    let [trees] = stopped.trees;
    // A small table can spare nobody, so its folds only say when to stop.
    if (folds.length > 1) {
      const booster = new Booster(toFit(part), rest.classes, shape);
      for (let round = 0; round < stopped.rounds; round++) booster.round(pace.rate, tick);
      trees = booster.trees;
    }
    return { base: examples.base, trees: trees.map((tree) => treeOf(tree, columns)) };
  } finally {
    for (const shards of sharded) shards.end();
  }
}

/** The same tree, in the table's own values. */
export function treeOf({ value, fork }: TreeNode, columns: BinnedColumn[]): Tree {
  if (!fork) return value;
  const { column, cut, blanksLeft } = fork.split;
  const binned = columns[column];
  const test: Test =
    binned.kind === 'number'
      ? { below: binned.edges[(cut as number) - 1], blanks: blanksLeft ? 'left' : 'right' }
      : { among: (cut as number[]).map((bin) => binned.levels[bin - 1]) };
  return { column, ...test, left: treeOf(fork.left, columns), right: treeOf(fork.right, columns) };
}
