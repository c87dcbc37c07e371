import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { workspace } from '../support/cli';
import { csv } from '../support/jobs';

const read = (path) => readFileSync(path, 'utf8');
const random = seededRandom(4);
const pick = (...values) => values[Math.floor(random() * values.length)];
const TABLE = csv([
  ['sex', 'grade', 'debt', 'note', 'action'],
  ...Array.from({ length: 1500 }, () => {
    const [grade, debt] = [pick('a', 'b', 'c'), Math.floor(random() * 100)];
    const isGood = random() < (grade === 'a' || debt < 50 ? 0.9 : 0.1);
    return [
      pick(1, 2, 9),
      grade,
      pick(debt, debt, debt, 999),
      pick('x', 'y'),
      pick(4, ...Array(9).fill(isGood ? pick(1, 2) : 3)),
    ];
  }),
]);
// Those that swap values would undo themselves if they were applied twice.
const COLUMNS = {
  sex: { recode: { 2: ['1'], 1: ['2'], '': ['9'] } },
  grade: { recode: { b: ['a'], a: ['b', 'c'] } },
  debt: { recode: { '': ['999'] } },
  action: { recode: { approved: ['1', '2'], denied: ['3'], '': ['4'] } },
};
const SETTINGS = JSON.stringify({
  version: 2,
  label: 'action',
  group: 'sex',
  exclude: ['note'],
  columns: { ...COLUMNS, note: { recode: { z: ['x'] } } },
});
const folder = () => workspace({ 't.csv': TABLE, 't.fairness.json': SETTINGS, 'bare.csv': TABLE });

it('a model keeps the recoding of the columns that it names, and applies it once to any table', () => {
  const { json, path } = folder();
  json('learn', 't.csv', '--method', 'two-step', '--tolerance', '0.02', '--out', 'm.json');
  expect(JSON.parse(read(path('m.json'))).reading.recode).toEqual(
    Object.fromEntries(Object.entries(COLUMNS).map(([name, { recode }]) => [name, recode])),
  );

  const [own, bare] = ['t', 'bare'].map((name) => {
    const { notices } = json(
      'predict',
      `${name}.csv`,
      '--model',
      'm.json',
      '--seed',
      '1',
      '--out',
      `${name}-p.csv`,
    );
    expect(notices.map(({ code }) => code)).not.toContain('unseen-values');
    return {
      copy: read(path(`${name}-p.csv`)),
      ofCopy: json('audit', `${name}-p.csv`).criteria,
      ofModel: json('audit', `${name}.csv`, '--model', 'm.json').criteria,
    };
  });
  expect(bare).toEqual(own);
  expect(own.copy.replace(/(,[^,\n]*){2}$/gm, '')).toBe(TABLE);
});

it('a privatized column holds the new values, and is not recoded again', () => {
  const { json, cli, path } = folder();
  const privatize = (out) => [
    'privatize',
    't.csv',
    '--column',
    'sex',
    '--epsilon',
    '30',
    '--categories',
    '1,2',
    '--out',
    out,
  ];
  json(...privatize('p.csv'));
  const sizes = (file) =>
    json('audit', file, '--prediction', 'action', '--unlabelled')
      .groups.map(({ name, reported }) => [name, reported])
      .sort();
  expect(sizes('p.csv')).toEqual(sizes('t.csv'));

  writeFileSync(path('q.fairness.json'), SETTINGS);
  expect(cli(...privatize('q.csv')).stderr).toContain('"recode" would be wrong');
});

it('a minimized copy gives the same people the same labels', () => {
  const { json, path } = folder();
  const { rows, recommendation } = json('minimize', 't.csv', '--max-loss', '0.03', '--out', 's.csv');
  expect(recommendation.columns.find(({ name }) => name === 'debt').action).toBe('coarsen');
  const { debt, grade, action } = COLUMNS;
  expect(JSON.parse(read(path('s.fairness.json'))).columns).toMatchObject({ grade, action });
  expect(read(path('s.fairness.json'))).not.toContain('debt');
  expect(read(path('s.csv'))).not.toContain(debt.recode[''][0]);
  expect(json('verify', 's.csv').rows).toBe(rows);
});

it('a query refuses what counts cannot keep', () => {
  const { cli } = workspace({ 't.csv': 'id,sex,prediction,label\na,f,1,1\na,f,0,1\nb,m,1,0\nb,m,0,0\n' });
  const sql = (person) => cli('sql', 't.csv', '--dialect', 'duckdb', '--table', 't', '--person', person);
  expect(sql('id')).toMatchObject({ status: 2, stderr: expect.stringContaining('who is who') });
  expect(sql('').stdout).toContain('GROUP BY');
});

it('a classifier is written in the new values, and is refused where it names one that is gone', () => {
  const classifier = (value) =>
    JSON.stringify({
      version: 1,
      answers: [
        { sees: [], says: 'y' },
        { sees: ['a'], when: { a: value }, says: 'n' },
        { sees: ['a'], says: 'y' },
      ],
      asks: [{ for: ['a'] }],
    });
  const { cli, json } = workspace({
    't.csv': 'a,label\n1,n\n2,n\n3,y\n',
    't.fairness.json': JSON.stringify({ version: 2, columns: { a: { recode: { low: [1, 2] } } } }),
    'new.json': classifier('low'),
    'old.json': classifier(2),
  });
  expect(json('check', 't.csv', '--classifier', 'new.json').gamma).toBe('1');
  expect(cli('check', 't.csv', '--classifier', 'old.json').stderr).toContain('recode as "low"');
});
