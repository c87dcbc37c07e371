import { describe, expect, it } from 'vitest';
import { describePlan } from '../../src/analyses/plan/describe';
import { toMarkdown } from '../../src/render/markdown';
import { seededRandom } from '../../src/common/random';
import { parseShares } from '../../src/options/typed-shares';
import { csv, run } from '../support/jobs';

describe('shares as people type them', () => {
  it.each([
    ['30%, 70%', { 'group 1': 0.3, 'group 2': 0.7 }],
    ['30, 70', { 'group 1': 0.3, 'group 2': 0.7 }],
    ['women=0.3, men=0.7', { women: 0.3, men: 0.7 }],
    ['over 40: 0,25; under 40: 0,75', { 'over 40': 0.25, 'under 40': 0.75 }],
    ['women 30 %, men 70 %', { women: 0.3, men: 0.7 }],
    ['women, men', undefined],
    ['a=0.5, a=0.5', undefined],
    ['130%, 70%', undefined],
  ])('%s', (text, shares) => expect(parseShares(text)).toEqual(shares));
});

it('a plan is for the protected column that leads the audit', async () => {
  const approved = { p: 300, q: 150 };
  const rows = ['f', 'm'].flatMap((sex) =>
    ['p', 'q'].flatMap((race) => [
      [sex, race, 1, approved[race]],
      [sex, race, 0, 500 - approved[race]],
    ]),
  );
  const table = csv([['sex', 'race', 'prediction', 'n'], ...rows]);
  const plan = await run('plan', table, { count: 'n' });
  expect((await run('audit', table, { count: 'n' })).overall.columns).toEqual(['race']);
  expect(plan.groupColumns).toEqual(['race']);
  expect(plan.audited).toEqual((await run('plan', table, { count: 'n', group: 'race' })).audited);
});

describe('a plan from an inconclusive audit', () => {
  const settings = { count: 'n' };
  const tableOf = (size, chosen) =>
    csv([
      ['sex', 'decision', 'n'],
      ...['f', 'm'].flatMap((sex, at) => [
        [sex, 1, chosen[at]],
        [sex, 0, size - chosen[at]],
      ]),
    ]);

  it.each([
    [[0.4, 0.5], 'exceeds'],
    [[0.48, 0.49], 'within'],
  ])('of rates %j gives rows that settle it about four times in five', async (rates, settled) => {
    const measured = tableOf(
      200,
      rates.map((rate) => Math.round(200 * rate)),
    );
    const { audited } = await run('plan', measured, settings);
    expect(audited.verdict).toBe('inconclusive');
    const size = Math.ceil(audited.rowsNeeded / 2);
    const random = seededRandom(3);
    const draw = (rate) => Array.from({ length: size }, random).filter((value) => value < rate).length;
    let successes = 0;
    for (let trial = 0; trial < 200; trial++) {
      const { verdict } = await run('audit', tableOf(size, rates.map(draw)), settings);
      successes += Number(verdict === settled);
    }
    expect(successes / 200).toBeGreaterThan(0.7);
    expect(successes / 200).toBeLessThan(0.92);
  });
});

it('counts people, and not rows, where a row stands for many', async () => {
  const counts = 'sex,approved,n\nf,yes,50\nf,no,50\nm,yes,53\nm,no,47\n';
  const page = toMarkdown('', describePlan(await run('plan', counts, { count: 'n' })));
  expect(page).toMatch(/you need about [\d,]+ people.*For 200 people/s);
  expect(page).not.toMatch(/\brows?\b/i);
});
