import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { predict } from '../../src';
import { readOnnx } from '../../src/runtime/onnx';
import { workspace } from '../support/cli';
import { BOOL, floats, linear, node, port } from '../support/onnx-graphs';
import { modelFile } from '../support/tree-models';

const recordsIn = (path) => parse(readFileSync(path), { columns: true });
const TABLE = recordsIn(modelFile('onnx.csv'));
const OWN = JSON.parse(readFileSync(modelFile('onnx-predictions.json'), 'utf8'));
const read = (name) => readOnnx(readFileSync(modelFile(`onnx-${name}.onnx`)), name);
const GRADES = ['high', 'low', 'middle'];
const WITH_INCOME = { inputs: ['debt', 'monthly-income'] };
const WITH_OWNER = { inputs: ['debt', 'owner'] };
const withCell = (column, value) => TABLE.with(2, { ...TABLE[2], [column]: value });

async function predicted(name, options = {}, table = modelFile('onnx.csv')) {
  const out = workspace().path('scored.csv');
  const { notices } = await predict(table, { model: modelFile(`onnx-${name}.onnx`), out, ...options });
  const rows = recordsIn(out);
  const added =
    'probability_low' in rows[0] ? GRADES.map((grade) => `probability_${grade}`) : ['probability'];
  return { rows, notices, scores: rows.flatMap((row) => added.map((column) => Number(row[column]))) };
}

describe('a model that skl2onnx exported', () => {
  it.each([
    ['forest', {}],
    ['grades', { label: 'grade' }],
    ['limit', {}],
    ['typed', { label: 'grade' }],
    ['network', WITH_INCOME],
    ['neighbours', WITH_INCOME],
    ['linear-margin', WITH_OWNER],
    ['kernel-margin', WITH_OWNER],
    ['kernel-chances', WITH_OWNER],
  ])('scores within 1e-5 of scikit-learn: %s', async (name, options) => {
    const { scores } = await predicted(name, options);
    expect(scores).toHaveLength(OWN[name].scores.length);
    expect(Math.max(...scores.map((score, at) => Math.abs(score - OWN[name].scores[at])))).toBeLessThan(1e-5);
  });

  it.each(['forest', 'grades'])(
    'gives scikit-learn’s classes, also where the votes are tied: %s',
    async (name) => {
      expect(OWN.forest.scores).toContain(0.5);
      expect(
        (await predicted(name, { label: name === 'grades' ? 'grade' : 'repaid' })).rows.map(
          ({ prediction }) => prediction,
        ),
      ).toEqual(OWN[name].classes);
    },
  );

  it('says what its inputs take', async () => {
    expect((await read('forest')).inputs).toMatchObject([
      { name: 'age', takes: 'number', refusesMissing: false },
      { name: 'monthly_income', refusesMissing: false, isWhole: false },
      { name: 'debt', refusesMissing: false },
      { name: 'region', takes: 'text', categories: ['Zürich', 'north', 'south'], refusesUnseen: false },
      { name: 'sex', categories: ['female', 'male'], refusesMissing: false },
      { name: 'branch', codes: [10, 20, 35], isWhole: true, refusesMissing: true, refusesUnseen: true },
      { name: 'owner', isRead: true },
    ]);
    expect((await read('typed')).inputs).toMatchObject([
      { name: 'age', isWhole: true, refusesMissing: true },
      { name: 'debt', isWhole: false },
      { name: 'region', categories: ['Zürich', 'north', 'south', '?'], refusesMissing: false },
      { name: 'sex', isRead: false },
      { name: 'branch', codes: [10, 20, 35] },
      { name: 'owner', codes: [0, 1] },
    ]);
    const { inputs } = await read('neighbours');
    expect(inputs.map(({ name, refusesMissing }) => [name, refusesMissing])).toEqual([
      [undefined, true],
      [undefined, false],
    ]);
  });

  it.each([
    ['forest', { kind: 'chances', classes: 2, names: ['0', '1'] }],
    ['grades', { kind: 'chances', classes: 3, names: GRADES }],
    ['typed', { kind: 'chances', classes: 3, names: GRADES }],
    ['limit', { kind: 'amount' }],
    ['linear-margin', { kind: 'amount' }],
    ['kernel-margin', { kind: 'amount' }],
  ])('says what it gives, and takes no margin for a chance: %s', async (name, output) =>
    expect((await read(name)).output).toEqual(output),
  );

  it('says so where its own class need not be the likeliest', async () => {
    const { scores, classes } = OWN['kernel-chances'];
    expect(scores.map((score) => String(Number(score >= 0.5)))).not.toEqual(classes);
    const { notices } = await predicted('kernel-chances', WITH_OWNER);
    expect(notices.map(({ code }) => code)).toContain('model-own-rule');
  });

  it('reports a category that it never saw', async () => {
    const { notices } = await predicted('forest', {}, withCell('region', 'east'));
    expect(notices.find(({ code }) => code === 'unseen-values').message).toMatch(/"east" in "region"/);
  });

  it.each([
    ['forest', 'branch', '40', /never saw "40" in "branch"/],
    ['typed', 'region', 'east', /never saw "east" in "region"/],
    ['forest', 'branch', '10.5', /"10.5" in "branch" is not a whole number/],
    ['forest', 'branch', '', /"branch" is empty here/],
    ['grades', 'debt', '', /"debt" is empty here/],
    ['grades', 'debt', 'inf', /gives no score for this row/],
  ])('refuses a row that it cannot score: %s, with a %s of "%s"', (name, column, value, message) =>
    expect(predicted(name, {}, withCell(column, value))).rejects.toMatchObject({
      code: 'bad-value',
      message: expect.stringMatching(message),
      place: { line: 3 },
    }),
  );
});

describe('a graph that compares its chance with a number', () => {
  it('decides by its own cut-off, unless another is given', async () => {
    const { path } = workspace({
      'people.csv': 'a,b\n1,0\n0,1\n0.5,0\n',
      'model.onnx': linear([node('Sigmoid', 'z', 'y'), node('Greater', ['y', 'cut'], 'approved')], {
        weights: [floats('cut', [], [0.7])],
        outputs: [port('y', [null, 1]), port('approved', [null, 1], BOOL)],
      }),
    });
    async function decisions(out, threshold) {
      await predict(path('people.csv'), {
        model: path('model.onnx'),
        inputs: ['a', 'b'],
        out: path(out),
        threshold,
      });
      return readFileSync(path(out), 'utf8')
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => line.at(-1))
        .join('');
    }
    expect([await decisions('own.csv'), await decisions('given.csv', 0.5)]).toEqual(['100', '101']);
  });
});
