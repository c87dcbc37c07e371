import { writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { audit, minimize } from '../../src';
import { seededRandom } from '../../src/common/random';
import { Graph } from '../../src/models/imported/onnx/graph';
import { usesOf } from '../../src/models/imported/onnx/uses';
import { misfitOf } from '../../src/models/imported/scales';
import { workspace } from '../support/cli';
import { codesOf, recordsCsv, run } from '../support/jobs';
import { message, model, node } from '../support/onnx-graphs';
import { modelFile, modelText } from '../support/tree-models';
import { range } from './support';

const recordsIn = (name) => parse(modelText(name), { columns: true });

describe('an input in another scale than that of training', () => {
  const cutsOf = (values) => values.slice(1).map((value, at) => (value + values[at]) / 2);
  const isMisfit = (trained, given) => !!misfitOf('x', cutsOf(trained), Float64Array.from(given));
  const ages = range(60).map((at) => 18 + at);
  const counts = range(30);

  it.each([
    ['standardized', ages.map((age) => (age - 40) / 12), ages],
    ['between 0 and 1', ages.map((age) => (age - 18) / 59), ages],
    ['as a logarithm', counts.map(Math.log1p), counts],
    ['in percent, and is given fractions', ages, ages.map((age) => age / 100)],
    ['as standardized codes', [-1.2, -0.1, 1], [1, 2, 3]],
    ['as codes between 0 and 1', [0, 0.25, 0.5, 0.75, 1], [1, 2, 3, 4, 5]],
  ])('shows where it was trained %s', (_, trained, given) => expect(isMisfit(trained, given)).toBe(true));

  it.each([
    ['the same people', ages, ages],
    ['only the older half', ages, ages.slice(30)],
    ['a model that splits only the young', ages.slice(0, 10), ages],
    ['counts whose blanks were given their mean', [0, 0.7, 1], counts],
    ['a few people', ages, [90, 91, 92]],
  ])('is not seen in %s', (_, trained, given) => expect(isMisfit(trained, given)).toBe(false));

  it.each([
    ['lightgbm-binary.txt', 'trees-table.csv', 'age'],
    ['xgboost-binary.json', 'trees-table.csv', 'income'],
  ])('stops %s, until the user says that it is not', async (name, file, column) => {
    const table = recordsCsv(
      recordsIn(file).map((row) => ({ ...row, [column]: row[column] && 1000 * row[column] + 1000 })),
    );
    const predict = (settings) =>
      run('predict', table, settings, {
        model: modelFile(name),
        out: workspace().path('scored.csv'),
        ...settings,
      });
    const { code, answers } = await predict({}).catch((error) => error);
    expect([code, answers[0].settings]).toEqual(['other-scale', { asTrained: [column] }]);
    expect((await predict(answers[0].settings)).rows).toBe(recordsIn(file).length);
  });

  it('shows in a flag that LightGBM splits at 0, by its range in training', async () => {
    const { name, text } = stump('merit');
    const model = { name, text: text.replace('[0:1]', '[-0.98:1.02]').replace('=0.5', '=1e-35') };
    await expect(audit(people(0.2), { model })).rejects.toMatchObject({ code: 'other-scale' });
  });

  it('is known from the first nodes of an ONNX forest of any size, unless the graph scales it itself', () => {
    const nodes = 3_000_000;
    const thresholds = Float32Array.from({ length: nodes }, (_, at) => at % 10);
    const forest = (input) =>
      node(
        'TreeEnsembleRegressor',
        input,
        'y',
        message({ 1: 'nodes_featureids', 8: new Uint8Array(nodes).fill(1) }),
        message({ 1: 'nodes_values', 7: new Uint8Array(thresholds.buffer) }),
      );
    const cutsIn = (...steps) =>
      usesOf(new Graph(model({ nodes: steps })), [2], ['y']).map(({ cuts }) => [...cuts]);
    expect(cutsIn(forest('input'))).toEqual([[], range(10).slice(1)]);
    expect(cutsIn(node('Scaler', 'input', 'scaled'), forest('scaled'))).toEqual([[], []]);
  });
});

/** A model of one tree that says yes where the first input is over a half, and splits each other one to no effect. */
function stump(...names) {
  const forks = names.length;
  const tree = {
    num_leaves: forks + 1,
    num_cat: 0,
    split_feature: range(forks).join(' '),
    threshold: Array(forks).fill(0.5).join(' '),
    decision_type: Array(forks).fill(2).join(' '),
    left_child: range(forks)
      .map((at) => (at + 1 < forks ? at + 1 : ~forks))
      .join(' '),
    right_child: range(forks)
      .map((at) => ~at)
      .join(' '),
    leaf_value: [2, ...Array(forks).fill(-2)].join(' '),
  };
  const head = {
    num_class: 1,
    max_feature_idx: forks - 1,
    objective: 'binary sigmoid:1',
    feature_names: names.join(' '),
    feature_infos: Array(forks).fill('[0:1]').join(' '),
  };
  const lines = (fields) => Object.entries(fields).map(([key, value]) => `${key}=${value}`);
  const text = ['tree', ...lines(head), 'Tree=0', ...lines(tree), 'end of trees', 'end of parameters'].join(
    '\n',
  );
  return { name: 'stump.txt', text };
}

function people(noise) {
  const random = seededRandom(1);
  const bit = (chance = 0.5) => Number(random() < chance);
  return range(1000).map(() => {
    const [merit, sex] = [bit(), bit()];
    return { merit, sex_code: sex, repaid: merit ^ bit(noise) };
  });
}

describe('a table that was saved for a model', () => {
  it.each([1, 100])(
    'has its groups found, though the model takes their codes for amounts: %d',
    async (code) => {
      const path = workspace().path('coded.csv');
      writeFileSync(path, recordsCsv(people(0.2).map((row) => ({ ...row, sex_code: code * row.sex_code }))));
      const result = await audit(path, { model: stump('merit', 'sex_code') });
      expect(result.groupColumns.map(({ name }) => name)).toEqual(['sex_code']);
      expect(codesOf(result)).toContain('model-reads-protected');
    },
  );

  it.each([
    [0, true],
    [0.2, false],
  ])('says where the model seems to have learnt it by heart: %d wrong', async (noise, isSaid) => {
    for (const job of [audit, minimize])
      expect(
        codesOf(await job(people(noise), { model: stump('merit') })).includes('trained-on-these-rows'),
      ).toBe(isSaid);
  });

  it.each([
    ['one field’s dummies', (flag) => 1 - flag, true],
    ['flags that go together', (flag) => flag, false],
  ])('tells %s', async (_, other, isSaid) => {
    const table = people(0.2).map(({ merit, sex_code: flag }) => ({
      merit,
      car_red: flag,
      car_blue: other(flag),
    }));
    const result = await minimize(table, { model: stump('merit', 'car_red', 'car_blue') });
    expect(codesOf(result).includes('dummy-columns')).toBe(isSaid);
  });
});
