import { describe, expect, it } from 'vitest';
import { describeRule } from '../../src/analyses/learn/describe-rule';
import { textOf } from '../../src/common/message';
import { tally } from '../../src/cohort/totals/tally';
import { seededRandom } from '../../src/common/random';
import { decisionsToAudit } from '../../src/models/fit';
import { scoreThresholds } from '../../src/models/scores/thresholds';
import { minimize } from '../../src/models/solvers/linear-program';
import { channelOf } from '../../src/stats/channels/channel';
import { auditCriterion } from '../../src/stats/rates/audit';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { codesOf, csv, run } from '../support/jobs';
import { scoreByTheManual } from './manual';
import { population, trueGap } from './population';
import { errorOf, gapOf, mean, range } from './support';
import { decided, setOf, trainerFor } from './training';

const mend = (table, tolerance, options = {}, methods = ['cut-offs']) =>
  run(
    'candidates',
    table,
    { group: 'group', prediction: 'merit' },
    { start: 'score', runs: methods.map((method) => ({ method, tolerance })), ...options },
  );

const CONDITIONS = {
  'equalized-odds': [[0], [1]],
  'equal-opportunity': [[1]],
  'demographic-parity': [[0, 1]],
};

/** Every way to give each group a threshold, with its error and its differences between groups. */
function enumerated(people, groups, criterion) {
  const thresholds = [...new Set(people.map(({ merit }) => merit)), Infinity];
  const ways = range(groups).reduce(
    (all) => all.flatMap((way) => thresholds.map((one) => [...way, one])),
    [[]],
  );
  return ways.map((way) => {
    const decision = ({ merit, group }) => Number(merit >= way[group]);
    const differences = CONDITIONS[criterion].flatMap((labels) => {
      const rates = range(groups).map((a) =>
        mean(people.filter(({ group, label }) => group === a && labels.includes(label)).map(decision)),
      );
      return rates.flatMap((first) => rates.map((second) => first - second));
    });
    return { error: mean(people.map((one) => Math.abs(one.label - decision(one)))), differences };
  });
}

describe('cut-offs by true group', () => {
  it.each(Object.keys(CONDITIONS))(
    'match the best mixture of thresholds, or the best single ones, under %s',
    async (criterion) => {
      for (const seed of range(8)) {
        const [groups, tolerance] = [2 + (seed % 2), [0, 0.02, 0.1][seed % 3]];
        const people = population(seed, { size: 90, groups, shift: 1 }).people.map((one) => ({
          ...one,
          merit: Math.round(one.merit * (groups === 2 ? 3 : 1)),
        }));
        const ways = enumerated(people, groups, criterion);
        const { values: shares } = minimize({
          costs: ways.map(({ error }) => error - 1),
          rows: [
            ways.map(() => 1),
            ...ways[0].differences.map((_, at) => ways.map(({ differences }) => differences[at])),
          ],
          limits: [1, ...ways[0].differences.map(() => tolerance)],
        });
        const best = shares.reduce((error, share, at) => error + share * (ways[at].error - 1), 1);
        const plain = ways.filter(({ differences }) => Math.max(...differences) <= tolerance + 1e-9);
        const table = csv([
          ['group', 'merit', 'label'],
          ...people.map(({ report, merit, label }) => [report, merit, label]),
        ]);
        const set = await setOf(table, { group: 'group', prediction: 'merit' }, 'score');
        const trained = (randomized) => {
          const fit = trainerFor(set, { criterion, randomized }).fit('cut-offs', tolerance);
          const chances = decided(set, fit);
          const labels = people.map(({ label }) => label);
          const reports = people.map(({ group }) => group);
          const gap = gapOf({ labels, reports, criterion }, chances, groups, Infinity);
          return { error: errorOf(labels, chances), gap, chances, missed: fit.missed };
        };
        const { error, gap } = trained(true);
        expect(error).toBeCloseTo(best, 5);
        expect(error).toBeLessThanOrEqual(Math.min(...plain.map((way) => way.error)) + 1e-6);
        expect(gap).toBeLessThanOrEqual(tolerance + 1e-5);

        const single = trained(false);
        const leastWithin = Math.min(...plain.map((way) => way.error));
        expect(single.chances.every(Number.isInteger)).toBe(true);
        expect(new Set(single.chances).size).toBe(2);
        if (single.missed) {
          expect(single.missed).toEqual({ gap: expect.closeTo(single.gap, 9), mixtureMeets: true });
          // It misses only where meeting the tolerance costs a standard error more.
          expect(leastWithin).toBeGreaterThan(single.error + 0.5 / Math.sqrt(people.length));
        } else {
          expect(single.gap).toBeLessThanOrEqual(tolerance + 1e-6);
          expect(single.error).toBeCloseTo(leastWithin, 9);
        }
      }
    },
  );

  it('are the same for a score that runs the other way, and for counted rows', async () => {
    const people = population(1, { size: 600, shift: 1 }).people;
    const rows = (merit, times) =>
      people.flatMap((one, at) => times(1 + (at % 3)).map((n) => [one.report, merit(one), one.label, n]));
    const header = ['group', 'merit', 'label', 'n'];
    const options = { holdout: 0, count: 'n' };
    const mended = (all) =>
      run(
        'candidates',
        csv([header, ...all]),
        { group: 'group', prediction: 'merit', count: 'n' },
        { ...options, start: 'score', runs: [{ method: 'cut-offs', tolerance: 0.01 }] },
      );
    const repeated = await mended(
      rows(
        ({ merit }) => merit,
        (n) => range(n).map(() => 1),
      ),
    );
    const flipped = await mended(
      rows(
        ({ merit }) => 700 - 100 * merit,
        (n) => [n],
      ),
    );
    expect(flipped.candidates[1].error).toBeCloseTo(repeated.candidates[1].error, 6);
    expect(codesOf(flipped)).toContain('low-scores');
  });
});

