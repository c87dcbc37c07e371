import { seededRandom } from '../common/random';
import type { Dataset } from '../cohort/dataset';
import type { Assignment } from '../tradeoff/answers';
import { CellFinder } from '../tradeoff/cell-finder';
import { featureNames } from './feature-sets';

const SETS_LISTED = 20;

/** Who is asked for what. Shares are of all people. */
export interface FeatureRequests {
  /** The share asked for 0, 1, 2… features. */
  bySize: number[];
  /** The commonest sets. */
  sets: { features: string[]; share: number }[];
}

export function summarizeRequests(dataset: Dataset, { sets, setOf }: Assignment): FeatureRequests {
  const people = new Float64Array(sets.length);
  setOf.forEach((set, row) => (people[set] += dataset.counts?.[row] ?? 1));
  const used = sets
    .map((set, at) => ({ features: featureNames(dataset, set), share: people[at] / dataset.total }))
    .filter(({ share }) => share > 0);
  const bySize: number[] = [];
  for (const { features, share } of used) bySize[features.length] = (bySize[features.length] ?? 0) + share;
  return {
    bySize: Array.from(bySize, (share) => share ?? 0),
    sets: used.sort((a, b) => b.share - a.share).slice(0, SETS_LISTED),
  };
}

const PEOPLE_SAMPLED = 300;

/** The share of people alone in the cell of their own set. */
export function aloneShare(dataset: Dataset, assignment: Assignment): number {
  return smallCellShare(dataset, assignment, 2);
}

/** The share whose own set puts them in a cell of under `size`. In a large table it is estimated from a seeded sample. */
export function smallCellShare(dataset: Dataset, { sets, setOf }: Assignment, size: number): number {
  const { counts, total } = dataset;
  const peopleIn = (rows: number[]): number => rows.reduce((sum, row) => sum + (counts?.[row] ?? 1), 0);
  const light = [...setOf.keys()].filter((row) => (counts?.[row] ?? 1) < size);
  const random = seededRandom(1);
  const sampled =
    light.length <= PEOPLE_SAMPLED
      ? light
      : Array.from({ length: PEOPLE_SAMPLED }, () => light[Math.floor(random() * light.length)]);
  const finder = new CellFinder(dataset);
  const found = sampled.filter((row) => peopleIn(finder.cellOf(row, sets[setOf[row]], size)) < size);
  return found.length === 0 ? 0 : ((peopleIn(found) / sampled.length) * light.length) / total;
}
