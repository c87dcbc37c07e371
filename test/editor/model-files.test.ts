import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inputsNamedIn, looksLikeClassifier, startsLikeModel } from '../../src/editor/model-files';
import { ROOT, sampleFile } from '../support/data';

const textOf = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

describe('the menu of a model', () => {
  it('is on every file that LightGBM, XGBoost or our trainer saved', () => {
    const saved = readdirSync(join(ROOT, 'test/fixtures/models')).filter((name) =>
      /^(lightgbm|xgboost)/.test(name),
    );
    expect(saved.length).toBeGreaterThan(10);
    for (const name of saved) expect(startsLikeModel(textOf('test/fixtures/models', name)), name).toBe(true);
    expect(startsLikeModel(textOf('test/fixtures/version-1/loans.model.json'))).toBe(true);
    expect(startsLikeModel('{\n  "format": "fair-audit-questionnaire",')).toBe(true);
    expect(startsLikeModel('tree\r\nversion=v4\r\n')).toBe(true);
  });

  it.each([
    'tree\nshrub\n',
    'tree,height\noak,3\n',
    '{"learner": "Ann"}',
    '[{"format": "fair-audit-model"}]',
    '{"name": "x"}',
    '',
  ])('is not on %j', (head) => expect(startsLikeModel(head)).toBe(false));
});

it('tells a classifier file from a model, whatever its name', () => {
  expect(
    looksLikeClassifier('rules.json', readFileSync(sampleFile('four-rows.classifier.json'), 'utf8')),
  ).toBe(true);
  expect(looksLikeClassifier('m.json', textOf('test/fixtures/version-1/loans.model.json'))).toBe(false);
});

it.each([
  ['"Hours per week";age;sex\n1;2;3', 2],
  ['[\n {\n  "age": 3,\n  "hours-per-week": 4\n },\n {"income": 1}]', 2],
  ['wage,mileage\nage,income', 0],
])('counts the inputs that a table names in %j', (head, count) => {
  expect(inputsNamedIn(head, ['age', 'Hours_per_week', 'income'])).toBe(count);
});

it('counts a column for each of its dummies', () => {
  expect(inputsNamedIn('Home,job_type', ['Home_owner', 'Home_rent', 'job_type_part_time', 'age'])).toBe(3);
});