describe('mending a score by privatized groups', () => {
  it('closes the true gap, with the group or without it', async () => {
    const shape = { size: 10_000, epsilon: 2, shift: 0.9 };
    const { candidates } = await mend(population(1, shape).table, 0.01, {}, ['cut-offs', 'group-blind']);
    const { people } = population(2, shape);
    const [before, ...after] = candidates.map(({ model }) =>
      trueGap(people, (one) => scoreByTheManual(model, one, one.report)),
    );
    expect(before).toBeGreaterThan(0.2);
    for (const gap of after) expect(gap).toBeLessThan(0.07);
    for (const { error } of candidates) expect(error).toBeLessThan(candidates[0].error + 0.02);
  });

  it.each([
    [2, 1],
    [3, 2],
  ])('gives intervals that cover the true gap, in %s groups at ε = %s', (groups, epsilon) => {
    const channel = channelOf([{ categories: groups, epsilon }]);
    const thresholds = [0.3, 0.7, 0.5].slice(0, groups);
    const postProcessing = {
      kind: 'cut-offs',
      steps: thresholds.map((threshold) => [{ threshold, chance: 1 }]),
    };
    // Group a's scores are uniform from 0.1·a to 1 + 0.1·a.
    const rates = range(groups).map((a) =>
      thresholds.reduce((rate, cut, r) => rate + channel.q(r, a) * (1 + 0.1 * a - cut), 0),
    );
    const truth = Math.max(...rates) - Math.min(...rates);
    const random = seededRandom(1);
    const gaps = range(400).map(() => {
      const members = range(800).map(() => Math.floor(random() * groups));
      const scores = Float64Array.from(members, (a) => random() + 0.1 * a);
      const kept = channel.q(0, 0) - channel.q(1, 0);
      const reports = Uint8Array.from(members, (a) => (random() < kept ? a : Math.floor(random() * groups)));
      const fit = {
        base: { kind: 'score', below: false },
        chances: new Uint8Array(800),
        scores,
        postProcessing,
      };
      const decisions = decisionsToAudit(fit, reports, channel);
      const options = { confidence: 0.95, tolerance: 0, postProcessing: decisions.postProcessing };
      return auditCriterion(
        tally({ decisions: [decisions] }, { channel, reports }),
        'demographic-parity',
        options,
      ).gap;
    });
    expect(coverageOf(gaps, truth)).toBeGreaterThan(0.94);
    expect(relativeWidth(gaps, truth, [0, 1])).toBeLessThan(WIDEST);
    expect(Math.abs(mean(gaps.map(({ estimate }) => estimate)) - truth)).toBeLessThan(0.02);
    expect(mean(gaps.map(({ low, high }) => high - low))).toBeLessThan(0.3);
  });

  it.each([
    [false, [0.41, 0.38], ['0.41 or more', '0.38 to under 0.41', 'under 0.38'], ['0.5 or more', 'under 0.5']],
    [true, [0.38, 0.41], ['under 0.38', '0.38 to under 0.41', '0.41 or more'], ['under 0.5', '0.5 or more']],
  ])('is told as a table of bands, where low scores pass: %s', (below, [first, second], own, common) => {
    const [{ rows }] = describeRule({
      base: { kind: 'score', column: 'score', threshold: 0.5, below },
      postProcessing: {
        steps: [
          [
            { threshold: first, chance: 1 },
            { threshold: second, chance: 0.3 },
          ],
          [],
          [{ threshold: null, chance: 0.2 }],
        ],
      },
      groups: ['female', 'male', 'other'],
      groupColumns: [{ column: 'sex', epsilon: 1 }],
      label: { positive: 'yes' },
    });
    expect(rows.map(([group, ...rest]) => [textOf(group), ...rest])).toEqual([
      ['female', own[0], 1],
      ['female', own[1], 0.3],
      ['female', own[2], 0],
      ['male', 'any', 0],
      ['other', 'any', 0.2],
      ['No group given', common[0], 1],
      ['No group given', common[1], 0],
    ]);
  });

  it('is compared with a new model that has the score among its features', async () => {
    const { candidates } = await mend(population(1, { size: 1000 }).table, 0.05, {}, ['one-step']);
    expect(candidates[1].error).toBeLessThan(candidates[0].error + 0.03);
  });

  it('is refused for a column of decisions', async () => {
    await expect(
      mend(population(1, { size: 200 }).table, null, { prediction: 'area' }),
    ).rejects.toMatchObject({ code: 'not-scores' });
  });
});

it.each([true, false])('score thresholds let through exactly their bands, with below = %s', (below) => {
  const random = seededRandom(1);
  const scores = new Float64Array(500).map(() => (random() - 0.5) * 10 ** Math.floor(6 * random() - 3));
  const { thresholds, bands } = scoreThresholds(scores, below, { rows: Uint32Array.from(scores.keys()) }, 40);
  expect(bands.length).toBeLessThanOrEqual(41);
  thresholds.forEach((threshold, at) => {
    const passing = range(500).filter((row) => threshold === null || scores[row] >= threshold !== below);
    expect(
      bands
        .slice(0, at + 1)
        .flatMap(({ rows }) => [...rows])
        .sort((a, b) => a - b),
    ).toEqual(passing);
  });
});
