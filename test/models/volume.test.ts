import { describe, expect, it } from 'vitest';
import { holdOut } from '../../src/cohort/people/parts';
import { respond } from '../../src/collect/draw';
import { seededRandom } from '../../src/common/random';
import { errorRate, shareByChance, volumeOf } from '../../src/models/methods';
import { cutNearest } from '../../src/models/volume';
import { seededEntropy } from '../../src/stats/channels/entropy';
import { channelOf } from '../../src/stats/channels/channel';
import { dataFile, hasData } from '../support/data';
import { csv } from '../support/jobs';
import { population } from './population';
import { gapOf, mean, range } from './support';
import { decided, setOf, trainerFor } from './training';

const SCORE = { group: 'group', prediction: 'merit' };
const tableOf = (people, columns = ['merit', 'area', 'label']) =>
  csv([['group', ...columns], ...people.map((one) => [one.report, ...columns.map((name) => one[name])])]);
const ratioOf = (rates) => Math.min(...rates) / Math.max(...rates);
const ratesOf = (people, chances, groups) =>
  groups.map((a) => mean([...chances].filter((_, row) => people[row].group === a)));

it('cuts between the scores whose weight above is nearest, and never around them all', () => {
  const random = seededRandom(1);
  for (const size of range(200)) {
    const scores = Float64Array.from([0, 9, ...range(size).map(() => Math.floor(10 * random()))]);
    const [weights, share] = [scores.map(() => random() ** 3), random()];
    const off = (cut) =>
      Math.abs(mean(weights.map((w, at) => w * Number(scores[at] > cut))) / mean(weights) - share);
    const distinct = [...new Set(scores)].sort();
    const [low, high] = cutNearest(scores, weights, share);
    expect(high).toBe(distinct[distinct.indexOf(low) + 1]);
    expect(off(low)).toBeCloseTo(Math.min(...distinct.slice(0, -1).map(off)), 12);
  }
});

describe('a volume', () => {
  it.each([
    ['cut-offs', 'equalized-odds', false],
    ['cut-offs', 'demographic-parity', true],
    ['group-blind', 'equal-opportunity', false],
    ['group-blind', 'accuracy-parity', true],
  ])(
    'is held by %s for %s, under weights, counts and blanks, randomized: %s',
    async (method, criterion, randomized) => {
      const people = population(1, { size: 1000, shift: 1, blanks: 0.2 }).people.map((one, at) => ({
        ...one,
        n: 1 + (at % 3),
        w: one.label ? 3 : 1,
      }));
      const table = tableOf(people, ['merit', 'area', 'label', 'n', 'w']);
      const set = { ...(await setOf(table, { ...SCORE, count: 'n', weight: 'w' }, 'score')), favourable: 0 };
      const trainer = trainerFor(set, { criterion, randomized, volume: 0.3 });
      for (const fit of [trainer.baseline(), trainer.fit(method, 0.02)]) {
        const chances = decided(set, fit);
        const approved = mean(people.map(({ n, w }, row) => n * w * (1 - chances[row])));
        expect(Math.abs(approved / mean(people.map(({ n, w }) => n * w)) - 0.3)).toBeLessThan(0.005);
        expect(randomized || chances.every(Number.isInteger)).toBe(true);
      }
    },
  );

  it('is refused by the methods that cannot hold it', async () => {
    const set = await setOf(population(1, { size: 200 }).table, { group: 'group' });
    for (const [learner, method] of [
      ['linear', 'one-step'],
      ['trees', 'two-step'],
    ])
      expect(() => trainerFor(set, { learner, volume: 0.3 }).fit(method, null)).toThrow(
        /cannot hold the share/,
      );
  });
});

describe('the impact ratio', () => {
  it.each([2, 3])('of cut-offs for %s groups is the highest within the loss', async (groups) => {
    const people = population(groups, { size: 600, groups, shift: 1.5 }).people.map((one) => ({
      ...one,
      merit: Math.round(one.merit * (groups === 2 ? 20 : 5)),
      n: 100_000,
    }));
    const set = await setOf(tableOf(people, ['merit', 'label', 'n']), { ...SCORE, count: 'n' }, 'score');
    const trainer = trainerFor(
      { ...set, favourable: 1 },
      { criterion: 'impact-ratio', maxLoss: 0.005, volume: 0.3 },
    );
    const figuresOf = (own, chances) => ({
      error: own.reduce((total, { label }, at) => total + Math.abs(label - chances[at]), 0) / people.length,
      volume: (mean(chances) * own.length) / people.length,
      rates: [mean(chances)],
    });
    const thresholds = [...new Set(people.map(({ merit }) => merit))];
    const ways = range(groups)
      .map((a) => people.filter(({ group }) => group === a))
      .map((own) =>
        thresholds.map((cut) =>
          figuresOf(
            own,
            own.map(({ merit }) => Number(merit >= cut)),
          ),
        ),
      )
      .reduce((all, more) =>
        all.flatMap((a) =>
          more.map((b) => ({
            error: a.error + b.error,
            volume: a.volume + b.volume,
            rates: [...a.rates, ...b.rates],
          })),
        ),
      );
    const most = figuresOf(people, decided(set, trainer.baseline())).error + 0.005;
    // With so many people in each row, the allowance for noise is under 0.001.
    const within = ways.filter(({ error, volume }) => error < most - 0.001 && Math.abs(volume - 0.3) < 0.002);
    const best = Math.max(...within.map(({ rates }) => ratioOf(rates)));
    const chances = decided(set, trainer.fit('cut-offs', null));
    expect(best).toBeGreaterThan(0.4);
    expect(figuresOf(people, chances).error).toBeLessThanOrEqual(most);
    expect(ratioOf(ratesOf(people, chances, range(groups)))).toBeGreaterThan(best - 0.01);
  });

  it('stops short of parity, holds the baseline’s share, and leaves a tiny group alone', async () => {
    const tiny = range(12).map((at) => ({
      group: 2,
      report: 'g2',
      merit: at / 10 - 2,
      area: 'a0',
      label: 0,
    }));
    const people = [...population(1, { size: 2000, shift: 1 }).people, ...tiny];
    const set = { ...(await setOf(tableOf(people), { ...SCORE, threshold: 0.5 }, 'score')), favourable: 1 };
    const trainer = trainerFor(set, { criterion: 'impact-ratio', maxLoss: 0.5 });
    for (const method of ['cut-offs', 'group-blind']) {
      const fit = trainer.fit(method, null);
      const [first, second, third] = ratesOf(people, decided(set, fit), range(3));
      expect(first / second).toBeGreaterThan(0.88);
      expect(first / second).toBeLessThanOrEqual(1);
      expect(mean(decided(set, fit))).toBeCloseTo(mean(people.map(({ merit }) => Number(merit >= 0.5))), 2);
      expect([third, fit.leftOut]).toEqual([0, [2]]);
    }
  });
});

