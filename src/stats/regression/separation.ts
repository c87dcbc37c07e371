// Where everyone with some level, or in some group, has one outcome, its coefficient is infinite. The chances still
// have a limit, and so has the gap: those rows are certain, and tell nothing of the other coefficients.
import type { Active, Problem } from './problem';

export interface Separation {
  active: Active;
  /** For each row and each group: 0, or the round in which it was found certain, negative for an outcome of 0. */
  rows: Int16Array;
  groups: Int16Array;
  /** The controls that have such a level. */
  controls: Set<number>;
}

/** Leaving some out can make others certain, so it goes on until none is. `included` has a 1 for each group to fit. */
export function separationOf(problem: Problem, included: Uint8Array): Separation {
  const { design, rowWeights, isRate } = problem;
  const active = { weights: rowWeights.weights.slice(), groups: included.slice() };
  const [rows, groups] = [new Int16Array(design.rows), new Int16Array(problem.groups)];
  const controls = new Set<number>();
  for (let round = 1, isChanged = isRate; isChanged; round++) {
    problem.tick();
    isChanged = false;
    const { memberships, byGroup } = activeTotals(problem, active);
    byGroup.forEach((side, group) => {
      if (side === 0) return;
      [groups[group], active.groups[group], isChanged] = [side * round, 0, true];
    });
    if (round === 1 && !active.groups.includes(1)) break;
    for (const input of design.inputs.slice(1)) {
      if (!('codes' in input)) continue;
      const { codes, levels } = input;
      const totals = new Float64Array(2 * levels);
      addOutcomes(problem, codes, memberships, totals);
      const sides = sidesOf(totals);
      if (sides.every((side) => side === 0)) continue;
      isChanged = true;
      controls.add(input.control);
      for (let row = 0; row < rows.length; row++) {
        if (sides[codes[row]] === 0) continue;
        rows[row] ||= sides[codes[row]] * round;
        active.weights[row] = 0;
      }
    }
  }
  return { active, rows, groups, controls };
}

/** Each row's weight over all the active groups, and each group's side. */
function activeTotals(problem: Problem, active: Active): { memberships: Float64Array; byGroup: Int8Array } {
  const [all, own] = [0, 1].map(() => new Float64Array(problem.design.rows));
  const totals = new Float64Array(2 * problem.groups);
  for (const { codes, memberships } of problem.copies) {
    for (let row = 0; row < all.length; row++)
      all[row] += own[row] = active.weights[row] * active.groups[codes[row]] * memberships[row];
    addOutcomes(problem, codes, own, totals);
  }
  return { memberships: all, byGroup: sidesOf(totals) };
}

/** Each code has its weight of ones and of zeros side by side. */
function addOutcomes(
  { terms }: Problem,
  codes: Uint16Array,
  weights: Float64Array,
  totals: Float64Array,
): void {
  const { value, base } = terms;
  for (let row = 0; row < codes.length; row++) {
    totals[2 * codes[row]] += weights[row] * value[row];
    totals[2 * codes[row] + 1] += weights[row] * (base[row] - value[row]);
  }
}

/** 1 where there are only ones, −1 where only zeros, and otherwise 0. Noise can take a total under 0. */
function sidesOf(totals: Float64Array): Int8Array {
  return new Int8Array(totals.length / 2).map((_, code) => {
    const [ones, zeros] = totals.subarray(2 * code);
    if ((ones === 0 && zeros === 0) || Math.min(ones, zeros) > 1e-12 * Math.max(ones, zeros)) return 0;
    return ones > zeros ? 1 : -1;
  });
}
