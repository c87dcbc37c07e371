import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { audit, explain, learn, predict } from '../../src';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { codesOf } from '../support/jobs';
import { fixtureColumns, modelFile, modelText } from '../support/tree-models';

const recordsIn = (text) => parse(text, { columns: true });
const TABLE = recordsIn(modelText('trees-table.csv'));
const SCORES = fixtureColumns('trees-scores.csv');
const scoresOf = (name) => SCORES[name].map(Number);
const BINARY = 'lightgbm-binary.txt';
const CLASSES = 'xgboost-classes.json';
const without = (row, ...names) =>
  Object.fromEntries(Object.entries(row).filter(([name]) => !names.includes(name)));
const INPUTS = TABLE.map((row) => without(row, 'approved', 'tier', 'limit', 'owner'));
const labelled = (outcome) => INPUTS.map((row, at) => ({ ...row, outcome: outcome(TABLE[at]) }));
const refusal = (work) =>
  work.then(
    () => undefined,
    (error) => error,
  );

async function predicted(table, model, options = {}) {
  const out = workspace().path('scored.csv');
  const result = await predict(table, {
    model: typeof model === 'string' && !model.includes('/') ? modelFile(model) : model,
    out,
    ...options,
  });
  return { result, out, rows: recordsIn(readFileSync(out, 'utf8')) };
}

function expectScores(rows, name, column = 'probability') {
  const errors = scoresOf(name).map((score, at) => Math.abs(rows[at][column] - score) / Math.max(1, score));
  expect(Math.max(...errors)).toBeLessThan(1e-5);
}

/** The share of a group, among some people, whom the library's own scores put on the high side. */
function rate(sex, among = () => true, threshold = 0.5) {
  const scores = scoresOf(BINARY).filter((_, at) => TABLE[at].sex === sex && among(TABLE[at]));
  return scores.filter((score) => score >= threshold).length / scores.length;
}

