// The figures of a fit, each with what every person adds to its error: gradient · H⁻¹ Σ_a w(a) ψ_a.
import { logistic } from '../../common/arithmetic';
import { cached } from '../../common/cache';
import { covarianceOf, type Estimate, marginOf, meanOf } from '../influence/estimate';
import type { RowsByPerson } from '../persons';
import { addRows, CURVE_WIDTH, type Placed, scoresOf, widthOf } from './design';
import type { Fit } from './fit';
import { membershipsIn, rowsIn } from './problem';

/** A sum of the coefficients, each times its factor. */
export function combinationOf(fit: Fit, factors: Float64Array): Estimate {
  const { problem, separation, solution, scores } = fit;
  const { design, copies, terms, rowWeights, isRate } = problem;
  const [{ coefficients }, { weights, groups }] = [solution, separation.active];
  const direction = solution.solve(factors);
  const along = scoresOf(design, direction);
  const [influence, information] = [new Float64Array(design.rows), new Float64Array(design.rows)];
  const { spare, inflation } = freedomOf(fit);
  let total = 0;
  for (const { codes, memberships } of copies) {
    problem.tick();
    for (let row = 0; row < design.rows; row++) {
      if (weights[row] === 0 || !groups[codes[row]]) continue;
      const place = design.width + codes[row];
      const score = scores[row] + coefficients[place];
      const mean = isRate ? logistic(score) : score;
      const lever = along[row] + direction[place];
      influence[row] += inflation * memberships[row] * lever * (terms.value[row] - terms.base[row] * mean);
      const own = memberships[row] * terms.base[row] * lever * lever * (isRate ? mean * (1 - mean) : 1);
      information[row] += own;
      total += weights[row] * own;
    }
  }
  const value = factors.reduce((all, factor, at) => all + factor * coefficients[at], 0);
  // As for a plain mean, the figure rests on as many people as its information is spread over (Satterthwaite).
  const people = total ** 2 / covarianceOf(rowWeights, { value, influence: information, people: 0 });
  return { value, influence, people: Math.min(people || 0, spare) };
}

/** One group's coefficient minus another's. There is none for a group that took no part. */
export function contrastOf(fit: Fit, group: number, other: number): Estimate | null {
  if (!isFitted(fit, group) || !isFitted(fit, other)) return null;
  const factors = new Float64Array(fit.solution.coefficients.length);
  factors[fit.problem.design.width + group]++;
  factors[fit.problem.design.width + other]--;
  return combinationOf(fit, factors);
}

function isFitted({ problem, solution, separation }: Fit, group: number): boolean {
  const size = solution.coefficients.length;
  return (
    !!separation.active.groups[group] &&
    solution.first.hessian[(problem.design.width + group) * (size + 1)] > 0
  );
}

/** The mean outcome, had everyone been in this group. */
export function adjustedMean(fit: Fit, group: number): Estimate | null {
  const { problem, separation } = fit;
  const { design, rowWeights, isRate } = problem;
  const side = separation.groups[group];
  if (!side && !isFitted(fit, group)) return null;
  const outcomes = outcomesIn(fit, group);
  const plain = meanOver(fit, outcomes);
  if (side) return { ...plain, people: peopleBehindCertainty(fit, group, plain.value) };

  const shares = sharesOf(fit);
  const slopes = new Float64Array(design.rows);
  for (let row = 0; row < slopes.length; row++)
    slopes[row] = rowWeights.weights[row] * shares[row] * (isRate ? outcomes[row] * (1 - outcomes[row]) : 1);
  const gradient = new Float64Array(fit.solution.coefficients.length);
  addRows(design.inputs, slopes, [0, design.rows], gradient);
  gradient[design.width + group] = gradient[0];
  const { influence, people } = combinationOf(fit, gradient);
  for (let row = 0; row < influence.length; row++) influence[row] += plain.influence[row];
  return { value: plain.value, influence, people };
}

/** The same without its error. */
export const adjustedValue = (fit: Fit, group: number): number => meanOver(fit, outcomesIn(fit, group)).value;

/** Each row's expected outcome in a group. Of a certain row and a certain group, the one that was found first decides. */
function outcomesIn(
  { problem, separation, solution, scores }: Fit,
  group: number,
  coefficient = solution.coefficients[problem.design.width + group],
  side = separation.groups[group],
): Float64Array {
  const [outcomes, { rows }, { isRate }] = [new Float64Array(scores.length), separation, problem];
  for (let row = 0; row < scores.length; row++) {
    const own = rows[row];
    const certain = side && !(own && Math.abs(own) < Math.abs(side)) ? side : own;
    const score = scores[row] + coefficient;
    outcomes[row] = certain ? Number(certain > 0) : isRate ? logistic(score) : score;
  }
  return outcomes;
}

