import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { toHtml } from '../../src/render/html';
import { csv, run } from '../support/jobs';

const view = (rows, settings = {}) =>
  run('auditView', csv(rows), { count: 'n', amount: 'offer', ...settings }, { views: ['amount'] });

/** Group a is mostly senior. In either grade, b is offered 10 more. */
const ROWS = [
  ['sex', 'grade', 'offer', 'salary', 'n'],
  ['a', 'senior', 200, 190, 80],
  ['a', 'junior', 100, 120, 20],
  ['b', 'senior', 210, 210, 20],
  ['b', 'junior', 110, 115, 80],
];

describe('an amount', () => {
  it('has each group’s mean, and their plain and standardized difference', async () => {
    const { amounts, basis } = await view(ROWS);
    expect(basis).toBe('no-decisions');
    expect(amounts).toMatchObject({ higher: 'a', lower: 'b', difference: { estimate: 50 } });
    expect(amounts.groups.map(({ mean }) => mean.estimate)).toEqual([180, 130]);
    expect(amounts.standardized.estimate).toBeCloseTo(50 / 40, 12);
  });

  it('has its errors, where the label is a number', async () => {
    const { groups } = (await view(ROWS, { label: 'salary' })).amounts;
    expect(groups.map(({ meanError }) => meanError.estimate)).toEqual([4, -4]);
    expect(groups.map(({ meanAbsoluteError }) => meanAbsoluteError.estimate)).toEqual([12, 4]);
  });

  it('is compared within strata, where the difference may turn round', async () => {
    const result = await view(ROWS, { by: 'grade' });
    const { each, adjusted } = result.amounts.strata;
    expect(each.map(({ difference }) => difference.estimate)).toEqual([-10, -10]);
    expect(adjusted.estimate).toBeCloseTo(-10, 12);
    expect(toHtml('', auditDocument(result))).toMatch(/offer is 27.8% lower[^]*runs the other way/);
  });

  it('has no figure for a group of two', async () => {
    const { amounts } = await view([...ROWS, ['c', 'junior', 900, 1, 2]]);
    expect(amounts.groups[2].mean).toBeNull();
    expect(amounts.higher).toBe('a');
  });
});
