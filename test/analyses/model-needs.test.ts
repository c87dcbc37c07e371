import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { summarizePolicies } from '../../src/analyses/ways-out/describe-policies';
import { plainText } from '../../src/render/rich-text';
import { workspace } from '../support/cli';
import { dataFile, hasData, sampleFile } from '../support/data';
import { codesOf, run } from '../support/jobs';
import { modelFile } from '../support/tree-models';

const entryOf = ({ register }, name) => register.find(({ column }) => column === name);

describe.skipIf(!hasData)('on Adult', () => {
  it('the register agrees with changing a LightGBM model’s inputs by hand in Python', async () => {
    const python = JSON.parse(readFileSync(modelFile('adult-changes.json'), 'utf8'));
    const path = dataFile('fairness', 'adult.csv');
    const result = await run(
      'modelNeeds',
      { path },
      { label: 'income' },
      { model: modelFile('adult.lightgbm.txt') },
    );
    const people = ({ estimate }) => Math.round(estimate * python.heldOut);

    expect(result.heldOut).toBe(python.heldOut);
    expect(result.model.inputs).toEqual(Object.keys(python.alone));
    for (const [column, byFill] of Object.entries<Record<string, number>>(python.alone)) {
      const { fill, changed } = entryOf(result, column);
      expect(people(changed), column).toBe(byFill[fill]);
      // Python tried every value that five people share, and on the very people who are counted.
      expect(changed.estimate - Math.min(...Object.values(byFill)) / python.heldOut, column).toBeLessThan(
        0.003,
      );
    }
    expect(entryOf(result, 'fnlwgt')).toMatchObject({
      advice: 'drop',
      reason: 'not-read',
      changed: { high: 0 },
    });

    const { columns, changed, accuracy, groups } = result.together;
    expect(Object.fromEntries(columns.map((name) => [name, entryOf(result, name).fill]))).toEqual(
      python.together.fills,
    );
    expect(people(changed)).toBe(python.together.changed);
    expect([accuracy.before, accuracy.after].map(people)).toEqual([python.right, python.together.right]);
    for (const [sex, share] of Object.entries<number>(python.together.bySex))
      expect(groups.find(({ group }) => group === sex).changed.estimate).toBeCloseTo(share, 9);
    for (const [column, count] of Object.entries(python.depend))
      expect(result.protectedInputs.find((input) => input.column === column).people).toBe(count);
  });
});

