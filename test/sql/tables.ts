import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { seededRandom } from '../../src/common/random';

export const HOSTILE = [
  "it's",
  'say "hi"',
  'back`tick',
  'slash\\',
  "\\'); DROP TABLE x; --",
  'two\nlines',
  'a.b /* c */ $1 :d ?',
  'Żółć 日本',
];

/** Columns are lists to draw from, or functions of a uniform number and the row's position. */
function drawn(columns, rows = 400) {
  const random = seededRandom(7);
  const draw = (from, row) =>
    Array.isArray(from) ? from[Math.floor(random() * from.length)] : String(from(random(), row));
  return [
    Object.keys(columns),
    ...Array.from({ length: rows }, (_, row) => Object.values(columns).map((from) => draw(from, row))),
  ];
}

const TRUTH = ['true', 'false'];
const BIT = ['0', '1'];
const base = { sex: ['f', 'm'], job: ['a', 'b', 'c'], prediction: BIT, label: BIT };
const age = (u) => 18 + Math.floor(u * 60);
const score = (u) => (u < 0.05 ? '' : (Math.round(u * 50) / 50).toString());

const TOO_LARGE = ['12e456', '-1e999', '9'.repeat(400)];
const TINY = ['1e-400', '-1e-999', `0.${'0'.repeat(400)}1`];

export const PROBABILITIES = ['a', 'b', 'c'];
export const WEIGHTED = [
  ['sex', ...PROBABILITIES, 'w', 'prediction', 'label'],
  ...Array.from({ length: 900 }, (_, at) => {
    const odds = [1 + (at % 7) ** 3, 1 + (at % 11) ** 2, 1 + (at % 13) ** 2];
    const chances = odds.map((each) => (at % 17 ? (each / (odds[0] + odds[1] + odds[2])).toFixed(2) : ''));
    return ['fm'[at % 2], ...chances, 0.5 + (at % 19), Number(at % 7 > at % 5), Number(at % 3 > 0)].map(
      String,
    );
  }),
];

/**
 * Each table is audited with `settings`. Its counts must give the same result under each of `readings`:
 * by default, with the same settings and with none. The rows of `unseen` are in the table and not in its sample.
 */
