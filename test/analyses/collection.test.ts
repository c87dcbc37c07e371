import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseAttributes } from '../../src/analyses/plan/attributes';
import { describePlan } from '../../src/analyses/plan/describe';
import { audit, plan } from '../../src/index';
import { toMarkdown } from '../../src/render/markdown';
import { workspace } from '../support/cli';

const TWO = { collect: 'sex: female, male; race: White 60%, Black 30%, Asian 10%', rows: 5000, epsilon: 1 };
const wordsOf = async (options) => toMarkdown('Plan', describePlan(await plan(undefined, options)));

describe('attributes as people type them', () => {
  it.each([
    ['age: under 40, over 40;', { name: 'age', categories: ['under 40', 'over 40'] }],
    ['age: "under 50", "over 50"', { name: 'age', categories: ['under 50', 'over 50'] }],
    ['"a; b": "x, y", Asian: Indian', { name: 'a; b', categories: ['x, y', 'Asian: Indian'] }],
    ['band: 2 0.5%, 1 99.5 %', { name: 'band', categories: ['2', '1'], shares: { 2: 0.005, 1: 0.995 } }],
  ])('%s', (text, attribute) => expect(parseAttributes(text)).toEqual([attribute]));

  it.each([
    ['', 'Nothing is asked'],
    ['female, male', 'must have a name'],
    ['sex: female', 'from 2 to 100 categories'],
    ['sex: Male, male', 'given twice'],
    ['sex: a, b; Sex: c, d', 'given twice'],
    ['sex: female 40%, male', 'needs a share'],
    ['faith: Christian 60, Muslim 10, None 30', 'add up like shares'],
    ['sex: female 0.4, male 0.6', 'add up like shares'],
    ['sex: "female, male', 'not closed'],
    ['sex (ldp eps=2): a, b', 'must not declare'],
  ])('"%s" is refused', (text, why) => expect(() => parseAttributes(text)).toThrow(why));
});

describe('a plan for a form', () => {
  it('gives each attribute the gap of its own plan, leads with the harder, and adds up ε', async () => {
    const { collection, smallestGap, groups } = await plan(undefined, TWO);
    const alone = (shares) => plan(undefined, { shares, rows: 5000, epsilon: 1 });
    const own = [await alone({ f: 0.5, m: 0.5 }), await alone({ w: 0.6, b: 0.3, a: 0.1 })];
    expect(collection.attributes.map((each) => each.smallestGap)).toEqual(
      own.map((each) => each.smallestGap),
    );
    expect([smallestGap, groups]).toEqual([own[1].smallestGap, ['White', 'Black', 'Asian']]);
    expect(collection.totalEpsilon).toBe(2);
  });

  it('says what ε means for one person, and which shares it assumed', async () => {
    // e / (e + 1), e / (e + 2), and e² / (e² + 1).
    expect(await wordsOf(TWO)).toMatch(
      /equal shares of "sex":[^]*own answer 73% of the time, and of "race" 58%. Together they spend ε = 2[^]*at most 89% sure/,
    );
  });

  it('writes a page that asks with the same words and headers, and overwrites none', async () => {
    const out = workspace().path('form.html');
    const { attributes } = (await plan(undefined, { ...TWO, out })).collection;
    for (const text of attributes.flatMap(({ header, sentence }) => [header, sentence]))
      expect(readFileSync(out, 'utf8')).toContain(text);
    await expect(plan(undefined, { ...TWO, out })).rejects.toMatchObject({ code: 'exists' });
  });

  it('says so where no gap would show', async () => {
    const few = { rows: 50, epsilon: 0.25 };
    for (const options of [few, { ...few, collect: 'sex: f, m' }])
      expect(await wordsOf(options)).toContain('50 people could not be relied on to show any gap');
  });

  it.each([{ rows: undefined }, { epsilon: undefined }, { epsilon: Infinity }])(
    'is refused with %o',
    (change) => expect(plan(undefined, { ...TWO, ...change })).rejects.toMatchObject({ code: 'bad-plan' }),
  );

  it.each(['sex: female, male, Prefer not to say', 'faith: None, NA, Other', 'q7: 1, 2, 3'])(
    'gives a header with which an audit reads "%s" with no set-up',
    async (collect) => {
      const [{ header, categories }] = (await plan(undefined, { ...TWO, collect })).collection.attributes;
      const rows = Array.from({ length: 600 }, (_, row) => `${categories[row % 3]},${row % 2}`);
      const { groups } = await audit(Buffer.from([`${header},prediction`, ...rows].join('\n')));
      expect(groups.map(({ name }) => name).sort()).toEqual(categories.toSorted());
    },
  );
});