describe('a table’s columns as a library’s inputs', () => {
  it.each([
    BINARY,
    'lightgbm-kinds.txt',
    'lightgbm-regression.txt',
    'xgboost-binary.json',
    'xgboost-kinds.json',
    'xgboost-regression.json',
  ])('give %s the library’s own scores', async (name) =>
    expectScores((await predicted(modelFile('trees-table.csv'), name)).rows, name),
  );

  it('are found by name in any order and letter case, and read as users save them', async () => {
    const names = Object.keys(TABLE[0]).reverse();
    const spelt = (name, value) =>
      name === 'region' ? ` ${value.toUpperCase() || 'NA'} ` : value.replace('.', ',') || 'n/a';
    const lines = [
      names.map((name) => name.toUpperCase()),
      ...TABLE.map((row) => names.map((name) => spelt(name, row[name]))),
    ];
    const { path } = workspace({ 'people.csv': `\uFEFF${lines.map((line) => line.join(';')).join('\r\n')}` });
    const out = path('scored.csv');
    const result = await predict(path('people.csv'), { model: modelFile(BINARY), out });
    expectScores(parse(readFileSync(out, 'utf8'), { columns: true, delimiter: ';', bom: true }), BINARY);
    expect(codesOf(result)).not.toContain('unseen-values');
  });

  it('are found where the library wrote an underscore for a space', async () => {
    const text = modelText(BINARY).replace('feature_names=age income', 'feature_names=age yearly_income');
    const table = INPUTS.map((row) => ({ ...without(row, 'income'), 'Yearly income': row.income }));
    expectScores((await predicted(table, { name: 'm.txt', text })).rows, BINARY);
  });

  it('stand for pandas’ dummies', async () => {
    const name = 'xgboost-unnamed.json';
    const file = JSON.parse(modelText(name));
    const withNames = (names) => ({
      name,
      text: JSON.stringify({ ...file, learner: { ...file.learner, feature_names: names } }),
    });
    // Trees that split on debt stand in for ones that split on a dummy.
    const dummies = INPUTS.map((row) => ({ ...row, dummy: Number(row.sex === 'male') }));
    const byHand = await predicted(dummies, withNames(['age', 'income', 'dummy', 'plan']));
    const found = await predicted(INPUTS, withNames(['age', 'income', 'sex_male', 'plan']));
    const zeros = await predicted(
      dummies.map((row) => ({ ...row, dummy: 0 })),
      withNames(['age', 'income', 'dummy', 'plan']),
    );
    const [ours, wanted, other] = [found, byHand, zeros].map(({ rows }) =>
      rows.map((row) => row.probability),
    );
    expect(ours).toEqual(wanted);
    expect(ours).not.toEqual(other);
    const cased = INPUTS.map((row) => ({ ...row, sex: row.sex === 'male' ? 'a' : 'A' }));
    const { rows } = await predicted(cased, withNames(['age', 'income', 'sex_a', 'plan']));
    expect(rows.map((row) => row.probability)).toEqual(wanted);
    expect(await refusal(predicted(INPUTS, withNames(['age', 'income', 'debt_log', 'plan'])))).toMatchObject({
      code: 'missing-columns',
      message: expect.stringContaining('"debt_log"'),
    });
  });

  const renamed = (third, fourth = 'plan') => {
    const file = JSON.parse(modelText('xgboost-unnamed.json'));
    const learner = { ...file.learner, feature_names: ['age', 'income', third, fourth] };
    return { name: 'renamed.json', text: JSON.stringify({ ...file, learner }) };
  };

  it.each([
    ['2', '-2', '2'],
    ['A-', 'A+', 'A-'],
    ['>5', '<5', '>5'],
    ['>_5', '< 5', '> 5'],
    ['_Self_employed', 'Private', 'Self-employed'],
  ])('set the dummy of %s to 0 for %s, and to 1 for %s', async (dummy, zero, one) => {
    const table = INPUTS.map((row, at) => ({ ...row, kind: at % 2 ? one : zero, flag: at % 2 }));
    const [ours, wanted] = await Promise.all(
      [`kind_${dummy}`, 'flag'].map(async (input) =>
        (await predicted(table, renamed(input))).rows.map((row) => row.probability),
      ),
    );
    expect(ours).toEqual(wanted);
  });

  it('do not pass off a missing column as one more dummy', async () => {
    const error = await refusal(predicted(INPUTS, renamed('sex_ratio', 'sex_male')));
    expect(error).toMatchObject({ code: 'missing-columns', message: expect.stringContaining('"sex_ratio"') });
    // Split only at 1, it may be a dummy.
    const { name, text } = renamed('sex_checked', 'sex_male');
    const file = JSON.parse(text);
    for (const tree of file.learner.gradient_booster.model.trees)
      tree.split_conditions = tree.split_conditions.map((own, at) =>
        tree.split_indices[at] === 2 ? 1 : own,
      );
    const { result } = await predicted(INPUTS, { name, text: JSON.stringify(file) });
    expect(codesOf(result)).toContain('unheld-dummies');
  });

  it('lend the cut-off of chances to no score on another scale', async () => {
    const table = INPUTS.map((row, at) => ({ ...row, points: 300 + at, chance: at / INPUTS.length }));
    const against = (column) => audit(table, { model: modelFile(BINARY), group: 'sex', against: column });
    expect(await refusal(against('points'))).toMatchObject({ code: 'against-without-threshold' });
    expect(await refusal(against('chance'))).toBeUndefined();
  });

  it('are said to give the class that they do, where the user turns the cut-off round', async () => {
    const table = labelled((row) => Number(['1', 'yes', 'True'].includes(row.approved)));
    const options = { model: modelFile(BINARY), label: 'outcome', classes: [0, 1], positive: 1, below: true };
    const { notices } = await audit(table, options);
    expect(notices.find(({ code }) => code === 'model-cut-off').message).toContain('predicts "0" from');
  });

  it('leave a column of counts as evident as it is with no model', async () => {
    const table = [25, 60].flatMap((age) =>
      [30, 90].flatMap((income) =>
        ['female', 'male'].map((sex) => ({ age, income, sex, plan: 1, count: 20 + age })),
      ),
    );
    const { notices, questions } = await audit(table, { model: renamed('sex_male') });
    expect(JSON.stringify([notices, questions])).not.toContain('say how many people');
  });

  it('are not changed by what an audit merges or bins', async () => {
    const settings = { columns: { region: { recode: { inland: ['north', 'south'] } }, age: { bins: 3 } } };
    expectScores((await predicted(INPUTS, BINARY, { settings })).rows, BINARY);
  });

  it('must all be there', async () => {
    const error = await refusal(
      predicted(
        INPUTS.map((row) => without(row, 'debt', 'sex')),
        BINARY,
      ),
    );
    expect(error).toMatchObject({
      code: 'missing-columns',
      message: expect.stringContaining('"debt" and "sex"'),
    });
  });

  it('report a category that the model never saw, and score it as a missing one', async () => {
    const { rows, result } = await predicted(
      INPUTS.map((row) => ({ ...row, region: row.region || 'islands' })),
      BINARY,
    );
    expectScores(rows, BINARY);
    const unseen = TABLE.filter(({ region }) => !region).length;
    expect(result.notices.find(({ code }) => code === 'unseen-values').message).toContain(
      `"islands" in "region" (${unseen} rows)`,
    );
  });

  it('are refused where the model knows none of a column’s values, or a word stands for a number', async () => {
    const initials = await refusal(
      predicted(
        INPUTS.map((row) => ({ ...row, sex: row.sex[0] })),
        BINARY,
      ),
    );
    expect(initials).toMatchObject({
      code: 'bad-value',
      remedy: expect.stringContaining('"female" and "male"'),
    });
    const word = await refusal(predicted(INPUTS.with(7, { ...INPUTS[7], age: 'forty' }), BINARY));
    expect(word).toMatchObject({ code: 'bad-value', place: { line: 8 } });
  });

  it.each(['lightgbm-unnamed.txt', 'xgboost-unnamed.json'])('are listed in order for %s', async (name) => {
    const inputs = ['age', 'income', 'debt', 'plan'];
    expectScores((await predicted(INPUTS, name, { inputs })).rows, name);
    for (const listed of [undefined, inputs.slice(1), inputs.with(1, 'age')])
      expect(await refusal(predicted(INPUTS, name, { inputs: listed }))).toMatchObject({
        code: 'unnamed-inputs',
      });
    expect(await refusal(predicted(INPUTS, name, { inputs: inputs.with(1, 'pay') }))).toMatchObject({
      code: 'unknown-column',
    });
  });
});

