import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { audit, explain, learn, predict } from '../../src/index';
import { population } from '../models/population';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { codesOf, csv } from '../support/jobs';

const NOISY = { size: 1500, epsilon: 1, shift: 1.2 };
const DECLARED = { columns: { group: { privatized: { epsilon: 1 } } } };
const unmarked = (seed, shape = NOISY) => population(seed, shape).table.replace(/ \(ldp.*\)/, '');
const rowsIn = (path) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
const released = (name) => join(ROOT, 'test', 'fixtures', 'release-0.1.0', name);

const TABLES = { 't.csv': unmarked(1), 'new.csv': unmarked(2) };
/** The text of each model, by what it was trained on and how. */
const models = new Map();

async function trained(options = {}, files = {}) {
  const tables = { ...TABLES, ...files };
  const space = workspace(tables);
  const model = space.path('m.json');
  const usual = { settings: DECLARED, group: 'group', learner: 'linear', tolerance: 0.05 };
  const key = JSON.stringify([{ ...usual, ...options }, tables['t.csv']]);
  if (models.has(key)) writeFileSync(model, models.get(key));
  else await learn(space.path('t.csv'), { ...usual, ...options, out: model });
  models.set(key, readFileSync(model, 'utf8'));
  return { ...space, model, table: space.path('new.csv'), out: space.path('p.csv') };
}

describe('a column whose ε was declared where the model was trained', () => {
  const asked = { code: 'open-question', question: { about: 'epsilon', column: 'group' } };

  it('is asked about in the copy, and each answer gives the gap of that reading', async () => {
    const { table, model, out } = await trained();
    await predict(table, { model, out, seed: 1 });
    const refusal = await audit(out).catch((error) => error);
    expect(refusal).toMatchObject(asked);

    const rows = rowsIn(out);
    const truthful = Math.E / (1 + Math.E);
    const gapWith = (weight) =>
      Math.max(
        ...['0', '1'].map((label) => {
          const [a, b] = ['g0', 'g1'].map((group) => {
            const own = rows.filter((row) => row[3] === label);
            const total = (some) => some.reduce((sum, row) => sum + weight(row[0] === group), 0);
            return total(own.filter((row) => row[5] === '1')) / total(own);
          });
          return Math.abs(a - b);
        }),
      );
    const gaps = [gapWith((isOwn) => isOwn - (1 - truthful)), gapWith(Number)];
    for (const [at, { settings, options }] of refusal.answers.entries()) {
      expect((await audit(out, options)).gap.estimate).toBeCloseTo(gaps[at], 9);
      expect((await audit(out, settings)).gap.estimate).toBeCloseTo(gaps[at], 9);
    }
  });

  it('is asked about by an audit or an explanation of the model, with a line that answers', async () => {
    const { table, model, cli } = await trained();
    await expect(explain(table, { model })).rejects.toMatchObject(asked);
    const { status, stderr } = cli('audit', 'new.csv', '--model', 'm.json');
    expect(status).toBe(2);
    const [, ...line] = stderr.trim().split('\n').at(-1).split(' ');
    expect(cli(...line).stdout).toContain('ε = 1');
  });

  it('is not asked about where the new table says what it holds', async () => {
    const { table, model, out, path } = await trained({}, { 'marked.csv': population(2, NOISY).table });
    expect((await audit(path('marked.csv'), { model })).groupColumns[0].epsilon).toBe(1);
    await predict(table, { model, out, epsilon: 2 });
    expect((await audit(out)).groupColumns[0].epsilon).toBe(2);
  });

  it('is asked about before a model that reads it decides', async () => {
    const { table, model, out } = await trained({ method: 'two-step' });
    const refusal = await predict(table, { model, out }).catch((error) => error);
    expect(refusal).toMatchObject(asked);
    expect((await predict(table, { model, out, ...refusal.answers[0].options })).rows).toBe(NOISY.size);
  });

  it('is asked about where it is the label', async () => {
    const settings = { columns: { label: { privatized: { epsilon: 3 } } } };
    const { table, model } = await trained({ settings });
    await expect(audit(table, { model })).rejects.toThrow('"label" was privatized at ε = 3');
  });

  it('is asked about for a model file that lists no declarations', async () => {
    const { table, model } = await trained();
    const file = JSON.parse(readFileSync(model, 'utf8'));
    writeFileSync(model, JSON.stringify({ ...file, training: { rows: file.training.rows } }));
    await expect(audit(table, { model })).rejects.toMatchObject(asked);
  });

  it('holds true values where training read its ε from a header that this table lacks', async () => {
    const { table, model } = await trained({ settings: false }, { 't.csv': population(1, NOISY).table });
    expect((await audit(table, { model })).groupColumns[0].epsilon).toBeNull();
  });
});

it('keeps a "did not say" of training with its own column', async () => {
  const { people } = population(1, { size: 900, groups: 3 });
  const races = ['White', 'Black', 'g2'];
  const text = csv([
    ['sex', 'race', 'merit', 'label'],
    ...people.map(({ report, merit, label }, at) => [report, races[at % 3], merit, label]),
  ]);
  const settings = { columns: { sex: { didNotSay: ['g2'] } } };
  const { table, model, out } = await trained({ settings, group: 'sex' }, { 't.csv': text, 'new.csv': text });
  await predict(table, { model, out });
  const each = { protected: ['sex', 'race'] };
  for (const result of [await audit(table, { model, ...each }), await audit(out, each)]) {
    const sizes = [result, ...result.otherReadings].map(({ groupColumns: [own] }) => [
      own.name,
      own.categories,
    ]);
    expect(Object.fromEntries(sizes)).toEqual({ sex: 2, race: 3 });
  }
});

