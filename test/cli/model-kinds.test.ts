import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { audit, learn, predict, sweep } from '../../src/index';
import { parseModel } from '../../src/models/files/model';
import { scoreByTheManual } from '../models/manual';
import { population, trueGap } from '../models/population';
import { range } from '../models/support';
import { workspace } from '../support/cli';
import { frameOf, recordsOf } from '../support/jobs';

const SHAPE = { size: 1500, groups: 3, epsilon: 3, shift: 1.2, blanks: 0.1 };
const SCORE = { prediction: 'merit', tolerance: 0.02 };

async function trained(options, shape = SHAPE) {
  const fresh = population(2, shape);
  // The new people have an area that training never saw.
  const { path } = workspace({
    't.csv': population(1, shape).table,
    'new.csv': fresh.table.replace(',a1,', ',moon,'),
  });
  await learn(path('t.csv'), { group: 'group', ...options, out: path('m.json') });
  return { path, people: fresh.people, model: JSON.parse(readFileSync(path('m.json'), 'utf8')) };
}

describe('every kind of model', () => {
  it.each([
    ['a linear model', { learner: 'linear', tolerance: 0.02 }, 'mixture'],
    ['plain trees', { learner: 'trees', method: 'none' }, 'trees'],
    ['fair trees', { learner: 'trees', tolerance: 0.02 }, 'trees'],
    ['trees in two steps', { learner: 'trees', method: 'two-step', tolerance: 0.02 }, 'trees'],
    ['cut-offs', { ...SCORE, method: 'cut-offs' }, 'score'],
    ['one cut-off', { ...SCORE, method: 'one-cut-off', threshold: 2 }, 'score'],
    ['a group-blind correction', { ...SCORE, method: 'group-blind' }, 'trees'],
  ])('is scored from the manual as predict scores it, and can be audited: %s', async (_, options, kind) => {
    const { path, model, people } = await trained(options);
    expect(model).toMatchObject({ version: 2, base: { kind }, method: options.method ?? 'one-step' });
    await predict(path('new.csv'), { model: path('m.json'), out: path('p.csv') });
    const [, ...records] = await recordsOf(frameOf({ path: path('p.csv') }));
    const misses = records.map(([report, merit, area, , probability]) =>
      Math.abs(probability - scoreByTheManual(model, { merit, area }, report)),
    );
    expect(Math.max(...misses)).toBeLessThan(1e-8);
    expect(new Set(records.map((record) => record[4])).size).toBeGreaterThan(1);
    const { gap } = await audit(path('new.csv'), { model: path('m.json') });
    const reporters = people.filter(({ report }) => report !== '');
    const truth = trueGap(reporters, (one) => scoreByTheManual(model, one, one.report));
    expect(Math.abs(gap.estimate - truth)).toBeLessThan(0.06);
  });

  it.each([
    ['cut-offs', false],
    ['two-step', true],
  ])('needs a seed, and gives one, only if it draws: %s', async (method, draws) => {
    const { path } = await trained({ ...SCORE, method, threshold: 1 });
    const [first, second] = await Promise.all(
      ['p.csv', 'q.csv'].map(async (out) => ({
        ...(await predict(path('new.csv'), { model: path('m.json'), out: path(out) })),
        text: readFileSync(path(out), 'utf8'),
      })),
    );
    expect([first.seed !== 0, first.byChance > 0, first.text !== second.text]).toEqual([draws, draws, draws]);
    await predict(path('new.csv'), { model: path('m.json'), out: path('r.csv'), seed: first.seed });
    expect(readFileSync(path('r.csv'), 'utf8')).toBe(first.text);
  });

  it('that reads no group predicts without one, and takes a blank number', async () => {
    const { path, model } = await trained({ learner: 'trees', tolerance: 0.02 });
    writeFileSync(path('few.csv'), 'area,merit\nA0,\na2,1.5\n');
    await predict(path('few.csv'), { model: path('m.json'), out: path('p.csv') });
    const [, ...records] = await recordsOf(frameOf({ path: path('p.csv') }));
    for (const [area, merit, probability] of records)
      expect(Number(probability)).toBeCloseTo(scoreByTheManual(model, { area, merit }), 8);
    const damaged = (change) => () =>
      parseModel(JSON.stringify({ ...model, base: { ...model.base, ...change } }));
    expect(damaged({ encoding: [] })).toThrow('do not fit');
    expect(damaged({ correction: [[1]] })).toThrow('do not fit');
    expect(damaged({ label: { base: [0], trees: [{ column: 0 }] } })).toThrow(
      expect.objectContaining({ code: 'bad-model' }),
    );
  });
});

it('trees name no value that only a few people share', async () => {
  const rare = range(4).map(() => 'g0,-3,Quillfeather,1\n');
  const { path } = workspace({ 't.csv': population(1, { size: 600 }).table + rare.join('') });
  const { candidates } = await learn(path('t.csv'), {
    group: 'group',
    learner: 'trees',
    holdout: 0,
    out: path('m.json'),
  });
  expect(JSON.stringify(candidates)).toContain('"a1"');
  expect(JSON.stringify(candidates)).not.toContain('Quillfeather');
});

it('the sweep keeps to the groups to compare', async () => {
  const { path } = workspace({ 't.csv': population(1, { size: 3000, groups: 3, shift: 2 }).table });
  const options = { learner: 'linear', epsilons: [4], seeds: 1, criterion: 'demographic-parity' };
  const { compared, baseline } = await sweep(path('t.csv'), { ...options, compare: ['g1', 'g2'] });
  expect(compared).toEqual(['g1', 'g2']);
  expect(baseline.gap).toBeLessThan((await sweep(path('t.csv'), options)).baseline.gap / 2);
});

it('the sweep takes trees', async () => {
  const { path } = workspace({ 't.csv': population(1, { size: 3000, shift: 1.2 }).table });
  const { points, baseline } = await sweep(path('t.csv'), {
    group: 'group',
    learner: 'trees',
    epsilons: [3],
    seeds: 1,
  });
  expect(points).toHaveLength(2);
  for (const { gap } of points) expect(gap.mean).toBeLessThan(baseline.gap);
});
