// How much of a group's variance the cells of a column account for, with everyone held out in turn.
import { sum } from '../../common/arithmetic';
import { CROWD } from '../../common/crowd';
import type { Holders } from './guesses';

/** What could be chance: a squared z-score, and so many members of a small group who happen to share a value. */
const BY_CHANCE = { squared: 12, people: 3.5 };

export interface Strength {
  /** From 0, for no more than chance, to 1, where the column tells who is in the group. */
  strength: number;
  /** The group that it tells best. */
  group: number;
}

/** Under randomized response: the chance of a true report, and that of each other one. */
export interface Noise {
  truth: number;
  lie: number;
}

/**
 * The squared correlation between being in a group and its excess share among the others in one's cell. A person who
 * is alone tells nothing, and each group is set against the rest, so its size does not matter. A person with several
 * rows counts once in each of their cells.
 */
export function strengthOf(
  holders: Holders,
  starts: Uint32Array,
  sizes: Float64Array,
  noise?: Noise,
): Strength {
  const total = sum(sizes);
  const { products, squares, members } = momentsOf(holders, starts, sizes);
  const counted = sum(members);
  let best = { strength: 0, group: -1 };
  sizes.forEach((size, group) => {
    if (size < CROWD || size === total || products[group] <= 0) return;
    const share = size / total;
    const variance = members[group] * (1 - share) ** 2 + (counted - members[group]) * share ** 2;
    const seen = products[group] ** 2 / (squares[group] * variance);
    if (seen * total < BY_CHANCE.squared || seen * Math.min(size, total - size) < BY_CHANCE.people) return;
    const strength = Math.min(1, noise ? seen / reliability(share, total, noise) : seen);
    // Of two groups, each tells the other, and the smaller is named.
    const lead = strength - best.strength;
    if (Math.abs(lead) < 1e-9 ? size < sizes[best.group] : lead > 0) best = { strength, group };
  });
  return best;
}

/** The share of the reports' variance that is the truth's. The true share is taken a standard error nearer to a half, since near 0 the correction has no bound. */
function reliability(reported: number, people: number, { truth, lie }: Noise): number {
  const variance = reported * (1 - reported);
  const estimate = (reported - lie) / (truth - lie);
  const error = Math.sqrt(variance / people) / (truth - lie);
  const share = Math.min(0.5, Math.max(0, Math.min(estimate, 1 - estimate)) + error);
  return Math.min(1, ((truth - lie) ** 2 * share * (1 - share)) / variance);
}

/**
 * With y for being in a group of share p, and x = (k − y − (n − 1)p) / n in a cell where k of n are in it: the sums of
 * x(y − p), of x² and of y. A cell's part for a group that it lacks depends only on n, so those are added at the end.
 */
function momentsOf(
  { groups, people, persons }: Holders,
  starts: Uint32Array,
  sizes: Float64Array,
): Record<'products' | 'squares' | 'members', Float64Array> {
  const total = sum(sizes);
  const [products, squares, members, held] = [0, 1, 2, 3].map(() => new Float64Array(sizes.length));
  const lastCell = new Uint32Array(persons?.count ?? 0);
  let [lackingProducts, lackingSquares] = [0, 0];
  for (let cell = 1; cell < starts.length; cell++) {
    let n = 0;
    for (let at = starts[cell - 1]; at < starts[cell]; at++) {
      if (persons && lastCell[persons.codes[at]] === cell) continue;
      if (persons) lastCell[persons.codes[at]] = cell;
      held[groups[at]] += people[at];
      n += people[at];
    }
    if (n === 0) continue;
    lackingProducts += n - 1;
    lackingSquares += (n - 1) ** 2 / n;
    for (let at = starts[cell - 1]; at < starts[cell]; at++) {
      const group = groups[at];
      const k = held[group];
      if (k === 0) continue;
      held[group] = 0;
      const p = sizes[group] / total;
      const outside = (k - (n - 1) * p) / n;
      const inside = outside - 1 / n;
      products[group] += k * inside * (1 - p) - (n - k) * outside * p - p * p * (n - 1);
      squares[group] += k * inside * inside + (n - k) * outside * outside - (p * p * (n - 1) ** 2) / n;
      members[group] += k;
    }
  }
  sizes.forEach((size, group) => {
    products[group] += (size / total) ** 2 * lackingProducts;
    squares[group] += (size / total) ** 2 * lackingSquares;
  });
  return { products, squares, members };
}
