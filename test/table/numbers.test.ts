import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { audit, learn, minimize, predict, sql } from '../../src';
import { seededRandom } from '../../src/common/random';
import { numbersOf } from '../../src/cohort/outcomes/numbers';
import { Column } from '../../src/roles/column';
import { describeColumns } from '../../src/roles/facts';
import { workspace } from '../support/cli';
import { inputOf } from '../support/jobs';

const text = (rows, separator = ',') => rows.map((row) => `"${row.join(`"${separator}"`)}"\n`).join('');
const bytes = (...table) => Buffer.from(text(...table));

/** The numbers in a column, as an amount gets them. `beside` is another column's value. */
async function numbers(cells, { separator = ',', beside = 'a', ...settings } = {}) {
  const table = inputOf(text([['x', 'y'], ...cells.map((cell) => [cell, beside])], separator), {
    header: true,
    ...settings,
  });
  const [column] = describeColumns(table);
  await Column.load(table, [], [column]);
  return [...numbersOf(column)];
}

describe('a column holds numbers', () => {
  it.each([
    [
      ['$38,220', '-$20', '$-20', '($1,200.50)', '$ (3.00)', '$-', '$ -', '7'],
      [38220, -20, -20, -1200.5, -3, 0, 0, 7],
    ],
    [
      ['1.234,50 €', '-5,00\u00A0€', '- €', '(2 €)'],
      [1234.5, -5, 0, -2],
    ],
    [
      ['£5', ''],
      [5, NaN],
    ],
    [
      ['₹7,80,000', '₹1,20,50,000.50'],
      [780000, 12050000.5],
    ],
    [
      ['Rp1.278.000', 'Rp500'],
      [1278000, 500],
    ],
    [
      ['R 78,000.00', 'R1,200.50'],
      [78000, 1200.5],
    ],
    [
      ["CHF 1'200", 'CHF-3.50'],
      [1200, -3.5],
    ],
    [
      ['68.9%', '-1%', '0'],
      [68.9, -1, 0],
    ],
    [
      ['68,9 %', '3 %'],
      [68.9, 3],
    ],
    [
      ['1,200', '(500)'],
      [1200, -500],
    ],
    [
      ['0,73', '0,5', '1'],
      [0.73, 0.5, 1],
    ],
    [
      ['1,2', '3,3'],
      [1.2, 3.3],
    ],
    [
      ['1.234', '2.500'],
      [1.234, 2.5],
    ],
  ])('written as %j', async (cells, wanted) => expect(await numbers(cells)).toEqual(wanted));

  it.each([
    [['1,234', '950'], { separator: ';', beside: '0,73' }, [1.234, 950]],
    [['1.234', '950'], { separator: ';', beside: '0,73' }, [1234, 950]],
    [['1.234', '950'], { separator: ';', beside: '0.73' }, [1.234, 950]],
    [['1,234', '950'], { beside: '0,73' }, [1.234, 950]],
    [['38.220 €', '950 €'], { separator: ';' }, [38220, 950]],
    [['1,2', '1,3'], { separator: ';' }, [1.2, 1.3]],
    [['$0', '$5', '-$999'], { missing: [0, '-$999.00'] }, [NaN, 5, NaN]],
    [
      ['$5', 'refused', 'free'],
      { columns: { x: { recode: { '': ['refused'], 0: ['free'] } } } },
      [5, NaN, 0],
    ],
  ])('written as %j, given %j', async (cells, more, wanted) =>
    expect(await numbers(cells, more)).toEqual(wanted),
  );

  it.each([[['$5', '€5']], [['50%', '0.5']], [['5%', '$5']]])('but not as %j', (cells) =>
    expect(numbers(cells)).rejects.toMatchObject({ code: 'mixed-units' }),
  );

  it.each([
    [
      ['1.234', '950'],
      { separator: ';' },
      [
        [1234, 950],
        [1.234, 950],
      ],
    ],
    [
      ['1,234', '950'],
      { separator: '\t' },
      [
        [1234, 950],
        [1.234, 950],
      ],
    ],
    [
      ['38.220 €', '950 €'],
      {},
      [
        [38220, 950],
        [38.22, 950],
      ],
    ],
    [
      ['78,000', '62,000'],
      { separator: ';' },
      [
        [78000, 62000],
        [78, 62],
      ],
    ],
    [['1,234', '1,2'], {}, [[1.234, 1.2]]],
    [['1,2', '1,20'], {}, [[1.2, 1.2]]],
  ])('as %j only once the user has said which', async (cells, more, wanted) => {
    const { answers } = await numbers(cells, more).catch((error) => error);
    expect(
      await Promise.all(answers.map(({ settings }) => numbers(cells, { ...more, ...settings }))),
    ).toEqual(wanted);
  });

  it('but is asked about where many could be thousands, as another column has decimal commas', () => {
    const cells = Array.from({ length: 300 }, (_, at) => `38.${100 + at}`);
    return expect(numbers(cells, { beside: '0,73' })).rejects.toMatchObject({ code: 'ambiguous-number' });
  });
});

