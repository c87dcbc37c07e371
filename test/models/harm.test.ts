import { describe, expect, it } from 'vitest';
import { learnDocument } from '../../src/analyses/learn/describe';
import { tally } from '../../src/cohort/totals/tally';
import { worded } from '../../src/common/map-messages';
import { seededRandom } from '../../src/common/random';
import { probabilities } from '../../src/models/classifiers/mixture';
import { loadSolver } from '../../src/models/solvers/linear-program';
import { minimizeWithParity } from '../../src/models/solvers/parity-program';
import { marginsOf, widestAllowed } from '../../src/models/solvers/constraint';
import { trainFair } from '../../src/models/classifiers/linear';
import { channelOf } from '../../src/stats/channels/channel';
import { workspace } from '../support/cli';
import { csv, run } from '../support/jobs';
import { scoreByTheManual } from './manual';
import { population, trueGap } from './population';
import { gapOf, mean, problemOf, randomPeople, range } from './support';

await loadSolver();

const train = (table, { tolerance = null, ...options } = {}, settings = {}) =>
  run(
    'candidates',
    table,
    { group: 'group', ...settings },
    { learner: 'linear', start: 'features', runs: [{ method: 'one-step', tolerance }], ...options },
  );

describe('margins', () => {
  it('add up to the spread of a difference over repeated samples', () => {
    const channel = channelOf([{ categories: 2, epsilon: 1 }]);
    const random = seededRandom(1);
    const samples = range(400).map(() => {
      const reports = new Uint8Array(2000).map(() => Number(random() < 0.3 !== random() < channel.q(1, 0)));
      return tally(
        { decisions: [{ chances: reports.map(() => Number(random() < 0.4)) }] },
        { channel, reports },
      );
    });
    const differences = samples.map(({ people: [, , cells] }) => {
      const [zeros, ones] = cells.map(channel.invert);
      return ones[0] / (ones[0] + zeros[0]) - ones[1] / (ones[1] + zeros[1]);
    });
    const allowed = samples.map((each) =>
      widestAllowed({ tolerance: 0, margins: marginsOf(each, 'demographic-parity') }),
    );
    expect(mean(allowed) / Math.sqrt(mean(differences.map((by) => by ** 2)))).toBeCloseTo(1, 1);
  });

  it('allow each pair of groups their own two, and no more', () => {
    const margins = [0.2, 0.01, 0.05];
    for (const raised of range(3)) {
      const rates = [[range(3).map((a) => Number(a === raised))]];
      const [x] = minimizeWithParity({
        costs: [-1],
        rows: [],
        limits: [],
        rates,
        tolerance: 0.1,
        margins: [margins],
      });
      expect(x).toBeCloseTo(0.1 + margins[raised] + Math.min(...margins.toSpliced(raised, 1)), 6);
    }
  });

  it('are used in full by a mixture', () => {
    const problem = problemOf(randomPeople(1), 'demographic-parity');
    const mixture = trainFair(problem, {
      tolerance: 0.01,
      margins: [[0.02, 0.04]],
      solver: 'column-generation',
    });
    expect(gapOf(problem, probabilities(mixture, problem.design), 2, 3)).toBeCloseTo(0.07, 6);
  });
});

describe('with no tolerance set, training', () => {
  it.each([
    [2, 1],
    [3, 4],
    [5, 2],
  ])('costs under a point where there is no gap, in %s groups at ε = %s', async (groups, epsilon) => {
    const { candidates, chosen } = await train(population(groups, { groups, epsilon }).table);
    expect(candidates[chosen].error).toBeLessThan(candidates[0].error + 0.01);
  });

  it.each([
    ['linear', 2, 0],
    ['trees', 2, 0],
    ['trees', Infinity, 0.5],
  ])('halves a planted gap by %s at ε = %s with %s blank', async (learner, epsilon, blanks) => {
    const shape = { size: 10_000, epsilon, blanks, shift: 1.1, hint: 0.4 };
    const { candidates, chosen, shortfall } = await train(population(1, shape).table, { learner });
    const { people } = population(2, shape);
    const [before, after] = [0, chosen].map((at) =>
      trueGap(people, (one) => scoreByTheManual(candidates[at].model, one)),
    );
    expect(before).toBeGreaterThan(0.15);
    expect(after).toBeLessThan(before / 2);
    expect(shortfall).toBeNull();
  });

  it('halves a planted gap by trees from probabilities, under weights and a privatized label', async () => {
    const shape = { size: 10_000, shift: 1.1, hint: 0.4 };
    const random = seededRandom(3);
    const rows = population(1, shape).people.map(({ group, merit, area, label }, at) => {
      const first = (group === 0) === random() < 0.9 ? 0.9 : 0.1;
      return [first, (1 - first).toFixed(1), merit, area, 1 + (at % 2), label ^ Number(random() < 0.047)];
    });
    const table = csv([['p0', 'p1', 'merit', 'area', 'w', 'label'], ...rows]);
    const settings = {
      group: undefined,
      groupProbabilities: ['p0', 'p1'],
      weight: 'w',
      label: 'label',
      privatized: { label: { epsilon: 3 } },
    };
    const { candidates } = await train(table, { learner: 'trees', tolerance: 0.01 }, settings);
    const { people } = population(2, shape);
    const [before, after] = candidates.map(({ model }) =>
      trueGap(people, (one) => scoreByTheManual(model, one)),
    );
    expect(after).toBeLessThan(before / 2);
  });

  it('says first that the data is too thin, and its advice is enough', async () => {
    const shape = { size: 3000, epsilon: 1 };
    const result = await train(population(1, shape).table);
    const { rows, epsilon } = result.shortfall;
    expect(worded(learnDocument(result)[0])).toMatchObject({
      title: expect.stringContaining('too thin'),
      text: expect.arrayContaining([expect.stringContaining(`ε = ${epsilon}`)]),
    });
    const shortfallAt = async (change) =>
      (await train(population(1, { ...shape, ...change }).table)).shortfall;
    expect(await shortfallAt({ size: Math.floor(1.2 * rows) })).toBeNull();
    expect(await shortfallAt({ epsilon: 1.2 * epsilon })).toBeNull();
    expect(await shortfallAt({ size: Math.floor(0.7 * rows) })).not.toBeNull();
  });

  it('saves the baseline where no gap shows, whatever the audit’s tolerance, and obeys a tolerance of its own', () => {
    const { json } = workspace({
      't.csv': population(5, { groups: 5, epsilon: 2 }).table,
      't.fairness.json': '{"version": 1, "tolerance": 0.01}',
    });
    const kept = json('learn', 't.csv', '--out', 'a.json');
    expect(kept).toMatchObject({
      method: 'none',
      chosen: 0,
      keepsBaseline: true,
      error: kept.candidates[0].error,
    });
    expect(json('audit', 't.csv', '--model', 'a.json').rows).toBe(4000);
    const forced = json('learn', 't.csv', '--learner', 'linear', '--tolerance', '0', '--out', 'b.json');
    expect(forced).toMatchObject({
      method: 'one-step',
      chosen: 1,
      candidates: [{}, { widenedTo: null, losesMostOfLead: true }],
    });
    expect(learnDocument(forced)[0].title).toMatch(/over half|no better than a constant/);
  });
});
