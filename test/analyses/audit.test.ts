import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { describeAnswer, describeReading } from '../../src/analyses/audit/describe-answer';
import { describeAuditEvidence } from '../../src/analyses/audit/describe-evidence';
import { respond } from '../../src/collect/draw';
import { seededEntropy } from '../../src/stats/channels/entropy';
import { dataFile, hasData } from '../support/data';
import { counted, EXAMPLE_COUNTS, LN_3, repeated } from '../support/decisions';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { codesOf, csv, run, unwrapped } from '../support/jobs';

const near = (value) => expect.closeTo(value, 6);
const EXAMPLE_GAP = { estimate: near(0.25), low: near(0.100719), high: near(0.377664) };
const audit = (rows, settings = {}, group?) =>
  run('audit', counted(rows, group), { count: 'n', group: group ?? 'z', ...settings });
const words = (result) =>
  unwrapped([...describeAnswer(result), ...describeReading(result), ...describeAuditEvidence(result)]);
const recoded = (label, prediction) => EXAMPLE_COUNTS.map(([z, y, h, n]) => [z, label[y], prediction[h], n]);
const ratesOf = (result, criterion, condition = 0) =>
  result.criteria.find((each) => each.criterion === criterion).conditions[condition].rates;

describe('the worked example', () => {
  it('is corrected by its header alone, as rows or as counts', async () => {
    for (const result of [await run('audit', repeated(EXAMPLE_COUNTS)), await audit(EXAMPLE_COUNTS)]) {
      expect(result).toMatchObject({
        verdict: 'exceeds',
        criterion: 'equalized-odds',
        rows: 4800,
        gap: EXAMPLE_GAP,
        uncorrectedGap: near(0.1),
      });
      expect(result.groups).toMatchObject([
        { name: 'a', size: near(2000) },
        { name: 'b', size: near(2800) },
      ]);
    }
  });

  it('may be declared by the probability of a true answer, which beats the header', async () => {
    const settings = { privatized: { z: { truthProbability: 0.75 } } };
    expect((await audit(EXAMPLE_COUNTS, settings, 'z (ldp eps=9 k=2)')).gap).toEqual(EXAMPLE_GAP);
  });

  it.each([
    [[0, 2], [0, 2], {}],
    [['no', 'yes'], [0, 1], {}],
    [['<=50K', '>50K'], ['<=50K', '>50K'], {}],
    [[2, 1], [2, 1], { positive: 1 }],
    [[2, 1], [0, 1], { positive: 1 }],
    [['good', 'bad'], [0, 1], { positive: 'bad' }],
    [['yes', 'no'], ['approved', 'denied'], { positive: 'no' }],
    [['not paid', 'paid'], ['not paid', 'paid'], {}],
    [['no', 'yes'], ['denied', 'approved'], {}],
    [[0, 1], ['Low', 'Medium'], { predicted: ['Medium'] }],
    [[0, 1], [0.49, 0.5], { threshold: 0.5 }],
    [[0, 1], [600, 599], { threshold: 600, below: true }],
  ])('is the same with labels %j and predictions %j', async (label, prediction, settings) => {
    const result = await audit(recoded(label, prediction), settings);
    expect(ratesOf(result, 'equal-opportunity')).toMatchObject([
      { estimate: near(0.5) },
      { estimate: near(0.75) },
    ]);
  });

  it('counts the favourable outcome in selection rates', async () => {
    const [usual, other] = [await audit(EXAMPLE_COUNTS), await audit(EXAMPLE_COUNTS, { favourable: 0 })];
    expect(usual.ratio).toMatchObject({ estimate: near(0.413115), reference: 'b' });
    expect(ratesOf(other, 'demographic-parity')[0].estimate).toBeCloseTo(1 - 360 / 2000, 9);
  });

  it('stands beside the worst case where some did not report', async () => {
    const result = await audit([
      ...EXAMPLE_COUNTS,
      ['', 0, 1, 60],
      ['', 0, 0, 340],
      ['', 1, 1, 60],
      ['', 1, 0, 40],
    ]);
    expect(result.gap).toEqual(EXAMPLE_GAP);
    expect(result.voluntary).toMatchObject({
      nonReporters: 500,
      worstCase: { verdict: 'inconclusive', gap: { least: near(0.160589), high: near(0.439987) } },
    });
    expect(words(result)).toContain('among those who reported');
  });

  it('gives the planner’s figures', async () => {
    const plan = await run('plan', repeated(EXAMPLE_COUNTS), {}, { rows: 50_000 });
    expect(plan).toMatchObject({
      rowsNeeded: 72_239,
      rowsNeededPlain: 14_448,
      epsilonNeeded: expect.closeTo(1.364, 3),
    });
  });
});

