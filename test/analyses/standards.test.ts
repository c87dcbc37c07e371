import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { disparity } from '../../src/stats/rates/significance';
import reference from '../fixtures/reference-figures.json';
import { expectNear } from '../stats/support';
import { workspace } from '../support/cli';
import { csv, run, unwrapped } from '../support/jobs';

const audit = (content, settings) => run('audit', content, { count: 'n', ...settings });
const page = (result) => unwrapped(auditDocument(result));
const figures = ({ rows }, ...keys) =>
  Object.fromEntries(rows.map((row) => [row.name, keys.map((key) => row[key])]));

/** The categories, then how many applied and how many were selected. */
const table = (columns: string[], cells) =>
  csv([
    [...columns, 'selected', 'n'],
    ...cells.flatMap((cell) => {
      const [people, selected] = cell.slice(-2);
      return [
        [...cell.slice(0, -2), 'yes', selected],
        [...cell.slice(0, -2), 'no', people - selected],
      ];
    }),
  ]);

const CELLS = [
  ['F', 'Black', 200, 50],
  ['F', 'White', 300, 120],
  ['M', 'Black', 100, 30],
  ['M', 'White', 300, 150],
  ['M', 'Pacific', 4, 3],
  ['F', 'Prefer not to say', 60, 30],
  ['', 'White', 36, 18],
];
const HIRING = table(['Gender', 'Race/Ethnicity'], CELLS);

it('gives the p and the z that SciPy and statsmodels give, with zero cells among the tables', () => {
  expect(reference.tableFisherZ.filter(([cells]) => cells.includes(0)).length).toBeGreaterThan(20);
  for (const [[a, b, c, d], fisher, z] of reference.tableFisherZ) {
    const { p, sd } = disparity({ successes: c, failures: d }, { successes: a, failures: b });
    expect(Math.abs(p - fisher)).toBeLessThanOrEqual(1e-7 * fisher + 1e-290);
    expectNear([sd ?? 1e9], [z ?? 1e9], 1e-8);
  }
});

