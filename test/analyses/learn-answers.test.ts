import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { learnDocument } from '../../src/analyses/learn/describe';
import { differenceOf, subsamplesOf } from '../../src/analyses/learn/noise';
import { describeSweep } from '../../src/analyses/sweep/describe';
import { leastEpsilonOf } from '../../src/analyses/sweep/result';
import { wholePart } from '../../src/cohort/people/parts';
import { worded } from '../../src/common/map-messages';
import { seededRandom } from '../../src/common/random';
import { audit, learn, sweep } from '../../src/index';
import { plainText } from '../../src/render/rich-text';
import { scoreByTheManual } from '../models/manual';
import { population, trueGap } from '../models/population';
import { mean, range } from '../models/support';
import { workspace } from '../support/cli';
import { run } from '../support/jobs';

const train = (table, runs, start = 'features', settings = {}) =>
  run('candidates', table, { group: 'group', ...settings }, { learner: 'linear', start, runs });
const answerOf = (result, chosen) => worded(learnDocument(result, chosen)[0]);

describe('the difference between two models on the same people', () => {
  it('has an interval that covers the truth, and is as wide as a paired one', () => {
    const random = seededRandom(1);
    const intervals = range(400).map((seed) => {
      // The second errs wherever the first does, and for one in twenty of everyone besides.
      const draws = range(600).map(random);
      const rateUnder = (share) =>
        subsamplesOf(wholePart(600), seed).map(({ rows }) =>
          mean(Array.from(rows, (row) => +(draws[row] < share))),
        );
      return differenceOf([rateUnder(0.35)], rateUnder(0.3), 0.95);
    });
    expect(mean(intervals.map(({ low, high }) => +(low <= 0.05 && high >= 0.05)))).toBeGreaterThan(0.92);
    const paired = 2 * 1.96 * Math.sqrt((0.05 * 0.95) / 600);
    expect(mean(intervals.map(({ low, high }) => high - low))).toBeLessThan(1.15 * paired);
  });

  it('allows for the spread of runs, by Student’s t', () => {
    const steady = (figure) => range(21).map(() => figure);
    const { estimate, high } = differenceOf([0.1, 0.2, 0.3, 0.4, 0.5].map(steady), steady(0.1), 0.95);
    expect(estimate).toBeCloseTo(0.2, 9);
    expect(high - estimate).toBeCloseTo(2.776 * Math.sqrt(0.025 / 5), 2);
  });
});

describe('the trainer’s answer', () => {
  it('condemns no model that measures worse on both counts by noise alone', async () => {
    const { people } = population(99, { size: 20_000 });
    const tones = [];
    for (const seed of range(8)) {
      const result = await train(population(seed, { size: 2400 }).table, [
        { method: 'one-step', tolerance: 0.01 },
      ]);
      const [baseline, model] = result.candidates;
      if (model.error <= baseline.error || model.gap.estimate <= baseline.gap.estimate) continue;
      tones.push(answerOf(result).tone);
      if (tones.at(-1) !== 'bad') continue;
      const [before, after] = result.candidates.map((each) =>
        trueGap(people, (one) => scoreByTheManual(each.model, one)),
      );
      expect(after).toBeGreaterThan(before + 0.01);
    }
    expect(tones.filter((tone) => tone === 'unsure').length).toBeGreaterThan(2);
  });

  it('says in red that a gap grows, where it does', async () => {
    // Almost nobody passes this cut-off, so the baseline has no gap to speak of.
    const { table } = population(1, { shift: 1.2 });
    const settings = { prediction: 'merit', threshold: 5 };
    const result = await train(table, [{ method: 'one-cut-off', tolerance: null }], 'score', settings);
    expect(answerOf(result)).toMatchObject({ tone: 'bad', title: expect.stringContaining('the gap grows') });
  });

  it('gives a clear fall with its price, names each point, and draws two intervals', async () => {
    const runs = [0.01, 0.05].map((tolerance) => ({ method: 'one-step', tolerance }));
    const result = await train(population(1, { size: 8000, shift: 1.2, hint: 0.4 }).table, runs);
    const [{ tone, title, text }, { chart }] = worded(learnDocument(result, 2));
    const [before, , after] = result.candidates.map(({ gap }) => (100 * gap.estimate).toFixed(1));
    expect([tone, title]).toEqual([
      'info',
      expect.stringContaining(`falls from ${before} to ${after} points`),
    ]);
    expect(plainText(text)).toMatch(/leans on proxies.*On held-out rows/);
    expect(chart.points.map(({ label, xRange, yRange }) => [label, !!xRange, !!yRange])).toEqual([
      ['Baseline', true, true],
      ['One-step (1)', false, false],
      ['One-step (5)', true, true],
    ]);
  });
});

