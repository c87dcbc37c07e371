import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { audit, estimate } from '../../src';
import { auditDocument } from '../../src/analyses/audit/describe';
import { describeAnswer } from '../../src/analyses/audit/describe-answer';
import { gapLine } from '../../src/analyses/lint/describe';
import { textOf } from '../../src/common/message';
import { points } from '../../src/render/formats';
import { cellText, tableOf, toRecords } from '../../src/render/table';
import { workspace } from '../support/cli';
import { dataFile, hasData, sampleFile } from '../support/data';
import { csv, run, unwrapped } from '../support/jobs';

/** For each group: how many got the second decision, and of how many. */
const decided = (header, counts, [no, yes] = ['no', 'yes']) =>
  csv([
    [...header, 'n'],
    ...Object.entries(counts).flatMap(([group, [some, all]]) => [
      [group, yes, some],
      [group, no, all - some],
    ]),
  ]);
const audited = (header, counts, options = {}, values = undefined) =>
  audit(Buffer.from(decided(header, counts, values)), {
    count: 'n',
    group: header[0],
    prediction: header[1],
    ...options,
  });
const titleOf = (result) => textOf(auditDocument(result).find(({ kind }) => kind === 'verdict').title);
const tablesOf = (result) => auditDocument(result).filter(({ kind }) => kind === 'table');
const pageOf = (result) => unwrapped(auditDocument(result));
const SEXES = { male: [600, 1000], female: [400, 1000] };

describe('the headline’s words', () => {
  it.each([
    ['hired', ['no', 'yes'], 'to be hired'],
    ['is_approved', ['FALSE', 'TRUE'], 'to be approved'],
    ['status', ['Denied', 'Approved'], 'to be approved'],
    ['prediction', [0, 1], 'to get a prediction of "1"'],
    ['predicted_repaid', [0, 1], 'to be predicted to repay'],
    ['model_recid', [0, 1], 'to be predicted to reoffend'],
    ['output', ['survived', 'died'], 'to be predicted to die'],
    ['model_decision', ['Denied', 'Approved'], 'to be approved'],
    ['card', ['no', 'yes'], 'to have "yes" for card'],
    ['default', [0, 1], 'to have "1" for default'],
    ['not_hired', [0, 1], 'to have "1" for not_hired'],
    ['hired_by_rival', [0, 1], 'to have "1" for hired_by_rival'],
    ['不hired', [0, 1], 'to have "1" for 不hired'],
    ['hired', [1, 2], 'to have "2" for hired'],
    ['income', ['<=50K', '>50K'], 'to have ">50K" for income'],
  ])('say what %s of %j says, and no more', async (column, values, words) => {
    const result = await audited(
      ['sex', column],
      SEXES,
      { positive: values[1], favourable: values[1] },
      values,
    );
    expect(titleOf(result).split(', by 20.0 ')[0]).toBe(`Men were more likely than women ${words}`);
  });

  it.each([
    ['male', '0', '1', 'People who are not male were more likely than men'],
    ['is_hispanic', 'yes', 'no', 'Hispanic people were more likely than people who are not Hispanic'],
    ['race', 'white', 'black', 'White people were more likely than Black people'],
    [
      'race',
      'White',
      'Other',
      'People whose race is "White" were more likely than those whose race is "Other"',
    ],
    [
      'victim_race',
      'White',
      'Black',
      'People whose victim_race is "White" were more likely than those whose victim_race is "Black"',
    ],
    ['applicant_sex', 'Male', 'Female', 'Men were more likely than women'],
    ['sex', '1', '0', 'People with "1" for sex were more likely than those with "0"'],
    ['sex', 'M', 'F', 'Men were more likely than women'],
    ['sexo', 'M', 'H', 'People whose sexo is "M" were more likely than those whose sexo is "H"'],
    ['age', '25-44', '45-64', 'People whose age is "25-44" were more likely than those whose age is "45-64"'],
  ])('name the groups of %s, %s and %s', async (column, higher, lower, words) => {
    const result = await audited([column, 'hired'], { [higher]: [600, 1000], [lower]: [400, 1000] });
    expect(titleOf(result).split(' to be hired')[0]).toBe(words);
  });

  it('give no sign to an end that rounds to zero', () => {
    expect([-0.0004, -0.0006, 0].map(points)).toEqual(['0.0', '-0.1', '0.0']);
  });

  it('count the refusals’ opposite where a yes is bad', async () => {
    expect(titleOf(await audited(['sex', 'rejected'], SEXES, { favourable: 'no' }))).toMatch(
      /^Women were more likely than men not to be rejected, by 20.0 /,
    );
  });
});

