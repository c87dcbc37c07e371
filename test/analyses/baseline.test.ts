import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { audit } from '../../src/index';
import { auditCriterion } from '../../src/stats/rates/audit';
import { changeOf } from '../../src/stats/rates/intervals';
import { channel, OPTIONS, sample } from '../stats/support';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { csv, run } from '../support/jobs';

/** Each group has this many people, and is selected at its rate. */
const table = (rates: Record<string, number>, people = 100_000, header = ['sex', 'selected', 'n']) =>
  csv([
    header,
    ...Object.entries(rates).flatMap(([name, rate]) => [
      [name, 'yes', Math.round(people * rate)],
      [name, 'no', Math.round(people * (1 - rate))],
    ]),
  ]);
const BEFORE = table({ F: 0.5, M: 0.53 });
const saved = async (content, settings = {}) => ({
  name: 'last.json',
  text: JSON.stringify(await run('audit', content, { count: 'n', ...settings })),
});
const against = (baseline, content, settings = {}) =>
  run('audit', content, { count: 'n', ...settings }, { baseline });

describe('a baseline', () => {
  it('makes the gate follow the change', () => {
    const { cli, path } = workspace({
      'before.csv': BEFORE,
      'same.csv': table({ F: 0.4, M: 0.43 }),
      'grown.csv': table({ F: 0.5, M: 0.548 }),
      'few.csv': table({ F: 0.5, M: 0.53 }, 1000),
    });
    const audit = (...args) => cli('audit', ...args, '--count', 'n');
    writeFileSync(path('last.json'), audit('before.csv', '--json').stdout);
    const gate = (file, ...flags) => audit(file, '--gate', '--baseline', 'last.json', ...flags);
    expect([gate('same.csv').status, gate('few.csv').status]).toEqual([0, 3]);
    const { status, stdout } = gate('grown.csv', '--format', 'sarif');
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining('The gap has grown by more than you allow'),
    ]);
    expect(audit('same.csv', '--max-increase', '0.02').stderr).toMatch(/needs --baseline/);
  });

  it('gives the change, against a limit that can be set', async () => {
    const { change, overall } = await against(await saved(BEFORE), table({ F: 0.5, M: 0.548 }), {
      maxIncrease: 0.03,
    });
    expect(change.gap.estimate).toBeCloseTo(0.018, 12);
    // Four rates near a half, of 100,000 people each.
    expect((change.gap.high - change.gap.low) / 2 / Math.sqrt(1e-5)).toBeCloseTo(2.1, 1);
    expect([overall.verdict, overall.isPass]).toEqual(['within', true]);
  });

  it('passes a gap that is as bad as before, and says so beside the tick; and gives no pass where a group is gone', async () => {
    const bad = table({ F: 0.5, M: 0.6 });
    expect((await against(await saved(bad), bad)).overall).toMatchObject({
      verdict: 'within',
      isPass: true,
      caveats: [{ code: 'still-exceeds', effect: 'none' }],
    });
    const three = await saved(table({ F: 0.5, M: 0.53, X: 0.2 }));
    expect((await against(three, BEFORE)).overall).toMatchObject({
      verdict: 'inconclusive',
      caveats: [{ code: 'groups-gone' }],
    });
  });

  it('does not pass a protected column that it lacks', async () => {
    const both = csv([
      ['sex', 'race', 'selected', 'n'],
      ...['F', 'M'].flatMap((sex) => [
        [sex, 'A', 'yes', 26e3],
        [sex, 'A', 'no', 24e3],
        [sex, 'B', 'yes', 24e3],
        [sex, 'B', 'no', 26e3],
      ]),
    ]);
    const { change, overall, otherReadings } = await against(await saved(BEFORE), both);
    expect([change.verdict, overall.verdict, overall.columns]).toEqual([
      'inconclusive',
      'inconclusive',
      ['race'],
    ]);
    expect(otherReadings).toMatchObject([{ verdict: 'within', change: { verdict: 'within' } }]);
    expect((await against(await saved(both), both)).overall.verdict).toBe('within');
  });

  it.each([
    ['group', table({ F: 0.5, M: 0.5 }, 100, ['race', 'selected', 'n']), {}],
    ['prediction', table({ F: 0.5, M: 0.5 }, 100, ['sex', 'hired', 'n']), {}],
    ['prediction that counts as 1', BEFORE, { predicted: ['no'] }],
    ['confidence', BEFORE, { confidence: 0.9 }],
    ['choice of groups', table({ A: 0.5, B: 0.5 }), {}],
  ])('is refused with another %s', async (role, content, settings) => {
    await expect(against(await saved(content, settings), BEFORE)).rejects.toThrow(`its ${role} is`);
  });

  it.each(['sex,n', '[]', 'null', '{"verdict":"trade-off"}'])('is refused where it is %s', async (text) => {
    await expect(against({ name: 'last.json', text }, BEFORE)).rejects.toMatchObject({
      code: 'bad-baseline',
    });
  });
});

