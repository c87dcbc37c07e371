import { describe, expect, it } from 'vitest';
import { caveatsOf, csv, run } from '../support/jobs';

const audit = (header, rows, settings = {}) =>
  run(
    'audit',
    csv([
      ['sex', 'race', ...header, 'n'],
      ...rows.flatMap(([sex, ...rest]) => ['Black', 'White'].map((race) => [sex, race, ...rest])),
    ]),
    {
      count: 'n',
      prediction: header.at(-1),
      unlabelled: true,
      ...settings,
    },
  );
const AUDITS = [{}, { group: 'sex' }, { standard: 'll144' }, { standard: 'eeoc' }];

describe('a funnel that leaves blank the steps that were not reached', () => {
  /** Half as many women get an offer, and of those with one, as many are hired. */
  const FUNNEL = [
    ['F', 'No', '', 8000],
    ['F', 'Yes', 'No', 400],
    ['F', 'Yes', 'Yes', 1600],
    ['M', 'No', '', 6000],
    ['M', 'Yes', 'No', 800],
    ['M', 'Yes', 'Yes', 3200],
  ];

  it.each(AUDITS)('counts them as a no, under %j', async (settings) => {
    const result = await audit(['Offered', 'Hired'], FUNNEL, settings);
    expect([result.verdict, result.rows]).toEqual(['exceeds', 40_000]);
    expect(result.ratio.estimate).toBeCloseTo(0.5);
  });

  it('still leaves out those who got there and wait for a decision', async () => {
    const result = await audit(['Offered', 'Hired'], [...FUNNEL, ['F', 'Yes', '', 50]]);
    expect(result.rows).toBe(40_000);
    expect(result.notices.map(({ code }) => code)).toEqual(
      expect.arrayContaining(['blank-is-no', 'empty-prediction']),
    );
  });

  it.each([
    ['that are said to be unknown', ['Offered', 'Hired'], { blank: 'unknown' }],
    ['of a model', ['Scored', 'prediction'], { favourable: 'Yes' }],
  ])('leaves out blanks %s, and does not pass', async (_, header, settings) => {
    const result = await audit(header, FUNNEL, settings);
    expect([result.verdict, result.rows, caveatsOf(result)]).toEqual([
      'inconclusive',
      12_000,
      ['undecided-differ'],
    ]);
  });
});

describe('people with an empty decision', () => {
  const table = (women, men, [no, yes] = ['No', 'Yes']) =>
    Object.entries({ F: women, M: men }).flatMap(([sex, blank]) => [
      [sex, '', blank],
      [sex, no, 4000],
      [sex, yes, 4000],
    ]);

  it.each(AUDITS)('undo a pass where they could hide a failure, under %j', async (settings) => {
    const result = await audit(['hired'], table(6000, 0), settings);
    expect([result.verdict, caveatsOf(result)]).toEqual(['inconclusive', ['undecided-differ']]);
  });

  it.each([
    ['as many in each group', 6000, 6000],
    ['too few to matter', 100, 0],
  ])('leave a pass where they are %s', async (_, women, men) => {
    expect((await audit(['hired'], table(women, men))).overall.isPass).toBe(true);
  });

  it.each([
    ['a score', 'score', table(6000, 0, [0.2, 0.7]), { threshold: 0.5 }],
    ['several classes', 'tier', [...table(9000, 0, ['a', 'b']), ['F', 'c', 4000], ['M', 'c', 4000]], {}],
    ['a whole group', 'hired', [...table(0, 0), ['X', '', 500]], {}],
  ])('are looked at for %s', async (_, name, rows, settings) => {
    expect(caveatsOf(await audit([name], rows, settings))).toContain('undecided-differ');
  });

  it.each([[['No', 'Yes']], [['denied', 'approved']]])(
    'count as the first of %j where the user says so',
    async (words) => {
      const result = await audit(['decision'], table(8000, 0, words), {
        blank: 'other',
        favourable: words[1],
      });
      expect(result.verdict).toBe('exceeds');
      expect(result.ratio.estimate).toBeCloseTo(0.5);
    },
  );
});
