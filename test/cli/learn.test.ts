import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scoreByTheManual } from '../models/manual';
import { workspace } from '../support/cli';
import { ROOT, sampleFile } from '../support/data';
import { counted, EXAMPLE_COUNTS } from '../support/decisions';
import { codesOf, csv, recordsOf, frameOf } from '../support/jobs';

const LOANS = readFileSync(sampleFile('loan-decisions.csv'), 'utf8');
const read = (path) => recordsOf(frameOf({ path }));

describe('the learner', () => {
  const table = (name) => join(ROOT, 'test', 'fixtures', 'release-0.1.0', name);
  const BITS = '--group-bits bit_a,bit_b --design unary --own-bit 0.9 --other-bit 0.1 --features job,debt';

  it.each([
    ['trees', 'loans.csv', '--method one-step'],
    ['trees', 'loans.csv', '--solver column-generation --learner trees'],
    ['linear', 'loans.csv', '--solver column-generation'],
    ['linear', 'loans.csv', '--solver exponentiated-gradient'],
    ['linear', 'estimated.csv', BITS],
  ])('is %s for %s with %s', (learner, name, flags) => {
    const result = workspace().json(
      'learn',
      table(name),
      ...flags.split(' '),
      '--tolerance',
      '0.05',
      '--out',
      'm.json',
    );
    expect(result).toMatchObject({ learner, method: 'one-step' });
    expect(result.candidates[1].model.base.kind).toBe(learner === 'trees' ? 'trees' : 'mixture');
  });

  it('is trees in a sweep', () => {
    expect(workspace().json('sweep', table('loans.csv'), '--epsilons', '4', '--seeds', '1').learner).toBe(
      'trees',
    );
  });
});

describe('fair-audit learn', () => {
  it('has a gap to close on the sample that the walkthrough opens', () => {
    const { json } = workspace({ 't.csv': LOANS });
    const { method, candidates, shortfall } = json('learn', 't.csv', '--out', 'm.json');
    const [baseline, fair] = candidates;
    expect([method, shortfall]).toEqual(['one-step', null]);
    expect(baseline.gap.low).toBeGreaterThan(0.05);
    expect(fair.gap.estimate).toBeLessThan(baseline.gap.estimate / 2);
    expect(fair).toMatchObject({ losesMostOfLead: false, isWorseOnBoth: false });
  });

  it('writes the same model for the same seed, with its provenance and no group among its features', () => {
    const { json, path } = workspace({ 't.csv': LOANS });
    const [first, again, other] = [1, 1, 2].map((seed, at) => {
      json('learn', 't.csv', '--learner', 'linear', '--seed', String(seed), '--out', `${at}.json`);
      return readFileSync(path(`${at}.json`), 'utf8');
    });
    expect(again).toBe(first);
    expect(JSON.parse(other).base).not.toEqual(JSON.parse(first).base);
    const model = JSON.parse(first);
    expect(model).toMatchObject({
      version: 2,
      seed: 1,
      groupColumns: [{ epsilon: 1.5 }],
    });
    expect(first).not.toContain(createHash('sha256').update(LOANS).digest('hex'));
    expect(model.base.encoding.map(({ column }) => column)).toEqual([
      'age',
      'job',
      'income',
      'housing',
      'history',
      'region',
    ]);
  });

  it('keeps a measured amount, leaves out an identifier, and says when a model is no better than a constant', () => {
    const rows = Array.from({ length: 800 }, (_, at) => [
      at,
      (at * 7919) % 10007,
      'fm'[at % 2],
      Number(at % 10 < 2),
    ]);
    const result = workspace({ 't.csv': csv([['customer', 'amount', 'sex', 'y'], ...rows]) }).json(
      'learn',
      't.csv',
      '--out',
      'm.json',
    );
    expect(result.features).toEqual(['amount']);
    expect(codesOf(result)).toContain('identifier');
    expect(result.candidates[1].isNoBetterThanConstant).toBe(true);
  });

  it('refuses data that is too noisy', () => {
    const { cli } = workspace({ 't.csv': LOANS });
    expect(cli('learn', 't.csv', '--epsilon', '0.01', '--out', 'm.json')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/male/),
    });
  });
});