it.each([
  ['lacks', /,[^,\n]*$/gm, ''],
  ['has left empty', /,[01]$/gm, ','],
])('says first that the model’s criterion needs outcomes which the table %s', async (_, cells, rest) => {
  const { cli } = await trained({ settings: false }, { 'new.csv': unmarked(2).replace(cells, rest) });
  const said = /^The model was made for equalized odds, which cannot be measured/;
  expect(cli('predict', 'new.csv', '--model', 'm.json', '--out', 'p.csv').stdout).toMatch(said);
  for (const args of [['p.csv'], ['new.csv', '--model', 'm.json']])
    expect(cli('audit', ...args).stdout).toMatch(said);
});

describe('a rule that cuts a score', () => {
  const { people } = population(1, { size: 1200, shift: 1.2 });
  const chance = ({ merit }) => Number((1 / (1 + Math.exp(1 - merit))).toFixed(3));
  const scored = (score) =>
    csv([
      ['group', 'score', 'area', 'label'],
      ...people.map((one, at) => [one.report, score(chance(one), at), one.area, one.label]),
    ]);
  const ruleOn = (method, training, given) =>
    trained(
      {
        settings: false,
        learner: undefined,
        method,
        prediction: 'score',
        threshold: method === 'two-step' ? training(0.5) : undefined,
      },
      { 't.csv': scored(training), 'new.csv': scored(given) },
    );
  const same = (score) => score;
  const percent = (score) => Math.round(100 * score);

  describe.each(['cut-offs', 'one-cut-off', 'group-blind', 'two-step'])('by %s', (method) => {
    it('leaves a row with no score undecided, and decides the others as before', async () => {
      const { table, model, out, path } = await ruleOn(method, same, (score, at) => (at === 3 ? '' : score));
      const result = await predict(table, { model, out });
      await predict(path('t.csv'), { model, out: path('whole.csv') });
      expect(result).toMatchObject({ rows: 1200, undecided: 1 });
      expect(result.notices.find(({ code }) => code === 'undecided').message).toContain('line 5');
      const [rows, whole] = [out, path('whole.csv')].map(rowsIn);
      expect(rows[3].slice(-2)).toEqual(['', '']);
      expect(rows.map((row) => row[4])).toEqual(whole.map((row, at) => (at === 3 ? '' : row[4])));
      expect(codesOf(await audit(table, { model }))).toContain('empty-score');
      expect(codesOf(await audit(out))).toContain('empty-prediction');
    });

    it.each([
      ['percentages for chances', same, percent],
      ['chances for percentages', percent, same],
      ['chances for log-odds', (score) => +Math.log((score + 0.001) / (1.001 - score)).toFixed(3), same],
      ['one score of 90 among chances', same, (score, at) => (at === 7 ? 90 : score)],
    ])('refuses %s', async (_, training, given) => {
      const { table, model, out } = await ruleOn(method, training, given);
      await expect(predict(table, { model, out })).rejects.toMatchObject({ code: 'other-scale' });
      await expect(audit(table, { model })).rejects.toMatchObject({ code: 'other-scale' });
    });
  });

  it('decides an outlier on a scale with no end, and points it out', async () => {
    const { table, model, out } = await ruleOn('cut-offs', percent, (score, at) =>
      at ? percent(score) : 400,
    );
    expect(codesOf(await predict(table, { model, out }))).toContain('far-scores');
    expect(rowsIn(out)[0][4]).toBe('1');
  });

  it('points out deciles where it was made on percentages', async () => {
    const { table, model, out, path } = await ruleOn('one-cut-off', percent, (score) =>
      Math.ceil(10 * score),
    );
    expect(codesOf(await predict(table, { model, out }))).toContain('one-sided-threshold');
    const own = await predict(path('t.csv'), { model, out: path('own.csv') });
    expect(codesOf(own)).not.toContain('one-sided-threshold');
  });

  it('names nobody’s own score as its range', async () => {
    const { model } = await ruleOn('cut-offs', (score, at) => (at ? 312 + 500 * score : 847.3), same);
    expect(JSON.parse(readFileSync(model, 'utf8')).training.score).toEqual({
      column: 'score',
      least: 300,
      most: 900,
    });
  });

  it('refuses another scale by its cut-offs, where its file has no range', async () => {
    const { path } = workspace({ 't.csv': 'sex,score\nmale,90\nfemale,35\n' });
    const options = { model: released('models/one-cut-off.json'), out: path('p.csv') };
    await expect(predict(path('t.csv'), options)).rejects.toMatchObject({ code: 'other-scale' });
  });
});

it('leaves a row with no decision to mend undecided', async () => {
  const { people } = population(1, { size: 600, shift: 1.2 });
  const decided = (blank) =>
    csv([
      ['group', 'prediction', 'label'],
      ...people.map(({ report, merit, label }, at) => [report, at === blank ? '' : +(merit > 1), label]),
    ]);
  const options = { settings: false, learner: undefined, prediction: 'prediction' };
  const { table, model, out } = await trained(options, { 't.csv': decided(), 'new.csv': decided(0) });
  expect((await predict(table, { model, out })).undecided).toBe(1);
  expect(rowsIn(out)[0].slice(-2)).toEqual(['', '']);
});