describe('the Local Law 144 summary', () => {
  it('has three tables, each against its highest rate and with its own unknowns', async () => {
    const result = await audit(HIRING, { standard: 'll144' });
    const [sex, race, both] = result.tables;
    expect(result.tables.map(({ columns, unknown }) => [columns.join(), unknown])).toEqual([
      ['Gender', 36],
      ['Race/Ethnicity', 60],
      ['Gender,Race/Ethnicity', 96],
    ]);
    expect(figures(sex, 'people', 'selected')).toEqual({ F: [560, 200], M: [404, 183] });
    expectNear(figures(sex, 'rate', 'ratio').F, [200 / 560, 200 / 560 / (183 / 404)]);
    expectNear(figures(race, 'ratio').Black, [80 / 300 / 0.75]);
    expect(figures(both, 'under2Percent', 'ratio')['M & Pacific']).toEqual([true, 1]);
    expect(page(result)).toMatch(/Auditor \(to be filled in\).*Pacific † 4 3 75.0% 1.656 1.000/);
  });

  it('leaves small categories out of the ratios when asked, and keeps their counts and the reason', async () => {
    const result = await audit(HIRING, {
      standard: 'll144',
      excludeSmall: true,
      justification: 'Four people.',
    });
    const { Pacific, Black } = figures(result.tables[1], 'people', 'rate', 'ratio');
    expect(Pacific).toEqual([4, 0.75, null]);
    expectNear(Black, [300, 80 / 300, 80 / 300 / (288 / 636)]);
    expect(page(result)).toMatch(/left out Four people\..*Pacific † 4 3 75.0% left out/);
  });

  it.each([
    [[2, 3, 3, 1], 2, [0, 1]],
    [[2, 2, 3, 1], 2.5, [0, 1]],
    [[1, 1, 2, 9], 9, undefined],
  ])('counts scores strictly above everyone’s median, for the counts %j', async (counts, median, rates) => {
    const rows = [
      ['F', 'A', 1],
      ['F', 'B', 2],
      ['M', 'B', 3],
      ['', '', 9],
    ];
    const content = csv([['sex', 'race', 'score', 'n'], ...rows.map((row, at) => [...row, counts[at]])]);
    const audited = audit(content, { standard: 'll144' });
    if (!rates) return expect(audited).rejects.toMatchObject({ code: 'none-above-median' });
    const { standard, tables } = await audited;
    expect([standard.median, tables[0].rows.map(({ rate }) => rate)]).toEqual([median, rates]);
  });

  it('counts the Hispanic or Latino as that, where another column asks', async () => {
    const cells = [
      ['F', 'White', 'Hispanic', 10, 1],
      ['M', '', 'Hispanic', 10, 2],
      ['F', 'Other', 'Hispanic', 10, 3],
      ['F', 'White', 'Not Hispanic or Latino', 20, 10],
      ['M', 'Asian', '', 20, 5],
    ];
    const { tables } = await audit(table(['sex', 'race', 'ethnicity'], cells), { standard: 'll144' });
    expect(figures(tables[1], 'people', 'selected')).toEqual({
      Asian: [20, 5],
      'Hispanic or Latino': [30, 6],
      White: [20, 10],
    });
  });

  it('estimates the tables of race from probabilities, and counts that of sex', async () => {
    const cells = ['F', 'M'].flatMap((sex) => [
      [sex, 0.9, 0.1, 5000, 2400],
      [sex, 0.2, 0.8, 5000, 1700],
    ]);
    const content = table(['sex', 'white', 'black'], cells);
    const { tables } = await audit(content, { standard: 'll144', groupProbabilities: ['white', 'black'] });
    expect(tables.map(({ isEstimated, rows }) => [isEstimated, rows.length])).toEqual([
      [false, 2],
      [true, 2],
      [true, 4],
    ]);
    expectNear(tables[1].rows.map(({ rate }) => rate).sort(), [0.3, 0.5]);
    await expect(audit(content, { groupProbabilities: ['white', 'black'], by: 'sex' })).rejects.toMatchObject(
      { code: 'no-strata' },
    );
  });

  it('asks for the columns that it cannot find, and takes them in either order', async () => {
    const content = table(['sex', 'background'], CELLS);
    expect((await audit(content, { standard: 'll144' })).tables[1].columns).toEqual(['background']);
    const coded = table(
      ['sex', 'background'],
      CELLS.map((cell) => cell.with(1, cell[1].length)),
    );
    await expect(audit(coded, { standard: 'll144' })).rejects.toMatchObject({ code: 'no-group' });
    const { tables } = await audit(coded, { standard: 'll144', group: ['background', 'sex'] });
    expect(tables.map(({ columns }) => columns.join())).toEqual(['sex', 'background', 'sex,background']);
  });

  it('is written as a page and as CSV, with the smallest category and no legal finding', () => {
    const { cli, path } = workspace({ 'hiring.csv': HIRING });
    const flags = [
      '--standard',
      'll144',
      '--auditor',
      '<b>The auditor',
      '--report',
      'page.html',
      '--out',
      'tables.csv',
    ];
    expect(cli('audit', 'hiring.csv', '--count', 'n', '--gate', ...flags).status).toBe(1);
    const html = readFileSync(path('page.html'), 'utf8');
    expect(html).toMatch(/&lt;b>The auditor.*M &amp; Pacific\s†/s);
    expect(html).not.toMatch(/complian/i);
    expect(readFileSync(path('tables.csv'), 'utf8')).toMatch(
      /Pacific,no,4,3,0.75,1,yes,no,White,1.65625,.*\r?\n.*\r?\n.*\(unknown\),no,60,/,
    );
  });
});