describe('fair-audit predict', () => {
  function trained(files = {}) {
    const space = workspace({ 't.csv': LOANS, ...files });
    space.json('learn', 't.csv', '--learner', 'linear', '--tolerance', '0.01', '--out', 'm.json');
    return { ...space, model: JSON.parse(readFileSync(space.path('m.json'), 'utf8')) };
  }

  it('gives the documented probability, and draws from it', async () => {
    const { json, path, model } = trained();
    json('predict', 't.csv', '--model', 'm.json', '--seed', '3', '--out', 'p.csv');
    const [header, ...records] = await read(path('p.csv'));
    expect(header.slice(-4)).toEqual(['input_prediction', 'repaid', 'probability', 'prediction']);
    const rows = records.map((record) => Object.fromEntries(header.map((name, at) => [name, record[at]])));
    expect(
      Math.max(...rows.map((row) => Math.abs(row.probability - scoreByTheManual(model, row)))),
    ).toBeLessThan(1e-8);
    const surplus = rows.reduce((sum, row) => sum + (row.prediction === 'yes') - row.probability, 0);
    const variance = rows.reduce((sum, row) => sum + row.probability * (1 - row.probability), 0);
    expect(Math.abs(surplus)).toBeLessThan(4 * Math.sqrt(variance));
    expect(rows.some((row) => row.probability > 0.5 !== (row.prediction === 'yes'))).toBe(true);
  });

  it('needs no group or label, and takes blanks and new values with a notice', async () => {
    const { json, path } = trained({
      'new.csv': 'region,history,housing,income,job,age\nmoon,CLEAN,owns,high,full-time,\n',
    });
    expect(codesOf(json('predict', 'new.csv', '--model', 'm.json', '--out', 'p.csv'))).toEqual([
      'criterion-unmeasured',
      'no-model-group',
      'unseen-values',
      'settings-written',
    ]);
    expect(Number((await read(path('p.csv')))[1].at(-2))).toBeGreaterThan(0.5);
  });

  it('names missing columns, and what is wrong with a model file', () => {
    const { cli, path, model } = trained({ 'few.csv': 'age,job\n30,x\n' });
    const refusal = (file, text) => {
      writeFileSync(path('x.json'), text);
      const { status, stderr } = cli('predict', file, '--model', 'x.json', '--out', 'p.csv');
      return status === 2 && stderr;
    };
    expect(refusal('few.csv', JSON.stringify(model))).toContain(
      'needs "income", "housing", "history" and "region"',
    );
    expect(refusal('t.csv', JSON.stringify({ ...model, version: 99 }))).toContain('newer Fair Audit');
    expect(refusal('t.csv', JSON.stringify(model).slice(0, 200))).toContain('not valid JSON');
    expect(refusal('t.csv', JSON.stringify({ ...model, base: { ...model.base, encoding: [] } }))).toContain(
      'do not fit',
    );
  });
});

describe('a two-step model of the worked example’s predictions', () => {
  const COUNT = ['--count', 'n'];
  function postProcessed() {
    const space = workspace({ 't.csv': counted(EXAMPLE_COUNTS), 'plain.csv': counted(EXAMPLE_COUNTS, 'z') });
    const result = space.json(
      'learn',
      't.csv',
      ...COUNT,
      '--method',
      'two-step',
      '--prediction',
      'prediction',
      '--tolerance',
      '0',
      '--holdout',
      '0',
      '--out',
      'm.json',
    );
    return { ...space, result };
  }

  it('has the published error, and is audited through its base predictions', () => {
    const { result, json, cli } = postProcessed();
    expect(result.error).toBeCloseTo(0.27037, 6);
    const audit = json('audit', 't.csv', ...COUNT, '--model', 'm.json');
    expect(audit.gap).toEqual({ estimate: expect.closeTo(0, 6), low: 0, high: expect.closeTo(0.098416, 6) });
    expect(codesOf(audit)).toContain('trained-on-these-rows');
    expect(cli('audit', 't.csv', ...COUNT, '--model', 'm.json').stdout).toMatch(/^The model was trained on/);
  });

  it('has outputs that are refused inversion, and needs reports from its own channel', () => {
    const { json, cli } = postProcessed();
    json('predict', 't.csv', ...COUNT, '--model', 'm.json', '--out', 'p.csv');
    expect(cli('audit', 'p.csv', ...COUNT)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('audit --model'),
    });
    expect(cli('predict', 'plain.csv', ...COUNT, '--model', 'm.json', '--out', 'q.csv').stderr).toContain(
      'is declared to hold true values',
    );
  });
});

