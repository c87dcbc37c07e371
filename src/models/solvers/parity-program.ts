import { sum } from '../../common/arithmetic';
import type { ByGroup, Tolerance } from './constraint';
import { type LinearProgram, minimize } from './linear-program';

/** A linear program with one more demand: within each condition, the groups' rates are within the tolerance. */
export interface ParityProgram extends LinearProgram, Tolerance {
  /** What a unit of each variable adds to the rates. They are equal at the origin. */
  rates: ByGroup[];
}

export function minimizeWithParity(program: ParityProgram): number[] {
  return minimize(expanded(program)).values.slice(0, program.costs.length);
}

/** The Lagrange multipliers, netted into one price for each rate, and those of the program's own rows. */
export function pricesOfParity(program: ParityProgram): { prices: ByGroup; ofRows: number[] } {
  const multipliers = minimize(expanded(program)).prices;
  const prices = program.rates[0].map(({ length: groups }, c) => {
    const first = c * (2 * groups - 1);
    const others = Array.from(
      { length: groups - 1 },
      (_, a) => multipliers[first + 2 * a] - multipliers[first + 2 * a + 1],
    );
    return [-sum(others), ...others];
  });
  return { prices, ofRows: multipliers.slice(multipliers.length - program.rows.length) };
}

/**
 * Each condition gets two variables, for how far rates may lie above and below the first group's, which
 * together are at most the tolerance. That bounds every pair with 2k − 1 rows instead of k(k − 1).
 * With margins, rates are first drawn in by their own, and the two are measured from the ends of the first group's.
 */
function expanded({ costs, rows, limits, rates, tolerance, margins }: ParityProgram): LinearProgram {
  const leeway = (c: number, above: number, below: number): number[] =>
    rates[0].flatMap((_, other) => (other === c ? [above, below] : [0, 0]));
  const noLeeway = leeway(0, 0, 0);
  const parity: { row: number[]; limit: number }[] = [];
  rates[0].forEach(({ length: groups }, c) => {
    const margin = (a: number): number => margins?.[c][a] ?? 0;
    for (let a = 1; a < groups; a++) {
      const excess = rates.map((rate) => rate[c][a] - rate[c][0]);
      parity.push({ row: [...excess, ...leeway(c, -1, 0)], limit: margin(a) - margin(0) });
      parity.push({ row: [...excess.map((by) => -by), ...leeway(c, 0, -1)], limit: margin(a) - margin(0) });
    }
    parity.push({ row: [...costs.map(() => 0), ...leeway(c, 1, 1)], limit: tolerance + 2 * margin(0) });
  });
  return {
    costs: [...costs, ...noLeeway],
    rows: [...parity.map(({ row }) => row), ...rows.map((row) => [...row, ...noLeeway])],
    limits: [...parity.map(({ limit }) => limit), ...limits],
  };
}