describe('the four-fifths tables', () => {
  it('test each group of each protected column against the highest', async () => {
    const result = await audit(HIRING, { standard: 'eeoc', excludeSmall: true });
    expect(result.tables.map(({ highest }) => highest)).toEqual(['M', 'White']);
    const { Black, White } = figures(result.tables[1], 'sd', 'shortfall');
    const pooled = 368 / 936;
    const deviation = Math.sqrt(pooled * (1 - pooled) * (1 / 300 + 1 / 636));
    expectNear(Black, [(288 / 636 - 80 / 300) / deviation, 300 * pooled - 80]);
    expect(White).toEqual([null, null]);
    expect(page(result)).toMatch(/Black 300 80 26.7% 0.589 .*Black yes < 0.001 5.44 37.9/);
  });

  it('do not put exactly four fifths under it', async () => {
    const content = table(
      ['sex'],
      [
        ['F', 100, 28],
        ['M', 100, 35],
      ],
    );
    expect(page(await audit(content, { standard: 'eeoc' }))).toMatch(/F 100 28 28.0% 0.800 .* F no /);
  });

  it('give marked estimates, and no tests, for a privatized column', async () => {
    const content = table(
      ['sex'],
      [
        ['F', 5000, 1500],
        ['M', 5000, 2000],
      ],
    );
    const result = await audit(content, { standard: 'eeoc', truthProbability: 0.75 });
    const [{ rate, ratio, ratioInterval, p }] = result.tables[0].rows;
    expectNear([rate, ratio], [0.25, 0.25 / 0.45]);
    expect([p, ratioInterval.low < ratio, ratioInterval.high > ratio]).toEqual([null, true, true]);
    expect(page(result)).toMatch(/These are estimates, not counts/);
  });
});

describe('the impact ratio as the criterion', () => {
  const LOW_RATES = table(
    ['sex'],
    [
      ['F', 50_000, 1500],
      ['M', 60_000, 3000],
    ],
  );

  it('fails a ratio whose gap is small, against a floor that can be set', async () => {
    expect((await audit(LOW_RATES, {})).criteria).toMatchObject([{ verdict: 'within' }]);
    const verdicts = [0.8, 0.6, 0.5].map(
      async (floor) => (await audit(LOW_RATES, { criterion: 'impact-ratio', floor })).overall.verdict,
    );
    expect(await Promise.all(verdicts)).toEqual(['exceeds', 'inconclusive', 'within']);
    expect(page(await audit(LOW_RATES, { criterion: 'impact-ratio' }))).toMatch(
      /^✕ .* 0.60 times .* An impact ratio is under the floor.* as low as 0.8/,
    );
    const { findings } = await run('lint', LOW_RATES, {
      count: 'n',
      group: 'sex',
      criterion: 'impact-ratio',
    });
    expect(findings.find(({ code }) => code === 'gap-exceeds').message).toMatch(
      /impact ratio is under the floor by "sex"/,
    );
  });

  it('does not pass on a guess at which decision people want', async () => {
    const content = table(
      ['sex'],
      [
        ['F', 9000, 8550],
        ['M', 9000, 8100],
      ],
    ).replace('selected', 'prediction');
    const verdictWith = async (favourable?) =>
      (await audit(content, { criterion: 'impact-ratio', favourable })).overall.verdict;
    await expect(verdictWith()).rejects.toMatchObject({
      question: { about: 'favourable', candidates: ['yes', 'no'] },
    });
    expect([await verdictWith('yes'), await verdictWith('no')]).toEqual(['within', 'exceeds']);
  });

  it('is refused by what works with gaps alone', async () => {
    const settings = { count: 'n', criterion: 'impact-ratio' };
    const refusal = { code: 'criterion-unavailable' };
    await expect(run('plan', LOW_RATES, settings)).rejects.toMatchObject(refusal);
    await expect(audit(LOW_RATES, { ...settings, shares: { a: 0.5, b: 0.5 } })).rejects.toMatchObject(
      refusal,
    );
  });

  it('takes the highest as the reference, not the largest', async () => {
    const { ratio } = await audit(HIRING, { group: 'Gender', reference: 'highest' });
    expect([ratio.reference, ratio.toReference]).toEqual(['M', ratio.toHighest]);
  });
});