describe('the headline’s pair', () => {
  const MANY = { big: [2500, 5000], mid: [600, 2000], low: [100, 500], few: [20, 20], none: [0, 20] };

  it('has the largest group before two small ones, and leaves the JSON’s gap the largest', async () => {
    const result = await audited(['race', 'hired'], MANY);
    expect(titleOf(result)).toMatch(/"big" were .* "low" to be hired, by 30.0 /);
    expect(result.gap.estimate).toBe(1);
  });

  it('has the reference, where one is chosen', async () => {
    const result = await audited(['race', 'hired'], MANY, { reference: 'mid' });
    expect(titleOf(result)).toMatch(/"big" were .* "mid" to be hired, by 20.0 /);
  });

  it('is of small groups where they alone give the verdict', async () => {
    const result = await audited(['race', 'hired'], {
      big: [2500, 5000],
      mid: [1000, 2000],
      few: [21, 28],
      rare: [7, 28],
    });
    expect([result.verdict, titleOf(result)]).toEqual([
      'exceeds',
      expect.stringMatching(/"few" .* "rare" .* by 50.0 /),
    ]);
  });

  it('is none where a gap that is within would stand over an inconclusive verdict', async () => {
    const result = await audited(['race', 'hired'], { big: [52e3, 1e5], mid: [5e4, 1e5], few: [5, 10] });
    expect([result.verdict, titleOf(result)]).toEqual([
      'inconclusive',
      expect.stringMatching(/^The largest gap by race is somewhere from 1\.\d to 2\d\.\d /),
    ]);
  });

  it('leads the picture, the tables and the CodeLens, and the small groups fold', async () => {
    const result = await audited(['race', 'hired'], MANY);
    const [, { chart }, fold] = describeAnswer(result);
    expect(chart.dots.map(({ value }) => value)).toEqual([0.5, 0.2, 0.3]);
    expect(chart.gaps).toMatchObject([{ from: 0.2, to: 0.5, label: '30.0 points' }]);
    expect(fold.summary).toBe('2 small groups');
    const [criteria, rates] = tablesOf(result).map(toRecords);
    expect(criteria[1].slice(0, 3)).toEqual(['Demographic parity', '✕ Exceeds', '30']);
    expect(rates.slice(1, 3).map(([name]) => name)).toEqual(['big', 'low']);
    const lint = await run('lint', decided(['race', 'hired'], MANY), {
      count: 'n',
      group: 'race',
      prediction: 'hired',
    });
    expect(gapLine(lint.audit)).toBe(`Gap 30.0 points ${titleOf(result).match(/\(.*\)/)[0]} · exceeds 5`);
  });

  it('is that of both methods, with probabilities', async () => {
    const result = await audit(sampleFile('loan-probabilities.csv'), {
      groupProbabilities: ['p_white', 'p_black', 'p_hispanic'],
    });
    const { named, methods } = result.criteria.find(({ criterion }) => criterion === result.criterion);
    const gaps = Object.values(methods).map(({ conditions }) => {
      const { rates } = conditions.find(({ condition }) => condition === named.condition);
      return 100 * (rates[named.higher].estimate - rates[named.lower].estimate);
    });
    const table = tablesOf(result).find(({ columns }) => columns[0].title === 'Method');
    expect(
      toRecords(table)
        .slice(1)
        .map(([, gap]) => Number(gap)),
    ).toEqual(gaps.map((gap) => expect.closeTo(gap, 6)));
    expect(titleOf(result)).toContain(`by ${gaps[0].toFixed(1)} `);
  });

  it.skipIf(!hasData)('is ProPublica’s on COMPAS, with no other estimate under it', async () => {
    const result = await audit(dataFile('fairness', 'compas.csv'), { threshold: 5, group: 'race' });
    expect(titleOf(result)).toMatch(
      /^Among those who did not reoffend, African-American people were more likely than Caucasian people to score 5 or more on decile_score, by 21.4 /,
    );
    expect(pageOf(result)).not.toContain('57.7');
  });

  it.skipIf(!hasData)('is of no tiny country on Adult', async () => {
    const result = await audit(dataFile('fairness', 'adult.csv'), { prediction: 'income' });
    expect(titleOf(result)).toMatch(/"United-States" .* "Mexico"/);
  });
});

