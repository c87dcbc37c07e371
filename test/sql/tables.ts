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

const BIT = ['0', '1'];
const base = { sex: ['f', 'm'], job: ['a', 'b', 'c'], prediction: BIT, label: BIT };
const age = (u) => 18 + Math.floor(u * 60);
const score = (u) => (u < 0.05 ? '' : (Math.round(u * 50) / 50).toString());

/**
 * Each table is audited with `settings`. Its counts must give the same result under each of `readings`:
 * by default, with the same settings and with none.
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
  ];
  return tables.map(({ settings = {}, readings = ['same', {}], jobs = ['verify', 'audit'], ...table }) => ({
    ...table,
    settings,
    jobs,
    readings: readings.map((reading) => (reading === 'same' ? settings : reading)),
  }));
}

/** The table as a database might hold it: all text, or with doubles wherever a column allows them. */
export function stored({ records: [names, ...rows], settings }, typed) {
  const plain = (cell) => (settings.decimal === ',' ? cell.replace(',', '.') : cell);
  const isNumber = names.map(
    (_, field) => typed && rows.every((row) => /^(-?\d+(\.\d+)?)?$/.test(plain(row[field]))),
  );
  const cellOf = (cell, field) => (typed && cell === '' ? null : isNumber[field] ? plain(cell) : cell);
  return { names, isNumber, rows: rows.map((row) => row.map(cellOf)) };
}