/** What each row, for each unit of its weight, is of everyone in the included groups. */
function sharesOf({ problem, included }: Fit): Float64Array {
  return cached(included, 'shares', '', () => {
    const [rows, { base }, { weights }] = [rowsIn(problem, included), problem.terms, problem.rowWeights];
    const total = base.reduce((all, own, row) => all + rows[row] * own * weights[row], 0);
    return base.map((own, row) => (rows[row] * own) / total);
  });
}

function meanOver(fit: Fit, outcomes: Float64Array): Omit<Estimate, 'people'> {
  const [shares, { weights }] = [sharesOf(fit), fit.problem.rowWeights];
  const influence = new Float64Array(shares.length);
  let value = 0;
  for (let row = 0; row < shares.length; row++) value += weights[row] * shares[row] * outcomes[row];
  for (let row = 0; row < shares.length; row++) influence[row] = shares[row] * (outcomes[row] - value);
  return { value, influence };
}

const Z = 1.96;
const FURTHEST = 40;
const HALVINGS = 14;

/**
 * A group with one outcome shows no spread. Its own rate has Wilson's limit all the same, which gives its coefficient
 * one, and so its adjusted mean. This is the number of people for whom Wilson's limit lies as far off.
 */
function peopleBehindCertainty(fit: Fit, group: number, mean: number): number {
  const { problem, separation, scores } = fit;
  const { rowWeights, terms } = problem;
  const memberships = membershipsIn(problem, group).map((own, row) => (separation.rows[row] ? 0 : own));
  const raw = meanOf(rowWeights, memberships, terms);
  const margin = marginOf(covarianceOf(rowWeights, raw), raw.people, Z, true);
  if (margin >= 1) return 0;
  const limit = separation.groups[group] > 0 ? 1 - margin : margin;
  const rows = new Uint32Array(scores.length).map((_, row) => row).filter((row) => memberships[row] !== 0);
  let coefficient = 0;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    problem.tick();
    let excess = 0;
    for (const row of rows)
      excess +=
        rowWeights.weights[row] *
        memberships[row] *
        terms.base[row] *
        (logistic(scores[row] + coefficient) - limit);
    coefficient -= (Math.sign(excess) * FURTHEST) / 2 ** halving;
  }
  const distance = Math.abs(meanOver(fit, outcomesIn(fit, group, coefficient, 0)).value - mean);
  return Math.min(raw.people, Z ** 2 / distance - Z ** 2);
}

export interface Freedom {
  /** How many more people there are than coefficients. */
  spare: number;
  /** The coefficients for each row. */
  crowding: number;
  /** A fit follows its own rows, so their residuals are too small. Errors are this many times larger, as in HC1. */
  inflation: number;
}

/** With several rows a person, what is the same in all of someone's rows uses up people, and not rows. */
export function freedomOf(fit: Fit): Freedom {
  return cached(fit, 'freedom', '', () => {
    const { problem, separation, solution } = fit;
    const { weights, squaredWeights, persons } = problem.rowWeights;
    const isIn = rowsIn(problem, separation.active.groups).map(
      (own, row) => own && Number(separation.active.weights[row] > 0),
    );
    const rows = isIn.reduce(
      (all, own, row) => (own ? all + weights[row] ** 2 / squaredWeights[row] : all),
      0,
    );
    let [people, between] = [rows, solution.rank];
    if (persons) {
      const { starts } = persons;
      people = starts.filter(
        (start, at) => at > 0 && persons.rows.subarray(starts[at - 1], start).some((row) => isIn[row]),
      ).length;
      const varying = problem.design.inputs.filter((input) => variesWithin(persons, input));
      const within = varying.reduce((all, input) => all + widthOf(input) - Number('codes' in input), 0);
      between = Math.max(
        separation.active.groups.reduce((all, own) => all + own, 0),
        between - within,
      );
    }
    const left = (1 - between / people) * (1 - (solution.rank - between) / rows);
    const spare = Math.min(people - between, rows - solution.rank);
    return { spare, crowding: solution.rank / rows, inflation: spare > 0 ? 1 / Math.sqrt(left) : 1 };
  });
}

function variesWithin({ rows, starts }: RowsByPerson, input: Placed): boolean {
  const [values, step] = 'codes' in input ? [input.codes, 1] : [input.values, CURVE_WIDTH];
  for (let person = 1; person < starts.length; person++)
    for (let at = starts[person - 1] + 1; at < starts[person]; at++)
      if (values[step * rows[at]] !== values[step * rows[at - 1]]) return true;
  return false;
}