describe('minimize --model', () => {
  const MODEL = sampleFile('loans.lightgbm.txt');
  const [header, ...lines] = readFileSync(sampleFile('loans.csv'), 'utf8').trim().split('\n');
  const loans = (extra = '', cell?) =>
    `${[extra + header, ...lines.map((line, row) => (cell?.(row) ?? '') + line)].join('\n')}\n`;
  const needs = (content, settings = {}) => run('modelNeeds', content, settings, { model: MODEL });

  it('needs no label, and gives the accuracy where there is one', async () => {
    const [labelled, unlabelled] = [await needs(loans()), await needs(loans().replace(/,\w+$/gm, ''))];
    expect(labelled.together.accuracy.label).toBe('repaid');
    expect(unlabelled.together.accuracy).toBeUndefined();
    expect(unlabelled.together.changed).toEqual(labelled.together.changed);
    expect(unlabelled.register.map(({ column }) => column)).toEqual(header.split(',').slice(0, -1));
    // By LightGBM itself.
    expect(unlabelled.protectedInputs).toMatchObject([{ column: 'sex', people: 335, tried: 2000 }]);
  });

  it('follows the columns to keep, and says that it counts no survey weights', async () => {
    const content = loans('w,pets,', (row) => `${1 + (row % 7)},${row % 3},`);
    const result = await needs(content, { keep: ['AGE', 'pets'], weight: 'w' });
    expect(result.together.columns).toEqual(['region']);
    expect(entryOf(result, 'pets')).toMatchObject({ advice: 'keep', changed: { high: 0 } });
    expect(codesOf(result)).toContain('weights-ignored');
    expect(result.alone).toEqual((await needs(loans())).alone);
  });

  it('corrects the figures of a privatized group, unless the model reads the reports', async () => {
    const content = loans('race,', (row) => `${'ab'[(row >> 1) % 2]},`);
    const widthOf = ({ alone }) => {
      const { low, high } = alone.find(({ column }) => column === 'history').groups[0].changed;
      return high - low;
    };
    const [plain, noisy] = [
      await needs(content, { group: 'race' }),
      await needs(content, { group: 'race', epsilon: 1 }),
    ];
    expect(widthOf(noisy)).toBeGreaterThan(1.3 * widthOf(plain));
    const read = await needs(content, { group: 'sex', epsilon: 1 });
    expect(codesOf(read)).toContain('groups-unread');
    expect(read.groupColumns).not.toContain('sex');
  });

  it('writes a table that the model still takes, with the share of changes that was stated', () => {
    const { json, path } = workspace({ 'loans.csv': loans('pets,', (row) => `${row % 3},`) });
    const result = json('minimize', 'loans.csv', '--model', MODEL, '--out', 'small.csv', '--report', 'r.md');
    const recordsIn = (name) => parse(readFileSync(path(name)), { columns: true });
    const small = recordsIn('small.csv');
    expect(Object.keys(small[0])).toEqual(header.split(','));
    expect(result.together.columns).toEqual(['age', 'region']);
    for (const name of result.together.columns)
      expect([...new Set(small.map((record) => record[name]))]).toEqual([entryOf(result, name).fill]);
    const [before, after] = ['loans', 'small'].map((name) => {
      json('predict', `${name}.csv`, '--model', MODEL, '--out', `${name}-decided.csv`);
      return recordsIn(`${name}-decided.csv`).map(({ prediction }) => prediction);
    });
    const changed = before.filter((own, row) => own !== after[row]).length / 2000;
    expect(changed).toBeGreaterThan(result.together.changed.low);
    expect(changed).toBeLessThan(result.together.changed.high);
    expect(readFileSync(path('r.md'), 'utf8')).toContain(
      'minimize loans.csv --seed 1 --model loans.lightgbm.txt',
    );
  });

  it('refuses the options that a model leaves without effect, and its own without one', () => {
    const { cli } = workspace({ 'loans.csv': loans() });
    expect(cli('minimize', 'loans.csv', '--model', MODEL, '--metric', 'auc').stderr).toContain(
      '--metric does nothing with a model',
    );
    expect(cli('minimize', 'loans.csv', '--threshold', '0.3').stderr).toContain(
      '--threshold does nothing without --model',
    );
  });
});

describe('ways-out --model', () => {
  it('asks only for the model’s inputs, and counts agreement with its decisions', async () => {
    const model = sampleFile('loans.lightgbm.txt');
    const [header, ...lines] = readFileSync(sampleFile('loans.csv'), 'utf8').trim().split('\n');
    // It has no label, and a column that the model does not take.
    const content = [`twin,${header}`, ...lines.map((line) => `${line.split(',')[5]},${line}`)]
      .join('\n')
      .replace(/,\w+$/gm, '');
    const { json, path } = workspace({ 'loans.csv': content });
    const result = json('ways-out', 'loans.csv', '--model', model, '--questions', 'asked.csv');
    json('predict', 'loans.csv', '--model', model, '--out', 'decided.csv');
    const [asked, decided] = ['asked.csv', 'decided.csv'].map((name) =>
      parse(readFileSync(path(name)), { columns: true }),
    );
    const agrees = asked.flatMap(({ prediction, held_out }, row) =>
      held_out === '1' ? prediction === decided[row].prediction : [],
    );
    const { everything, asNeeded } = result.policies;
    expect(everything.features.toSorted()).toEqual(['age', 'history', 'housing', 'income', 'job', 'region']);
    expect(asNeeded.accuracy.estimate).toBeCloseTo(agrees.filter(Boolean).length / agrees.length, 12);
    expect(asNeeded.asked).toBeLessThan(4);
    const [answer] = summarizePolicies(await run('policies', content, {}, { model }));
    expect(plainText(answer.text)).toMatch(
      /same decision as loans.lightgbm.txt for 9.*This is about agreement with the model/,
    );
  });
});