describe('the price of privacy', () => {
  const options = { group: 'group', learner: 'linear', seeds: 4 };
  const swept = (shape, epsilons) =>
    sweep(workspace({ 't.csv': population(1, shape).table }).path('t.csv'), { ...options, epsilons });

  it('concludes with the least ε that works, and says what a smaller one does', async () => {
    const result = await swept({ size: 8000, shift: 1.2, hint: 0.4 }, [0.02, 6, 8]);
    expect(result.leastEpsilon).toBe(6);
    const { error, added } = result.points.find(({ epsilon }) => epsilon === 6);
    expect(added.error.estimate).toBeCloseTo(error.mean - result.withTrueGroups.error, 9);
    expect(describeSweep(result)[0]).toMatchObject({
      title: expect.stringContaining('Down to ε = 6'),
      text: expect.stringContaining('At ε = 0.02, the reports are too noisy'),
    });
  });

  it('recommends no ε where there is no gap to narrow', async () => {
    const result = await swept({ size: 1500 }, [2, 4]);
    expect(result.leastEpsilon).toBeNull();
    expect(describeSweep(result)[0]).toMatchObject({
      tone: 'unsure',
      title: expect.stringContaining('cannot show'),
    });
  });

  it('takes a price only where its interval is above 0, and passes no ε below one', () => {
    const point = (epsilon, low) => ({
      method: 'one-step',
      epsilon,
      refused: 0,
      added: { error: { estimate: 0.02, low, high: 0.05 }, gap: null },
      gapChange: { estimate: -0.1, low: -0.15, high: -0.05 },
    });
    expect(leastEpsilonOf([point(1, -0.01), point(2, -0.01), point(4, -0.01)])).toBe(1);
    expect(leastEpsilonOf([point(1, -0.01), point(2, 0.01), point(4, -0.01)])).toBe(4);
    expect(leastEpsilonOf([point(1, -0.01), point(4, 0.01)])).toBeNull();
    const unsure = (epsilon) => ({
      ...point(epsilon, -0.01),
      gapChange: { estimate: -0.1, low: -0.21, high: 0.01 },
    });
    expect(leastEpsilonOf([unsure(1), point(2, -0.01), unsure(4)])).toBe(2);
  });
});

describe('the choices of training in the settings file', () => {
  const { table } = population(1, { size: 1500, shift: 1.2 });
  const saved = (settings) => {
    const file = JSON.stringify({ version: 2, group: 'group', label: 'label', ...settings });
    const { path } = workspace({ 't.csv': table, 't.fairness.json': file });
    let models = 0;
    const model = async (options) => {
      const out = path(`${models++}.json`);
      await learn(path('t.csv'), { ...options, out });
      return JSON.parse(readFileSync(out, 'utf8'));
    };
    return { path: path('t.csv'), model };
  };

  it('are followed by learn, give way to its flags, and leave the audit as it is', async () => {
    const { path, model } = saved({
      trainingLearner: 'linear',
      trainingTolerance: 0.2,
      trainingCriterion: 'demographic-parity',
      trainingSeed: 7,
      prediction: 'merit',
      threshold: 1,
    });
    const own = { tolerance: 0.2, criterion: 'demographic-parity', seed: 7 };
    expect(await model()).toMatchObject({ ...own, base: { kind: 'mixture' } });
    const flags = { tolerance: 0.03, criterion: 'equal-opportunity', seed: 2 };
    expect(await model(flags)).toMatchObject(flags);
    expect(await audit(path)).toMatchObject({ tolerance: 0.05, criterion: 'equalized-odds' });
  });

  it('give the task and the model that was picked', async () => {
    const score = { prediction: 'merit', trainingStart: 'score' };
    expect(await saved(score).model()).toMatchObject({ method: 'cut-offs' });
    const { model } = saved({ ...score, trainingModel: { method: 'group-blind', tolerance: 0.05 } });
    expect(await model()).toMatchObject({ method: 'group-blind', tolerance: 0.05 });
    expect(await model({ method: 'cut-offs' })).toMatchObject({ method: 'cut-offs', tolerance: 0.01 });
  });

  it('are refused where the picked model cannot be made for the task', async () => {
    await expect(saved({ trainingModel: { method: 'cut-offs' } }).model()).rejects.toThrow('cannot be made');
  });

  it('are followed by sweep', async () => {
    const { path } = saved({
      sweepLearner: 'linear',
      sweepTolerance: 0.04,
      sweepEpsilons: [3],
      sweepSeeds: 2,
    });
    expect(await sweep(path)).toMatchObject({
      learner: 'linear',
      tolerance: 0.04,
      seeds: 2,
      points: [{ epsilon: 3 }, { epsilon: 3 }],
    });
  });
});