describe('a library’s decisions', () => {
  const model = modelFile(BINARY);

  it.each([undefined, 0.3])('are cut at a half unless the cut-off is %s', async (threshold) => {
    const { gap } = await audit(INPUTS, { model, threshold, group: 'sex' });
    expect(gap.estimate).toBeCloseTo(
      rate('male', undefined, threshold) - rate('female', undefined, threshold),
      10,
    );
  });

  it.each([
    ['0', '1'],
    ['no', 'yes'],
    ['yes', 'no'],
    ['1', '0'],
    ['good', 'bad'],
    ['apple', 'pear'],
  ])('predict the outcome that the scores go with, where its classes were %s and %s', async (...names) => {
    const table = labelled(({ approved }) => names[approved]);
    const options = { model, label: 'outcome', group: 'sex', criterion: 'equal-opportunity' };
    const gapAmong = (approved) => {
      const among = (row) => row.approved === approved;
      return Math.abs(rate('male', among) - rate('female', among));
    };
    expect((await audit(table, options)).gap.estimate).toBeCloseTo(gapAmong('1'), 10);
    const reversed = await audit(table, { ...options, positive: names[0] });
    expect(reversed.gap.estimate).toBeCloseTo(gapAmong('0'), 10);
    expect(reversed.forecasts).toEqual(names.toReversed());
    const { rows } = await predicted(table, model, { label: 'outcome' });
    expect(rows.map((row) => row.prediction)).toEqual(
      scoresOf(BINARY).map((score) => names[Number(score >= 0.5)]),
    );
  });

  it('are not put in a label’s words where nothing shows which is which', async () => {
    const table = INPUTS.map((row, at) => ({ ...row, outcome: at % 2 ? 'apple' : 'pear' }));
    const options = { model, label: 'outcome', group: 'sex' };
    const { code, answers } = await refusal(audit(table, options));
    expect(code).toBe('unnamed-classes');
    expect((await audit(table, { ...options, ...answers[1].settings })).forecasts).toEqual(['pear', 'apple']);
    expect(await refusal(audit(table, { ...options, classes: ['no', 'yes'] }))).toMatchObject({ code });
  });

  it('are of the one column that is left over, if its scores go closely with that', async () => {
    const labelOf = async (kind) => {
      const table = TABLE.map((row) => ({
        ...without(row, 'approved', 'tier', 'limit', 'owner', 'grade', 'plan'),
        kind: kind(row),
      }));
      return (await audit(table, { model })).isLabelConfirmed;
    };
    expect(await labelOf(({ approved }) => (approved === '1' ? 'apple' : 'pear'))).toBe(true);
    expect(await labelOf(({ owner }) => owner)).toBe(false);
  });

  it('are set beside the label by people, and not by rows', async () => {
    const table = INPUTS.flatMap((row, at) =>
      ['apple', 'pear'].map((outcome, side) => ({
        ...row,
        outcome,
        people: side === Number(TABLE[at].approved) ? 1 : 9,
      })),
    );
    const { forecasts } = await audit(table, { model, label: 'outcome', count: 'people', group: 'sex' });
    expect(forecasts).toEqual(['pear', 'apple']);
  });

  it('leave their cut-off out of a copy’s settings, and are not written in the words of a label in doubt', async () => {
    const table = INPUTS.map((row, at) => ({ ...row, kind: TABLE[at].approved === '1' ? 'apple' : 'pear' }));
    const { rows, out } = await predicted(table, model, { threshold: 0.3 });
    expect(rows.map((row) => row.prediction)).toEqual(
      scoresOf(BINARY).map((score) => `${Number(score >= 0.3)}`),
    );
    expect(readFileSync(out.replace('.csv', '.fairness.json'), 'utf8')).not.toContain('threshold');
  });

  it('keep the words that an ONNX file has for them, and take the column that holds those for the label', async () => {
    const [table, grades] = [recordsIn(modelText('onnx.csv')), modelFile('onnx-grades.onnx')];
    expect((await audit(table, { model: grades, group: 'owner' })).label).toBe('grade');
    for (const rows of [table, table.map((row) => without(row, 'grade'))]) {
      const { decisions } = (await predicted(rows, grades)).result;
      expect(decisions.map(({ value }) => value)).toEqual(['high', 'low', 'middle']);
    }
    const error = await refusal(audit(table, { model: grades, group: 'owner', label: 'repaid' }));
    expect(error).toMatchObject({ code: 'unnamed-classes' });
  });

  it('are set against a score that runs the other way as against one that does not', async () => {
    const table = labelled(({ approved }) => approved).map((row, at) => {
      const points = Math.round(1000 * scoresOf('xgboost-binary.json')[at]);
      return { ...row, points, risk: 1000 - points };
    });
    const changeFrom = async (against, againstThreshold) =>
      (await audit(table, { model, label: 'outcome', group: 'sex', against, againstThreshold })).change;
    const [same, reversed] = [await changeFrom('points', 500.5), await changeFrom('risk', 499.5)];
    expect(same.accuracy).toBeDefined();
    expect(reversed.accuracy).toEqual(same.accuracy);
    const backwards = { prediction: 'risk', threshold: 499.5, against: 'points', againstThreshold: 500.5 };
    const { change } = await audit(table, { ...backwards, label: 'outcome', group: 'sex' });
    expect(change.accuracy.high).toBeLessThan(-0.3);
  });

  it('never take one of the model’s inputs for the label, nor another column for the prediction', async () => {
    const table = INPUTS.map((row, at) => ({ prediction: at % 2, ...without(row, 'sex'), sex: row.sex }));
    const result = await audit(table, { model, settings: { prediction: 'prediction', threshold: 0.9 } });
    expect(result).toMatchObject({ label: null, cutOff: { threshold: 0.5 } });
    expect(result.gap.estimate).toBeCloseTo(rate('male') - rate('female'), 10);
  });

  it('of three classes are the likeliest, under the label’s own names in whatever order they sort', async () => {
    const names = ['low', 'middle', 'high'];
    const table = labelled(({ tier }) => names[tier]);
    const chances = names.map((_, at) => scoresOf(`${CLASSES} ${at}`));
    const likeliest = TABLE.map((_, row) => chances.map((own) => own[row])).map(
      (own) => names[own.indexOf(Math.max(...own))],
    );
    const { rows, out } = await predicted(table, CLASSES, { label: 'outcome' });
    expect(rows.map((row) => row.prediction)).toEqual(likeliest);
    names.forEach((name, at) => expectScores(rows, `${CLASSES} ${at}`, `probability_${name}`));
    const ofModel = await audit(table, { model: modelFile(CLASSES), label: 'outcome', group: 'sex' });
    expect(ofModel.gap).toEqual((await audit(out, { group: 'sex' })).gap);
    expect(await refusal(audit(table, { model: modelFile(CLASSES), threshold: 0.4 }))).toMatchObject({
      code: 'bad-threshold',
    });
  });

  it('of a regression are amounts, until there is a cut-off', async () => {
    const name = 'lightgbm-regression.txt';
    const ofSex = (sex) => scoresOf(name).filter((_, at) => TABLE[at].sex === sex);
    const mean = (values) => values.reduce((a, b) => a + b) / values.length;
    const amounts = await audit(INPUTS, { model: modelFile(name), group: 'sex' });
    expect(amounts.basis).toBe('no-decisions');
    const women = amounts.amounts.groups.find((group) => group.name === 'female');
    expect(women.mean.estimate).toBeCloseTo(mean(ofSex('female')), 4);
    const { gap } = await audit(INPUTS, { model: modelFile(name), group: 'sex', threshold: 1100 });
    const [men, others] = ['male', 'female'].map((sex) =>
      mean(ofSex(sex).map((score) => Number(score >= 1100))),
    );
    expect(gap.estimate).toBeCloseTo(men - others, 10);
  });

  it('are not corrected for the noise of a group that the model reads', async () => {
    const error = await refusal(audit(INPUTS, { model, group: 'sex', epsilon: 2 }));
    expect(error).toMatchObject({ code: 'reads-group' });
    const [table, out] = [labelled(({ approved }) => approved), workspace().path('mended.json')];
    const options = { model, label: 'outcome', group: 'sex', method: 'one-cut-off', out };
    expect(await refusal(learn(table, { ...options, epsilon: 2 }))).toMatchObject({ code: 'reads-group' });
    await learn(table, options);
    expect(await refusal(audit(table, { model: out, epsilon: 2 }))).toMatchObject({ code: 'reads-group' });
  });

  it('are explained by the table’s columns, and never by their own score', async () => {
    const found = JSON.stringify((await explain(INPUTS, { model, group: 'sex' })).drivers);
    expect(found).toContain('income');
    expect(found).not.toContain('model output');
  });
});

