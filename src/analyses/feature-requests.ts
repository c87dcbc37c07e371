import type { Examples } from '../cohort/cohort';
import { seededRandom } from '../common/random';
import type { Assignment } from '../tradeoff/exact/results';
import { CellFinder } from '../tradeoff/exact/cell-finder';
import { featureNames } from './examples';

const SETS_LISTED = 20;

/** Who is asked for what. Shares are of all people. */
export interface FeatureRequests {
  /** The share asked for 0, 1, 2… features. */
  bySize: number[];
  /** The commonest sets. */
  sets: { features: string[]; share: number }[];
}

export function summarizeRequests(examples: Examples, { sets, setOf }: Assignment): FeatureRequests {
  const people = new Float64Array(sets.length);
  setOf.forEach((set, row) => (people[set] += examples.counts?.[row] ?? 1));
  const used = sets
    .map((set, at) => ({ features: featureNames(examples, set), share: people[at] / examples.total }))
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
export function aloneShare(examples: Examples, assignment: Assignment): number {
  return smallCellShare(examples, assignment, 2);
}

/** The share whose own set puts them in a cell of under `size`. In a large table it is estimated from a seeded sample. */
export function smallCellShare(examples: Examples, { sets, setOf }: Assignment, size: number): number {
  const { counts, total } = examples;
  const peopleIn = (rows: number[]): number => rows.reduce((sum, row) => sum + (counts?.[row] ?? 1), 0);
  const light = [...setOf.keys()].filter((row) => (counts?.[row] ?? 1) < size);
  const random = seededRandom(1);
  const sampled =
    light.length <= PEOPLE_SAMPLED
      ? light
      : Array.from({ length: PEOPLE_SAMPLED }, () => light[Math.floor(random() * light.length)]);
  const finder = new CellFinder(examples);
  const found = sampled.filter((row) => peopleIn(finder.cellOf(row, sets[setOf[row]], size)) < size);
  return found.length === 0 ? 0 : ((peopleIn(found) / sampled.length) * light.length) / total;
}
