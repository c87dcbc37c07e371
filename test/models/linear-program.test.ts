import { expect, it } from 'vitest';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { loadSolver, minimize } from '../../src/models/solvers/linear-program';
import { range } from './support';

await loadSolver();

const dot = (a, b) => sum(a.map((value, at) => value * b[at]));

it('solves degenerate programs, with prices that prove the solution best', () => {
  const random = seededRandom(1);
  const below = (most) => Math.floor(most * random());
  for (let draw = 0; draw < 300; draw++) {
    // Few different entries, rows that nearly repeat and limits of zero all make ties.
    const entry = () => (below(5) - 2) / 4 + (below(4) === 0 ? 1e-6 * random() : 0);
    const costs = range(2 + below(40)).map(entry);
    const kinds = range(1 + below(10)).map(() => costs.map(entry));
    const repeats = range(below(30)).map(() => kinds[below(kinds.length)].map((x) => x + 1e-7 * entry()));
    const rows = [costs.map(() => 1), ...kinds, ...repeats];
    const limits = rows.map((_, row) => (row === 0 ? 1 : below(2) / 100));

    const { values, prices } = minimize({ costs, rows, limits });
    const slacks = rows.map((row, at) => limits[at] - dot(row, values));
    const reducedCosts = costs.map((cost, at) => cost + sum(rows.map((row, of) => row[at] * prices[of])));
    expect(Math.min(...values, ...prices, ...slacks, ...reducedCosts)).toBeGreaterThan(-2e-7);
    expect(dot(costs, values)).toBeCloseTo(-dot(limits, prices), 6);
  }
});
