import { type Feature, wantsBins, withBins } from '../../cohort/features/bins';
import { sum } from '../../common/arithmetic';
import { weightsOf } from '../../models/learners/learner';
import { binColumn, binRows } from '../../models/learners/trees/binning';
import { growTree } from '../../models/learners/trees/grower';
import type { TreeNode } from '../../models/learners/trees/router';
import type { Search } from './search';
import type { SetFit, Study } from './study';
import type { Fits } from './test-set';

const RANGES = [2, 5];
/** Each try is a whole fit, so a wide set gets fewer: the columns that are tried, times those in the set, are limited. */
const MOST = { tried: 8, fitted: 200 };
/** A range must hold this share of the people, or it would hide nobody. */
const LEAST_SHARE = 0.02;

/** A model, and its features as they are recorded. */
export interface Coarsened {
  fits: Fits;
  features: Feature[];
}

/**
 * Cuts each column of many numbers into the fewest ranges with which the set is still shown to be within the allowed
 * loss. It starts from the column that adds least, and yields after each gain, so that it can be abandoned.
 */
export function* coarsenings(search: Search, start: Coarsened, keep: number[]): Generator<Coarsened> {
  const { set } = start.fits[0];
  const rivals = search.rivals();
  const wanted = [...set.keys()].filter((at) => !keep.includes(set[at]) && wantsBins(start.features[at]));
  const most = Math.min(MOST.tried, (search.study.options.work * MOST.fitted) / set.length);
  let current = start;
  for (const at of wanted.reverse().slice(0, Math.ceil(most))) {
    for (const ranges of RANGES) {
      const inRanges = (study: Study): Feature =>
        withBins(start.features[at], { edges: edgesFor(study, set[at], ranges), own: [] });
      const fitIn = (rotation: number): SetFit => {
        const [{ study }, fit] = [search.rotations[rotation], current.fits[rotation]];
        const place = fit.set.indexOf(set[at]);
        if (place < 0) return fit;
        return study.fit(
          fit.set,
          fit.examples.columns.with(place, binColumn(inRanges(study), study.training)),
        );
      };
      const feature = inRanges(search.study);
      if (feature.bins!.edges.length === 0) break;
      const main = fitIn(0);
      if (!search.isPromising([main], rivals)) continue;
      const fits = current.fits.map((_, rotation) => (rotation === 0 ? main : fitIn(rotation)));
      // Asked often enough, the judges would pass something by chance. So their first refusal is final.
      if (!search.isSufficient(fits, rivals)) return;
      yield (current = { fits, features: current.features.with(at, feature) });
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