describe('a library’s score, mended', () => {
  it.each(['group-blind', 'cut-offs'])(
    'by %s decides as a model of the same scores in a column does, with no other file',
    async (method) => {
      const { path } = workspace({ 'm.txt': modelText(BINARY) });
      const table = labelled(({ approved }) => approved);
      const options = {
        method,
        label: 'outcome',
        group: 'sex',
        tolerance: 0.02,
        features: ['age', 'region'],
      };
      await learn(table, { ...options, model: path('m.txt'), out: path('mended.json') });
      const scored = table.map((row, at) => ({ ...row, score: scoresOf(BINARY)[at] }));
      await learn(scored, { ...options, prediction: 'score', threshold: 0.5, out: path('plain.json') });
      writeFileSync(path('m.txt'), '');
      const [mended, plain] = [
        await predicted(table, path('mended.json')),
        await predicted(scored, path('plain.json')),
      ];
      const differences = mended.rows.map((row, at) =>
        Math.abs(row.probability - plain.rows[at].probability),
      );
      expect(Math.max(...differences)).toBeLessThan(1e-4);
      expect(mended.rows.some((row, at) => row.probability >= 0.5 !== scoresOf(BINARY)[at] >= 0.5)).toBe(
        true,
      );
    },
  );

  it('and stored as version 3, still cuts the library’s own scores', async () => {
    const file = join(ROOT, 'test', 'fixtures', 'version-3', 'mended.model.json');
    const { threshold } = JSON.parse(readFileSync(file, 'utf8')).base;
    const { rows } = await predicted(INPUTS, file);
    const wanted = scoresOf('xgboost-binary.json').map((score) => `${Number(score >= threshold)}`);
    expect(rows.map((row) => row.prediction)).toEqual(wanted);
  });

  it('reads no group unless a method that does is chosen', async () => {
    const out = workspace().path('mended.json');
    const result = await learn(
      labelled(({ approved }) => approved),
      { model: modelFile(BINARY), label: 'outcome', out, tolerance: 0.02 },
    );
    expect(result.method).toBe('group-blind');
    expect(await refusal(audit(INPUTS, { model: out, threshold: 0.3 }))).toMatchObject({ code: 'bad-flag' });
  });
});