it('fair-audit sweep scores both methods at each ε against the true groups, and only has true groups', () => {
  const { json, cli } = workspace({ 'true.csv': readFileSync(sampleFile('loans.csv')), 'noisy.csv': LOANS });
  const { points } = json('sweep', 'true.csv', '--group', 'sex', '--epsilons', '4,0.01', '--seeds', '2');
  expect(points.map(({ method, epsilon, refused }) => [method, epsilon, refused])).toEqual([
    ['one-step', 0.01, 2],
    ['two-step', 0.01, 2],
    ['one-step', 4, 0],
    ['two-step', 4, 0],
  ]);
  expect(points[2].error.mean).toBeLessThan(0.3);
  expect(cli('sweep', 'noisy.csv').status).toBe(2);
});

it('audits a model by the bins that it was trained for, unless others are asked for', () => {
  const { json } = workspace({ 't.csv': LOANS });
  const namesIn = ({ groups }) => groups.map(({ name }) => name).sort();
  json('learn', 't.csv', '--method', 'none', '--group', 'age', '--bins', 'age=40:', '--out', 'm.json');
  const audit = (...flags) => {
    const lead = json('audit', 't.csv', '--model', 'm.json', ...flags);
    return [lead, ...lead.otherReadings].find(({ groupColumns }) => groupColumns[0].name === 'age');
  };
  expect(namesIn(audit())).toEqual(['<40', '>=40']);
  expect(audit().gap).toEqual(audit('--bins', 'age=40:').gap);
  expect(namesIn(audit('--bins', 'age=30:'))).toEqual(['<30', '>=30']);
});

describe('a model’s output', () => {
  const settings = (more) => JSON.stringify({ version: 1, count: 'n', group: 'z', ...more });
  const rows = EXAMPLE_COUNTS.map(([z, label, x, n]) => [z, x, ['paid', 'late'][label], n]);
  const table = csv([['z', 'x', 'label', 'n'], ...rows, ['a', 0, 'lost', 9]]);

  it('is audited with its input’s ε, counts and positive label', () => {
    const { json } = workspace({
      't.csv': table,
      't.fairness.json': settings({ privatized: { z: { epsilon: 1 } } }),
    });
    json('learn', 't.csv', '--method', 'none', '--positive', 'late', '--out', 'm.json');
    json('predict', 't.csv', '--model', 'm.json', '--out', 'p.csv');
    const [written, direct] = [json('audit', 'p.csv'), json('audit', 't.csv', '--model', 'm.json')];
    expect(written).toMatchObject({
      rows: 4809,
      groupColumns: [{ epsilon: 1 }],
      labelValues: ['not late', 'late'],
      gap: direct.gap,
    });
    expect(codesOf(direct)).toContain('one-against-rest');
  });

  it('is not written beside a settings file that would misread it, nor audited for another positive label', () => {
    const { json, cli } = workspace({
      't.csv': table,
      't.fairness.json': settings(),
      'p.fairness.json': '{"version": 1}',
    });
    json('learn', 't.csv', '--positive', 'late', '--out', 'm.json');
    expect(cli('predict', 't.csv', '--model', 'm.json', '--out', 'p.csv').stderr).toContain(
      'its "count" would be wrong',
    );
    expect(cli('audit', 't.csv', '--model', 'm.json', '--positive', 'paid').stderr).toContain(
      'counts "late" as positive',
    );
    expect(cli('audit', 't.csv', '--model', 'm.json', '--unlabelled', '--favourable', 'banana').status).toBe(
      2,
    );
  });

  it('can be had from a two-step model whose groups are bins', () => {
    const { json } = workspace({ 't.csv': readFileSync(sampleFile('loans.csv')) });
    json(
      'learn',
      't.csv',
      '--group',
      'age',
      '--bins',
      'age=3',
      '--method',
      'two-step',
      '--tolerance',
      '0.01',
      '--out',
      'm.json',
    );
    expect(codesOf(json('predict', 't.csv', '--model', 'm.json', '--out', 'p.csv'))).not.toContain(
      'no-report',
    );
  });
});