describe('awkward data', () => {
  it.each([
    ['a group with no positives', [...EXAMPLE_COUNTS, ['c', 0, 1, 50]], 'unresolved-group'],
    ['a group of one row', [...EXAMPLE_COUNTS, ['c', 1, 1, 1]], 'unresolved-group'],
    ['missing predictions', [...EXAMPLE_COUNTS, ['a', 1, '', 5]], 'empty-prediction'],
    ['missing labels', [...EXAMPLE_COUNTS, ['a', '', 1, 5]], 'empty-label'],
    ['a third label', [...EXAMPLE_COUNTS, ['a', -1, 1, 500]], 'several-classes'],
    [
      'hundreds of groups',
      Array.from({ length: 1600 }, (_, at) => [`g${at >> 2}`, at & 1, (at >> 1) & 1, 1 + (at % 3)]),
      'small-group',
    ],
  ])('such as %s gets a notice, no pass and no NaN', async (_, rows, code) => {
    const result = await audit(rows, {}, 'z');
    expect(codesOf(result)).toContain(code);
    expect(result.verdict).not.toBe('within');
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(words(result)).not.toMatch(/NaN|undefined|null/);
  });

  it('with blank labels gives each selection rate its own head count', async () => {
    const result = await audit([...EXAMPLE_COUNTS, ['a', '', 1, 800]], {}, 'z');
    expect(words(result)).toContain('a 3,000 45.83%');
  });

  it('without a label is audited for demographic parity', async () => {
    const result = await run('audit', 'age,sex,prediction\n30,f,1\n31,f,0\n32,m,1\n33,m,1\n');
    expect(result).toMatchObject({ criterion: 'demographic-parity', label: null, gap: { estimate: 0.5 } });
    expect(codesOf(result)).toContain('no-label');
  });

  it('in two group columns is audited by intersection', async () => {
    const table = 'sex,race,prediction\nf,x,1\nf,y,0\nm,x,1\nm,x,0\n,y,1\n';
    const result = await run('audit', table, { group: ['sex', 'race'] });
    expect(result.groups).toMatchObject([
      { name: 'f & x', size: 1 },
      { name: 'f & y', size: 1 },
      { name: 'm & x', size: 2 },
    ]);
    expect(result.voluntary.nonReporters).toBe(1);
  });

  it('with no group column is bounded from known shares', async () => {
    const result = await run('audit', 'prediction,n\n1,900\n0,100\n', {
      count: 'n',
      shares: { f: 0.5, m: 0.5 },
    });
    expect(result.bounds.conditions[0].rates).toEqual([
      { least: near(0.8), most: 1 },
      { least: near(0.8), most: 1 },
    ]);
  });
});

describe('an audit is refused for', () => {
  const typo = [...EXAMPLE_COUNTS, ['bb', 1, 1, 1]];
  it.each([
    [
      'a value outside the declared list',
      typo,
      { privatized: { z: { epsilon: 1, categories: ['a', 'b'] } } },
      'z',
      'outside-categories',
      10,
    ],
    ['more values than the header’s k', typo, {}, undefined, 'outside-categories', 10],
    ['a value rarer than the noise allows', typo, {}, 'z (ldp eps=1)', 'rare-category', 10],
    ['fewer values than k', EXAMPLE_COUNTS, {}, 'z (ldp eps=1 k=3)', 'categories-disagree', 1],
    ['an ε of zero', EXAMPLE_COUNTS, {}, 'z (ldp eps=0 k=2)', 'bad-epsilon', 1],
    ['a privatized name with no ε', EXAMPLE_COUNTS, {}, 'sex_ldp', 'undeclared-epsilon', 1],
    ['a cut-off meant for another column', EXAMPLE_COUNTS, { threshold: 5 }, undefined, 'bad-threshold', 1],
    ['a score with no cut-off', recoded([0, 1], [0.2, 0.8]), {}, undefined, 'score-without-threshold', 1],
    [
      'a stray word among decisions',
      [...EXAMPLE_COUNTS, ['a', 1, 'maybe', 1]],
      {},
      undefined,
      'unmatched-predictions',
      10,
    ],
  ])('%s, with its line', async (_, rows, settings, group, code, line) => {
    await expect(audit(rows, settings, group)).rejects.toMatchObject({ code, place: { line } });
  });
});