export function awkwardTables(samplePath) {
  const sample = (name) => parse(readFileSync(samplePath(name)));
  const tables = [
    { name: 'four rows', records: sample('four-rows.csv'), jobs: ['verify'] },
    { name: 'loans', records: sample('loans.csv'), jobs: ['verify'] },
    { name: 'loan decisions', records: sample('loan-decisions.csv') },
    {
      name: 'loan decisions in quantiles',
      records: sample('loan-decisions.csv'),
      settings: { bins: { age: 5 } },
    },
    {
      name: 'hostile names and values',
      records: drawn({
        ...base,
        ...Object.fromEntries(HOSTILE.map((name) => [name, [name, `${name}!`, '${env:HOME}', '']])),
        sex: [...HOSTILE.slice(0, 3), ...HOSTILE.slice(3, 6).flatMap((text) => [text, text.toUpperCase()])],
      }),
      settings: { missing: [...HOSTILE.slice(6), "it's!", 'slash\\!', 'two\nlines!', '${env:HOME}'] },
    },
    {
      name: 'names that the query uses',
      records: drawn({ t: BIT, r: BIT, c0: BIT, spaces: age, People: BIT, select: BIT, ...base }),
      settings: { bins: { spaces: [40] } },
    },
    {
      name: 'blanks, spellings and identifiers',
      records: drawn({
        id: (_, row) => `p${row}`,
        sex: ['Male', 'Male', 'Male', 'male', ' MALE ', 'female', '', 'NA', 'n/a'],
        job: ['1', '1.0', '2', '-99', '-99.0', '', '\t', '?'],
        prediction: ['yes', 'no', 'no', '', 'na'],
        label: ['yes', 'no', 'Yes\u00A0', '', 'NA'],
      }),
      settings: { missing: ['NA', -99] },
    },
    {
      name: 'edges',
      records: drawn({
        gain: [
          '0',
          '-5',
          '−7',
          '1,200.5',
          ' 1e3 ',
          '999.99',
          '.1',
          '0.1',
          '+5.',
          '１２',
          '',
          '?',
          'NaN',
          '10',
        ],
        rate: (u) => Math.round(u * 10) / 10,
        ...base,
      }),
      settings: { bins: { gain: [0, 0.1, 10, 1000], rate: [0.3, 0.7] }, missing: [10] },
    },
    {
      name: 'a group in quantiles, with a value of its own',
      records: drawn({ gain: (u) => (u < 0.4 ? 0 : u < 0.45 ? '' : Math.floor(u * 900) / 8), ...base }),
      settings: { bins: { gain: 4 }, group: 'gain' },
      readings: ['same', { group: 'gain' }],
    },
    {
      name: 'a group between edges',
      records: drawn({ age, ...base }),
      settings: { bins: { age: [30, 50] }, group: ['age', 'sex'] },
      readings: ['same'],
    },
    {
      name: 'decimal commas',
      records: drawn({ rate: (u) => (u * 3).toFixed(3).replace('.', ','), ...base }),
      settings: { bins: { rate: [0.5, 1.125] }, decimal: ',' },
    },
    { name: 'a cut-off', records: drawn({ ...base, prediction: score }), settings: { threshold: 0.3 } },
    {
      name: 'a cut-off from below',
      records: drawn({ ...base, prediction: age }),
      settings: { threshold: 40, below: true, missing: [39] },
      readings: ['same'],
    },
    {
      name: 'a score that is also a feature',
      records: drawn({ sex: base.sex, score, label: BIT }),
      settings: { threshold: 0.5 },
      readings: ['same'],
    },
    {
      name: 'an excluded column',
      records: drawn({ note: age, ...base }),
      settings: { exclude: ['note'] },
      readings: ['same'],
    },
    {
      name: 'privatized groups alone',
      records: drawn({ 'race (ldp eps=2 k=3)': ['a', 'b', 'c', ''], prediction: BIT, label: BIT }),
      jobs: ['audit'],
    },
    {
      name: 'a count column',
      records: drawn({ n: ['0', '1', '2.0', '3000000001'], ...base }),
      settings: { count: 'n' },
    },
    {
      name: 'booleans',
      records: drawn({ ...base, owner: [...TRUTH, ''], prediction: TRUTH, label: TRUTH }),
      settings: { positive: 'true' },
      readings: ['same'],
    },
    ...[{}, { missing: ['NA'] }].map((settings) => ({
      name: `booleans as psql exports them, with ${JSON.stringify(settings)}`,
      records: drawn({ ...base, prediction: ['t', 'f'], label: ['t', 'f'] }),
      settings: { ...settings, positive: 'f' },
      readings: ['same'],
    })),
    {
      name: 'Latin-1, and missing values that it lacks',
      records: drawn({
        dépôt: ['1\u00A0200', '\u00A07\u00A0', '999', 'néant', 'NÉANT'],
        ...base,
        job: ['voilà', 'voilà', 'VOILÀ', 'a\u00A0b', 'a\u00A0b', 'A\u00A0B', 'à\u00A0', '\\302\\240'],
      }),
      settings: { bins: { dépôt: [1000] }, missing: ['néant', '—', '不明'] },
    },
    {
      name: 'Swiss thousands',
      records: drawn({ gain: ['1’200', "1'300", '5', '—'], ...base }),
      settings: { bins: { gain: [1000] }, missing: ['—'] },
    },
    {
      name: 'wide digits',
      records: drawn({ gain: ['１２', '\u3000７．５', '5', '不明'], ...base }),
      settings: { bins: { gain: [6, 10] }, missing: ['不明'] },
    },
    {
      name: 'codes that look like numbers of any size',
      records: drawn({
        code: ['a1', '-99', ...TOO_LARGE, ...TINY, 'NaN', 'Infinity', '7'.repeat(20_000)],
        ...base,
      }),
      settings: { missing: [-99] },
    },
    {
      name: 'tiny and long numbers in bins',
      records: drawn({ gain: ['-1', '5', '1e299', 'NaN', `5.${'3'.repeat(2000)}`, ...TINY], ...base }),
      settings: { bins: { gain: [0, 1, 1e200] } },
    },
    {
      name: 'scores of any size',
      records: drawn({ ...base, prediction: ['0.2', '0.5', '0.9'] }),
      unseen: [...TOO_LARGE, ...TINY].map((score) => ['f', 'a', score, '1']),
      settings: { threshold: 0.3 },
      readings: ['same'],
    },
    ...['12e456', 'Infinity'].map((stray) => ({
      name: `${stray} among numbers in bins`,
      records: drawn({ age, ...base }),
      unseen: [[stray, 'f', 'a', '1', '1']],
      settings: { bins: { age: [40] }, group: 'age' },
      readings: ['same'],
      jobs: ['refusal'],
    })),
    ...Object.entries({
      'merged decisions and groups': {
        prediction: { recode: { 1: ['a', 'b'], 0: ['c'], '': ['d'] } },
        sex: { recode: { f: ['m'], m: ['f', 'x'] } },
      },
      'a code for no age, in quantiles': { age: { recode: { '': [999] }, bins: 3 } },
      'a code for no age, at an edge': { age: { recode: { '': [40, 999] }, bins: [40] } },
      'a code for an age, in bins': { age: { recode: { 20: [999] }, bins: [40] } },
    }).map(([name, columns]) => ({
      name: `recoding: ${name}`,
      records: drawn({
        ...base,
        age: (u) => (u > 0.9 ? 999 : age(u)),
        ...(columns.sex && { sex: ['f', 'm', 'x'], prediction: ['a', 'b', 'c', 'd'] }),
      }),
      settings: { columns, protected: columns.age ? ['sex', 'age'] : ['sex'] },
      readings: ['same'],
    })),
    {
      name: 'a second protected column that is no feature',
      records: drawn({ ...base, race: ['White', 'Black'] }),
      settings: { features: ['job'] },
      readings: ['same'],
    },
    ...Object.entries({
      opening: (u) => `job ${Math.floor(u * 7)}`,
      age,
      applied: (u, row) => `2025-0${1 + Math.floor(u * 3)}-1${row % 2}T10:${10 + (row % 47)}:00`,
    }).map(([by, values]) => ({
      name: `strata of ${by}`,
      records: drawn({ [by]: values, sex: base.sex, prediction: BIT }),
      settings: { by, exclude: [by] },
      readings: [{ by }],
      jobs: ['strata'],
      mostCells: 28,
    })),
    ...[
      { weight: 'w', exclude: PROBABILITIES },
      { groupProbabilities: PROBABILITIES, exclude: ['w'] },
      { groupProbabilities: PROBABILITIES, weight: 'w', group: 'sex', epsilon: 3 },
    ].map((settings) => ({
      name: `sums with ${JSON.stringify(settings)}`,
      records: WEIGHTED,
      unseen: [['f', '1', '1e-200', '0', '1e-200', '1', '1']],
      settings,
      readings: ['same'],
      jobs: ['sums'],
      mostCells: 16,
    })),
  ];
  return tables.map(({ settings = {}, readings = ['same', {}], jobs = ['verify', 'audit'], ...table }) => ({
    ...table,
    settings,
    jobs,
    readings: readings.map((reading) => (reading === 'same' ? settings : reading)),
  }));
}