it.each([
  ['cut-offs', 'trees', false],
  ['cut-offs', 'trees', true],
  ['one-step', 'linear', true],
  ['two-step', 'trees', true],
])(
  '%s by %s, randomized: %s, closes only the gap between the groups to compare',
  async (method, learner, randomized) => {
    const people = population(1, { size: 900, groups: 3, shift: 2 }).people.map((one) => ({
      ...one,
      merit: (one.merit - Number(one.group === 1)).toFixed(1),
    }));
    const [settings, start] = method === 'two-step' ? [{ threshold: 0 }, 'decisions'] : [{}, 'score'];
    const set = await setOf(tableOf(people), { ...SCORE, ...settings }, start);
    const trainer = trainerFor(set, {
      criterion: 'demographic-parity',
      learner,
      randomized,
      compared: [1, 2],
    });
    const [first, second, third] = ratesOf(people, decided(set, trainer.fit(method, 0.02)), range(3));
    expect(Math.abs(second - third)).toBeLessThan(0.0201);
    expect(third - first).toBeGreaterThan(0.05);
  },
);

it('trees that tell few kinds of people apart say what their own rule misses', async () => {
  const people = population(1, { size: 2000, shift: 1 }).people.map((one) => ({
    ...one,
    merit: Number(one.merit > 0.5),
  }));
  const set = await setOf(tableOf(people), { group: 'group', label: 'label' });
  const fit = trainerFor(set, { criterion: 'demographic-parity' }).fit('one-step', 0);
  const [first, second] = ratesOf(people, fit.chances, [0, 1]);
  expect(fit.missed).toEqual({ gap: expect.closeTo(Math.abs(first - second), 9), mixtureMeets: true });
  expect(new Set(fit.chances)).toEqual(new Set([0, 1]));
});

// One split. `npm run bench -- alternatives` has the means of four.
it.skipIf(!hasData)(
  'trees on Adult narrow a gap and raise a ratio with nobody decided by chance',
  async () => {
    const settings = {
      label: 'income',
      positive: '>50K',
      group: 'sex',
      exclude: ['race', 'native-country', 'fnlwgt'],
    };
    const set = { ...(await setOf({ path: dataFile('fairness', 'adult.csv') }, settings)), favourable: 1 };
    const [groups] = set.groupings;
    const [training, test] = holdOut(set, 0.25, 1);
    const held = (values) => Array.from(test.rows, (row) => values[row]);
    const people = held(groups.reports).map((group) => ({ group }));
    const scored = ({ chances }) => {
      const [error, volume, byChance] = [errorRate, volumeOf, shareByChance].map((of) =>
        of(set, test, (row) => chances[row]),
      );
      expect(byChance).toBe(0);
      const truth = {
        labels: held(set.label.bits),
        reports: held(groups.reports),
        criterion: 'equalized-odds',
      };
      return {
        error,
        volume,
        gap: gapOf(truth, held(chances), 2, Infinity),
        ratio: ratioOf(ratesOf(people, held(chances), [0, 1])),
      };
    };

    const fit = trainerFor(set, {}, training).fit('one-step', 0.01);
    expect(fit.missed).toEqual({ gap: expect.closeTo(0.018, 2), mixtureMeets: true });
    const even = scored(fit);
    // One split's error has a standard error of 0.003, and its gap one of 0.026.
    expect(even.error).toBeLessThan(0.137 + 0.003);
    expect(even.gap).toBeLessThan(0.025 + 0.026);

    const trainer = trainerFor(set, { criterion: 'impact-ratio', volume: 0.2, maxLoss: 0.01 }, training);
    const before = scored(trainer.baseline());
    expect(before.ratio).toBeCloseTo(0.33, 1);
    const [response, entropy] = [{ categories: 2, epsilon: 2 }, seededEntropy(1)];
    const noisy = {
      ...groups,
      channel: channelOf([response]),
      reports: groups.reports.map((a) => respond(a, response, entropy)),
    };
    for (const [seen, least] of [
      [groups, 0.55],
      [noisy, 0.5],
    ]) {
      const { error, volume, ratio } = scored(trainer.fit('one-step', null, seen));
      expect(ratio).toBeGreaterThanOrEqual(least);
      expect(error - before.error).toBeLessThanOrEqual(0.01);
      expect(Math.abs(volume - 0.2)).toBeLessThanOrEqual(0.01);
    }
  },
);