describe('a model’s file', () => {
  const refusalOf = (name, bytes) =>
    refusal(audit(INPUTS, { model: workspace({ [name]: bytes }).path(name) }));

  it.each([
    ['model.pkl', Buffer.from('800495', 'hex')],
    ['model.bin', Buffer.from('80056373', 'hex')],
    ['model.joblib', Buffer.from('785e6b60', 'hex')],
  ])('that is a pickle, as %s, is refused with the lines that export it', async (name, bytes) => {
    const { code, message, remedy } = await refusalOf(name, bytes);
    expect([code, message]).toEqual(['unsupported-model', expect.stringContaining('pickle')]);
    expect(remedy).toMatch(/save_model.*to_onnx/s);
  });

  it('that is a pickle gets those lines as lines on the command line', () => {
    const { cli } = workspace({ 't.csv': 'a,b\n1,2\n', 'model.pkl': Buffer.from('800495', 'hex') });
    expect(cli('audit', 't.csv', '--model', 'model.pkl').stderr).toMatch(/^ +from skl2onnx import to_onnx$/m);
  });

  it('that is a table, is empty or is too large is refused', async () => {
    expect(await refusalOf('a.csv', 'a,b\n1,2\n')).toMatchObject({ code: 'bad-model' });
    expect(await refusalOf('a.txt', '')).toMatchObject({ code: 'bad-model' });
    const { path } = workspace({ 'large.txt': 'tree\n' });
    truncateSync(path('large.txt'), 201e6);
    expect(await refusal(audit(INPUTS, { model: path('large.txt') }))).toMatchObject({ code: 'too-large' });
  });

  it('that the settings name is found from the table’s folder, and its cut-off is no other model’s', async () => {
    const settings = {
      version: 2,
      model: 'models/m.txt',
      group: 'sex',
      unlabelled: true,
      columns: { 'model output': { threshold: 0.3 } },
    };
    const { path, cli } = workspace({
      'people.csv': modelText('trees-table.csv'),
      'people.fairness.json': JSON.stringify(settings),
    });
    mkdirSync(path('models'));
    writeFileSync(path('models/m.txt'), modelText(BINARY));
    const cutOffWith = async (options) => (await audit(path('people.csv'), options)).cutOff?.threshold;
    expect(await cutOffWith({ report: path('models/report.md') })).toBe(0.3);
    expect(await cutOffWith({ model: path('models/m.txt') })).toBe(0.3);
    expect(await cutOffWith({ model: modelFile(BINARY) })).toBe(0.5);
    expect(await cutOffWith({ prediction: 'approved' })).toBeUndefined();
    expect(readFileSync(path('models/report.md'), 'utf8')).toMatch(
      /beside people.csv and m.txt.*"model":"m.txt"/s,
    );
    expect(cli('verify', 'people.csv', '--label', 'approved', '--features', 'sex').status).toBe(0);
  });
});