describe('under the impact ratio', () => {
  it('no row of that name shows a gap, and the headline’s interval is the table’s', async () => {
    const result = await audited(
      ['sex', 'hired'],
      { male: [600, 1000], female: [240, 1000] },
      { criterion: 'impact-ratio' },
    );
    const [, range] = titleOf(result).match(
      /^Women were 0.40 times \((.*)\) as likely as men to be hired\.$/,
    );
    expect(pageOf(result)).toContain(`24.00% 0.40 ${range}`);
    expect(
      tablesOf(result)
        .flatMap(toRecords)
        .map(([first]) => first),
    ).not.toContain('Impact ratio');
  });
});

describe('strata', () => {
  /** In the shop 10% and 4% are hired, a gap of 6 points and a ratio of 0.4. In the mill it is 90% and 81%: 9 points, and 0.9. */
  const TABLE = csv([
    ['sex', 'site', 'hired', 'n'],
    ...[
      ['male', 'shop', 1000],
      ['female', 'shop', 400],
      ['male', 'mill', 9000],
      ['female', 'mill', 8100],
    ].flatMap(([sex, site, hired]) => [
      [sex, site, 'yes', hired],
      [sex, site, 'no', 1e4 - hired],
    ]),
    ['male', 'dock', 'yes', 20],
  ]);
  const OPTIONS = { count: 'n', group: 'sex', prediction: 'hired', by: 'site', criterion: 'impact-ratio' };

  it('are judged by their ratios under the impact ratio', async () => {
    const result = await audit(Buffer.from(TABLE), OPTIONS);
    expect(titleOf(result)).toBe('In some strata, an impact ratio is under the floor');
    expect(pageOf(result)).toMatch(
      /mill 20,000 0.90 [\d. to]+ ✓ Within shop 20,000 0.40 [\d. to]+ ✕ Exceeds/,
    );
    expect(pageOf(result)).not.toMatch(/gap exceeds/);
  });

  it('that are left out are among a report’s rows left out', async () => {
    const { path } = workspace({ 't.csv': TABLE });
    await audit(path('t.csv'), { ...OPTIONS, report: path('r.md') });
    expect(readFileSync(path('r.md'), 'utf8')).toMatch(
      /## Rows left out\s+- Left out 1 stratum with 20 people/,
    );
  });
});

describe('a report with a group of under five people', () => {
  const TABLE = decided(['race', 'hired'], { a: [600, 1000], b: [400, 2000], c: [1, 2] });
  const reportOf = async (command, options) => {
    const { path } = workspace({ 't.csv': TABLE });
    await command(path('t.csv'), { count: 'n', ...options, report: path('r.md') });
    return readFileSync(path('r.md'), 'utf8');
  };

  it('says once that figures are left out', async () => {
    const report = await reportOf(audit, { group: 'race', prediction: 'hired' });
    expect(report.match(/are left out/g)).toHaveLength(1);
    expect(report).toContain('by 40.0 percentage points');
  });

  it('of shares keeps a headline: the largest group’s', async () => {
    expect(await reportOf(estimate, { column: 'hired', by: 'race' })).toMatch(
      /^# .*\s+> \*\*● Of the 2,000 people in "b", about 20.0% /,
    );
  });
});

it('the curve of a score gives the headline’s figure at the audit’s cut-off', async () => {
  const counts = { big: [2500, 5000], low: [100, 500], few: [20, 20] };
  const result = await audited(['race', 'score'], counts, { threshold: 7, score: 'score' }, [3, 7]);
  const { chart } = auditDocument(result).find((block) => block.chart?.kind === 'curve');
  expect(chart.points.find(({ x }) => x === 7).estimate).toBeCloseTo(0.3, 9);
  expect(titleOf(result)).toMatch(/to score 7 or more, by 30.0 /);
});

it('a column of amounts has one number of decimals', () => {
  const { columns, rows } = tableOf('Pay', [12.5, 9.87654, 100], [['Mean', 'amount', (mean) => mean]]);
  expect(rows.map(([cell]) => cellText(cell, columns[0]))).toEqual(['12.5', '9.9', '100.0']);
});