it('a privatized column and a prediction are no features of the verifier unless they are named', async () => {
  const table = `z (ldp eps=${LN_3} k=2),x,y,prediction\na,0,0,0\nb,1,1,0\n`;
  expect(await run('verify', table)).toMatchObject({ label: 'y', features: ['x'] });
  expect((await run('verify', table, { features: ['z', 'prediction'] })).features).toHaveLength(2);
});

describe.skipIf(!hasData)('COMPAS', () => {
  const SCORES = { group: 'race', prediction: 'decile_score', threshold: 5 };
  const PAIR = ['African-American', 'Caucasian'];
  const people = () =>
    readFileSync(dataFile('fairness', 'compas.csv'), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(','))
      .map((row) => [row[3], row[11], row[13]]);
  function privatized(rows, races, seed) {
    const [entropy, response] = [seededEntropy(seed), { categories: races.length, epsilon: 1 }];
    const reports = rows.map(([race, ...rest]) => [
      races[respond(races.indexOf(race), response, entropy)],
      ...rest,
    ]);
    return csv([[`race (ldp eps=1 k=${races.length})`, 'decile_score', 'two_year_recid'], ...reports]);
  }

  it('has the false positive rates that ProPublica published', async () => {
    const result = await run('audit', { path: dataFile('fairness', 'compas.csv') }, SCORES);
    const rateOf = (race) =>
      ratesOf(result, 'equalized-odds')[result.groups.findIndex(({ name }) => name === race)].estimate;
    expect(PAIR.map((race) => (100 * rateOf(race)).toFixed(2))).toEqual(['44.85', '23.45']);
  });

  it('privatized, has a corrected gap that centres on the true one, and an interval that covers it', async () => {
    const rows = people().filter(([race]) => PAIR.includes(race));
    const truth = 805 / 1795 - 349 / 1488;
    const results = [];
    for (let seed = 1; seed <= 200; seed++)
      results.push(await run('audit', privatized(rows, PAIR, seed), SCORES));
    const mean = (figure) => results.reduce((sum, result) => sum + figure(result), 0) / results.length;
    const falsePositiveGap = (result) =>
      ratesOf(result, 'equalized-odds').reduce((a, b) => a.estimate - b.estimate);
    expect(Math.abs(mean(falsePositiveGap) - truth)).toBeLessThan(0.007);
    // The larger of two noisy gaps leans upwards.
    expect(Math.abs(mean(({ gap }) => gap.estimate) - truth)).toBeLessThan(0.02);
    const gaps = results.map(({ gap }) => gap);
    expect(coverageOf(gaps, truth)).toBeGreaterThanOrEqual(0.95);
    expect(relativeWidth(gaps, truth, [0, 1])).toBeLessThan(WIDEST);
    expect(mean(({ uncorrectedGap }) => uncorrectedGap)).toBeLessThan(0.6 * truth);
  });

  it('privatized with all six groups, names a sure gap and has no upper limit until the small ones are set aside', async () => {
    const rows = people();
    const table = privatized(rows, [...new Set(rows.map(([race]) => race))], 1);
    const result = await run('audit', table, SCORES);
    expect(result.groups.find(({ name }) => name === 'Native American').resolved).toBe(false);
    expect(words(result)).toMatch(
      /African-American people were more likely than Caucasian.* Too small to tell from the noise.* to 100.0 points/,
    );
    const pair = await run('audit', table, { ...SCORES, compare: PAIR });
    expect(pair.gap.high).toBeLessThan(0.6);
    expect(codesOf(pair)).toContain('groups-not-compared');
  });
});
