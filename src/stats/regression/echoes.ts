// Which controls all but copy the outcome: by least squares of the outcome on them, whatever the group.
import { sum } from '../../common/arithmetic';
import { dot } from '../cholesky';
import { addRows } from './design';
import { everyoneIn } from './everyone';
import type { Problem } from './problem';

/**
 * The most of the outcome's variance that a copy leaves. A job level can leave a tenth of that of pay, and a credit score
 * a third of that of approval. `beside` is of what the other controls leave, as a ratio to a grade's midpoint has it.
 */
const LEFT = { decision: 0.2, byPresence: 0.6, numbers: 0.05, levels: 0.02, beside: 0.02 };
/** Fewer bands of an amount leave more than that, so fewer levels that do not are what sets it. */
const FEWEST_BANDS = 8;
/** With fewer people to spare, a control fits the outcome by chance. */
const SPARE_PEOPLE = 20;

export interface Suspect {
  isCurve: boolean;
  /** Whether it is blank or 0, as what is recorded after one decision is for the other. */
  isAbsent(row: number): boolean;
}

/** For each control, whether it does. */
export function echoesIn(problem: Problem, controls: Suspect[]): boolean[] {
  const { design, terms, isRate, rowWeights } = problem;
  const { weights, factorsOf } = everyoneIn(problem);
  const total = sum(weights);
  const mean = dot(weights, terms.value) / total;
  const residuals = weights.map((weight, row) => weight * (terms.value[row] - mean));
  const squares = residuals.reduce((all, own, row) => all + own * (terms.value[row] - mean), 0);
  const people = sum(weights.map((weight, row) => weight && weight ** 2 / rowWeights.squaredWeights[row]));
  if (!(squares > 1e-20 * total * mean ** 2) || people < SPARE_PEOPLE) return controls.map(() => false);
  const sums = new Float64Array(design.width);
  addRows(design.inputs, residuals, [0, design.rows], sums);

  /** One minus the adjusted R². */
  const leftBy = (some?: number[]): number => {
    const { solve, rank } = factorsOf(some);
    if (people - rank < SPARE_PEOPLE) return 1;
    return (Math.max(0, 1 - dot(sums, solve(sums)) / squares) * (people - 1)) / (people - rank);
  };
  const leftByPresence = ({ isAbsent }: Suspect): number => {
    let [absent, own] = [0, 0];
    for (let row = 0; row < design.rows; row++) {
      if (!isAbsent(row)) continue;
      absent += weights[row];
      own += residuals[row];
    }
    return absent > 0 && absent < total ? 1 - (own ** 2 * total) / (absent * (total - absent) * squares) : 1;
  };
  return controls.map((control, at) => {
    problem.tick();
    if (isRate) return leftBy([at]) < LEFT.decision || leftByPresence(control) < LEFT.byPresence;
    if (!control.isCurve) return factorsOf([at]).rank >= FEWEST_BANDS && leftBy([at]) < LEFT.levels;
    if (leftBy([at]) < LEFT.numbers) return true;
    const others = [...controls.keys()].filter((other) => other !== at);
    // Where the others leave only rounding, there is nothing for this one to explain.
    return leftBy() < LEFT.beside && leftBy() + 1e-9 < LEFT.beside * leftBy(others);
  });
}
