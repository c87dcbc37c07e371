import { type Feature, wantsBins, withBins } from '../../cohort/features/bins';
import { sum } from '../../common/arithmetic';
import { weightsOf } from '../../models/learners/learner';
import { binColumn, binRows } from '../../models/learners/trees/binning';
import { growTree, type TreeNode } from '../../models/learners/trees/grower';
import type { SetFit, Study } from './study';

const RANGES = [2, 5];
/** Each try is a whole fit. */
const MOST_COLUMNS = 8;
/** A range must hold this share of the people, or it would hide nobody. */
const LEAST_SHARE = 0.02;

/** A fit, and its features as they are recorded. */
export interface Coarsened {
  fit: SetFit;
  features: Feature[];
}

/**
 * Cuts each column of many numbers into the fewest ranges that keep the set within the allowed loss of everything,
 * raw. It starts from the column that adds least, and yields after each gain, so that it can be abandoned.
 */
export function* coarsenings(
  study: Study,
  start: Coarsened,
  everything: SetFit,
  keep: number[],
): Generator<Coarsened> {
  const { set } = start.fit;
  const { maxLoss } = study.options;
  if (study.lossAgainst(everything, start.fit.score).high > maxLoss) return;
  const wanted = [...set.keys()].filter((at) => !keep.includes(set[at]) && wantsBins(start.features[at]));
  let current = start;
  for (const at of wanted.reverse().slice(0, MOST_COLUMNS)) {
    for (const ranges of RANGES) {
      const edges = edgesFor(study, set[at], ranges);
      if (edges.length === 0) break;
      const feature = withBins(start.features[at], { edges, own: [] });
      const fit = study.fit(set, current.fit.examples.columns.with(at, binColumn(feature, study.training)));
      if (study.lossAgainst(everything, fit.score).high > maxLoss) continue;
      yield (current = { fit, features: current.features.with(at, feature) });
      break;
    }
  }
}

/** Where a tree on this column alone cuts it, to tell the first class from the others. */
function edgesFor(
  { columns, folds: [{ fitted }], examples }: Study,
  feature: number,
  leaves: number,
): number[] {
  const column = columns[feature];
  if (column.kind !== 'number') return [];
  const counts = weightsOf({}, fitted);
  const slopes = new Float64Array(2 * counts.length).map((_, at) =>
    at % 2 === 1 || examples.label.codes[fitted.rows[at >> 1]] === 0 ? counts[at >> 1] : 0,
  );
  const leastCurvature = LEAST_SHARE * sum(counts);
  const { root } = growTree(binRows([column], fitted.rows), slopes, { leaves, ridge: 0, leastCurvature });
  const cuts = ({ fork }: TreeNode): number[] =>
    fork ? [...cuts(fork.left), fork.split.cut as number, ...cuts(fork.right)] : [];
  return [...new Set(cuts(root))].filter((bin) => bin > 1).map((bin) => column.edges[bin - 1]);
}
