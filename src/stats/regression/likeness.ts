// How far the controls tell two groups apart: by least squares of the difference of their memberships on the controls.
import { sum } from '../../common/arithmetic';
import { dot } from '../cholesky';
import { covarianceOf } from '../influence/estimate';
import { addRows, type Levels, scoresOf } from './design';
import { everyoneIn } from './everyone';
import { membershipsIn, type Problem } from './problem';

export interface Pair {
  problem: Problem;
  /** Of each of the two groups: each row's membership times its base. */
  memberships: Float64Array[];
  /** Each row's first membership minus its second, each as a share of its group. */
  contrast: Float64Array;
  /** Its sum of squares, were the memberships true ones. */
  spread: number;
  /** The difference of the two groups' mean inputs. */
  differences: Float64Array;
}

/** There is none where a group has nobody. */
export function pairOf(problem: Problem, groups: number[]): Pair | undefined {
  const { design, rowWeights, terms } = problem;
  const [first, second] = groups.map((group) =>
    membershipsIn(problem, group).map((own, row) => own * terms.base[row]),
  );
  const sizes = [first, second].map((own) => dot(own, rowWeights.weights));
  if (Math.min(...sizes) <= 0) return undefined;
  const contrast = first.map((own, row) => own / sizes[0] - second[row] / sizes[1]);
  const differences = new Float64Array(design.width);
  addRows(
    design.inputs,
    contrast.map((own, row) => own * rowWeights.weights[row]),
    [0, design.rows],
    differences,
  );
  return {
    problem,
    memberships: [first, second],
    contrast,
    spread: 1 / sizes[0] + 1 / sizes[1],
    differences,
  };
}

/** By so many standard deviations must a sum of squares pass what chance gives. */
const CLEARLY = 3;

/**
 * For each control, and then for all: the share of the variance of being in one group or the other that it explains.
 * What chance and noise add is taken off, as in an adjusted R², and a share that they may account for is 0.
 */
export function explainedShares(
  { problem, contrast, spread, differences }: Pair,
  controls: number,
): number[] {
  const { weights, factorsOf } = everyoneIn(problem);
  const squares = contrast.reduce((all, own, row) => all + weights[row] * own * own, 0);
  const byChance =
    covarianceOf(problem.rowWeights, { value: 0, influence: contrast, people: 0 }) / sum(weights);
  return [...Array(controls).keys(), undefined].map((control) => {
    const { solve, rank } = factorsOf(control === undefined ? control : [control]);
    const [explained, free] = [dot(differences, solve(differences)), rank - 1];
    const chance = free * byChance;
    if (chance >= squares || explained <= chance + CLEARLY * Math.sqrt(2 * free) * byChance) return 0;
    return Math.min(1, (explained - chance) / (1 - chance / squares) / spread);
  });
}

/** Propensities are cut into bands of so many standard deviations (Rosenbaum and Rubin, 1985), and neighbours are alike. */
const CALIPER = 0.25;
const BANDS = 81;
/** Under noise, so many standard errors show that a cell has someone of a group. */
const SEEN = 2;
/** Noise never shows that it has nobody. It is enough that the group has at most so much of its usual share there. */
const SCARCE = 0.2;
/** Where the cells of more of a group than this are too small to tell, there is no count. */
const MOST_UNTOLD = 0.25;

const [MATCHED, UNTOLD, UNMATCHED] = [0, 1, 2];

interface Alone {
  people: number;
  share: number;
  /** The control whose levels leave the most of them so. It is −1 where none accounts for half. */
  control: number;
}

/**
 * In each group, those whose level of some control, or whose propensity, nobody of the other group has. `heads` is the
 * number of people that each row stands for. It is null where noise hides that.
 */
export function unmatchedIn(pair: Pair, heads: Float64Array): Alone[] | null {
  const { problem, memberships } = pair;
  const { isIn } = everyoneIn(problem);
  const cells = [
    ...problem.design.inputs.slice(1).flatMap((input) => ('codes' in input ? { ...input, reach: 0 } : [])),
    { ...propensityBands(pair), reach: 1, control: -1 },
  ];
  const present = heads.map((own, row) => own * isIn[row]);
  const counted = memberships.map((own, at) => {
    const states = new Uint8Array(heads.length);
    let [control, most] = [-1, 0];
    for (const each of cells) {
      problem.tick();
      const [{ codes }, byCell] = [each, statesOf(each, memberships[1 - at], present)];
      if (byCell.every((state) => state === MATCHED)) continue;
      let alone = 0;
      for (let row = 0; row < states.length; row++) {
        states[row] = Math.max(states[row], byCell[codes[row]]);
        if (byCell[codes[row]] === UNMATCHED) alone += present[row] * own[row];
      }
      if (each.control >= 0 && alone > most) [control, most] = [each.control, alone];
    }
    const people = new Float64Array(3);
    for (let row = 0; row < states.length; row++) people[states[row]] += present[row] * own[row];
    return { people, control: 2 * most >= people[UNMATCHED] ? control : -1 };
  });
  if (counted.some(({ people }) => !(people[UNTOLD] < MOST_UNTOLD * sum(people)))) return null;
  return counted.map(({ people: each, control }) => {
    const people = Math.max(0, Math.min(each[UNMATCHED], sum(each)));
    return { people: Math.round(people), share: people / sum(each), control };
  });
}

function propensityBands({ problem, differences }: Pair): Levels {
  const { weights, factorsOf } = everyoneIn(problem);
  const direction = factorsOf().solve(differences);
  const total = sum(weights);
  // Groups that are matched exactly leave only rounding.
  const band = CALIPER * Math.max(Math.sqrt(Math.abs(dot(direction, differences)) / total), 1e-6 / total);
  const scores = scoresOf(problem.design, direction);
  const codes = new Uint16Array(scores.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = Math.max(0, Math.min(BANDS - 1, scores[row] / band + BANDS / 2));
  return { codes, levels: BANDS };
}

/** Whether each cell, with its neighbours within `reach`, has anyone with these memberships. */
function statesOf(
  { codes, levels, reach }: Levels & { reach: number },
  memberships: Float64Array,
  heads: Float64Array,
): Uint8Array {
  const [everyone, members, noise] = [0, 1, 2].map(() => new Float64Array(levels));
  for (let row = 0; row < codes.length; row++) {
    const own = memberships[row];
    everyone[codes[row]] += heads[row];
    members[codes[row]] += heads[row] * own;
    noise[codes[row]] += heads[row] * own * (own - 1);
  }
  const share = sum(members) / sum(everyone);
  const stateOf = (total: (byCell: Float64Array) => number): number => {
    const margin = SEEN * Math.sqrt(Math.max(0, total(noise)));
    if (total(members) > margin) return MATCHED;
    return Math.max(0, total(members)) + margin <= SCARCE * share * total(everyone) ? UNMATCHED : UNTOLD;
  };
  const states = new Uint8Array(levels).map((_, cell) =>
    everyone[cell] === 0
      ? MATCHED
      : stateOf((totals) => sum(totals.subarray(Math.max(0, cell - reach), cell + reach + 1))),
  );
  // Cells that are each too small to tell may together show that the group is not there.
  const pooled = stateOf((totals) => sum(totals.filter((_, cell) => states[cell] !== MATCHED)));
  return pooled === UNMATCHED ? states.map((state) => state && UNMATCHED) : states;
}