describe('a baseline with the very same counts', () => {
  const RATES = { F: 0.3, M: 0.6 };
  const FEW = table(RATES, 200);
  const noise = (epsilon) => ({ privatized: { sex: { epsilon, categories: ['F', 'M'] } } });
  const withBlanks = (rate) => table({ ...RATES, '': rate }, 200);
  const weighted = 'sex,selected,n,w\nF,yes,30,0.1\nF,no,70,0.7\nF,no,9,0.3\nM,yes,60,1.3\nM,no,40,0.9';

  it.each([
    ['true groups', FEW, {}],
    ['privatized groups', FEW, noise(2)],
    ['people who did not report', withBlanks(0.95), {}],
    ['survey weights', weighted, { weight: 'w' }],
  ])('is no change, with %s and the rows in another order', async (_, content, settings) => {
    const [header, ...rows] = content.trim().split('\n');
    const reversed = [header, ...rows.reverse()].join('\n');
    const { overall } = await against(await saved(content, settings), reversed, {
      ...settings,
      maxIncrease: 0,
    });
    expect(overall).toMatchObject({ isPass: true, change: { gap: { estimate: 0, low: 0, high: 0 } } });
  });

  it.each([
    ['the same rates of more people', [FEW], [table(RATES, 400)]],
    ['the same rates of the other groups', [FEW], [table({ F: 0.6, M: 0.3 }, 200)]],
    ['one other decision', [FEW], [table({ F: 0.305, M: 0.6 }, 200)]],
    ['other decisions for those who did not report', [withBlanks(0.4)], [withBlanks(0.5)]],
    [
      'the same reports under another ε',
      [table({ F: 0.5, M: 0.5 }, 200), noise(2)],
      [table({ F: 0.5, M: 0.5 }, 200), noise(3)],
    ],
  ])('is not one with %s', async (_, before, now) => {
    const { overall } = await against(await saved(...before), ...now);
    expect(overall).toMatchObject({ verdict: 'inconclusive', change: { isUnchanged: false } });
  });

  it.each([
    ['one-column', { group: 'sex' }],
    ['two-columns', {}],
    ['impact-ratio', { group: 'sex', criterion: 'impact-ratio' }],
  ])('is no change where release 0.1.0 saved it: %s', async (name, options) => {
    const folder = join(ROOT, 'test', 'fixtures', 'release-0.1.0');
    const { overall } = await audit(join(folder, 'decisions.csv'), {
      ...{ label: 'repaid', prediction: 'score', threshold: 0.5, ...options },
      baseline: join(folder, 'audits', `${name}.json`),
    });
    expect(overall).toMatchObject({ isPass: true, change: { isUnchanged: true } });
  });
});

describe.each([Infinity, 1.5])('at ε = %d, the change’s 95% interval', (epsilon) => {
  const DRAWS = 300;
  // Shares, then the rates before and now.
  it.each([
    [
      [0.5, 0.5],
      [0.3, 0.4],
      [0.3, 0.45],
    ],
    [
      [0.1, 0.9],
      [0.05, 0.05],
      [0.05, 0.05],
    ],
    [
      [0.5, 0.5],
      [0.3, 0.35],
      [0.36, 0.3],
    ],
    [
      [0.45, 0.35, 0.1, 0.1],
      [0.3, 0.3, 0.3, 0.3],
      [0.3, 0.42, 0.35, 0.35],
    ],
  ])('covers with the shares %j and the rates %j and %j', (shares, before, now) => {
    const [random, through] = [seededRandom(19), channel(shares.length, epsilon)];
    const audited = (people, rates) =>
      auditCriterion(sample(people, [shares], [rates], through, random), 'demographic-parity', OPTIONS);
    const [was, is] = [before, now].map((rates) => Math.max(...rates) - Math.min(...rates));
    const changes = Array.from({ length: DRAWS }, () => changeOf(audited(2000, now), audited(6000, before)));
    expect(coverageOf(changes, is - was)).toBeGreaterThanOrEqual(0.93);
    // Among four privatized groups the interval is needlessly wide, as docs/release.md says.
    const widest = shares.length === 4 && epsilon < Infinity ? 1.55 : WIDEST;
    expect(relativeWidth(changes, is - was)).toBeLessThan(widest);
  });
});

it('names a group by its code with its zeros, and knows it in a baseline that has none', async () => {
  const { path } = workspace();
  const rows = (codes) =>
    codes.flatMap((zip) => [0, 1].map((prediction) => ({ zip, prediction, n: 90_000 })));
  const options = { group: 'zip', count: 'n' };
  writeFileSync(path('last.json'), JSON.stringify(await audit(rows(['2134', '10001']), options)));
  const { groups, overall } = await audit(rows(['02134', '10001']), {
    ...options,
    baseline: path('last.json'),
  });
  expect([groups.map(({ name }) => name), overall.caveats]).toEqual([['02134', '10001'], []]);
});