describe('groups', () => {
  const rowsOf = (rates) =>
    Object.entries(rates).flatMap(([race, rate]) =>
      Array.from({ length: 10 }, (_, at) => ({ race, hired: Number(at < rate * 10) })),
    );
  const table = (rows) => [['race', 'hired'], ...rows.map(Object.values)];
  const ROLES = { group: 'race', prediction: 'hired' };
  const ticked = rowsOf({ 1: 0.5, 3: 0.5, '1,2': 0.7, '1,20': 0.3 });

  it.each([
    ['commas', bytes(table(ticked)), {}],
    ['tabs', bytes(table(ticked), '\t'), {}],
    ['semicolons', bytes(table(ticked), ';'), {}],
    ['a declared decimal comma', bytes(table(ticked), ';'), { decimal: ',' }],
    ['typed cells', ticked, {}],
  ])('of several codes stay apart, with %s', async (_, input, more) => {
    const { groups, gap } = await audit(input, { ...ROLES, ...more });
    expect(groups.map(({ name }) => name).sort()).toEqual(['1', '1,2', '1,20', '3']);
    expect(gap.estimate).toBeCloseTo(0.4);
  });

  it('of money keep their names, and are found as they are seen', async () => {
    const rows = rowsOf({ $5: 0.2, '$5.00': 0.2, $10: 0.5, $20: 0.9 });
    const { groups, gap } = await audit(rows, { ...ROLES, compare: ['$5', '$10'] });
    expect(groups.map(({ name }) => name).sort()).toEqual(['$10', '$20', '$5']);
    expect(gap.estimate).toBeCloseTo(0.3);
    expect((await audit(rowsOf({ $5: 0.2, '€5': 0.6 }), ROLES)).gap.estimate).toBeCloseTo(0.4);
  });
});

describe('money and percentages', () => {
  const random = seededRandom(3);
  const people = Array.from({ length: 600 }, (_, at) => {
    const [income, used] = [20_000 + Math.floor(random() * 60_000), Math.floor(random() * 1000) / 10];
    return ['fm'[at % 2], income, used, income / 600 - used > 30 ? 'yes' : 'no'];
  });
  const HEADER = ['sex', 'income', 'used', 'repaid'];
  const plain = bytes([HEADER, ...people]);
  const dressed = bytes([
    HEADER,
    ...people.map(([sex, income, used, repaid]) => [
      sex,
      `$${income.toLocaleString('en-US')}`,
      `${used}%`,
      repaid,
    ]),
  ]);

  it('are minimized as plain numbers are', async () => {
    const [ours, wanted] = [await minimize(dressed), await minimize(plain)];
    expect(ours.recommendation).toEqual(wanted.recommendation);
    expect(
      ours.recommendation.columns
        .filter(({ action }) => action === 'keep' || action === 'coarsen')
        .map(({ name }) => name),
    ).toEqual(['income', 'used']);
  });

  it('get the same predictions from a model', async () => {
    const { path } = workspace();
    await learn(plain, { group: 'sex', learner: 'linear', out: path('m.json') });
    const predicted = async (table, out) => {
      await predict(table, { model: path('m.json'), out: path(out), seed: 1 });
      return readFileSync(path(out), 'utf8').match(/(yes|no),.*$/gm);
    };
    expect(await predicted(dressed, 'a.csv')).toEqual(await predicted(plain, 'b.csv'));
  });

  it('are not cut by a query, which cannot read them', () =>
    expect(sql(dressed, { dialect: 'duckdb', table: 't', bins: { income: 3 } })).rejects.toMatchObject({
      code: 'sql-units',
    }));
});
