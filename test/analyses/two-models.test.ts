import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { toHtml } from '../../src/render/html';
import { codesOf, csv, run } from '../support/jobs';

const view = (rows, settings = {}) =>
  run('auditView', csv(rows), { count: 'n', against: 'old', ...settings }, { views: ['against'] });

/** The new model approves 200 of b's 1,000 who were refused, all of whom repay, and refuses 50 of a's who do too. */
const ROWS = [
  ['sex', 'label', 'prediction', 'n', 'old'],
  ['a', 1, 1, 550, 1],
  ['a', 1, 0, 50, 1],
  ['a', 0, 0, 400, 0],
  ['b', 1, 1, 300, 1],
  ['b', 1, 1, 200, 0],
  ['b', 0, 0, 500, 0],
];
const PARITY = { criterion: 'demographic-parity' };

describe('two models', () => {
  it('differ by the audited one’s figures minus the other’s', async () => {
    const result = await view(ROWS, PARITY);
    const { gap, accuracy, groups, gained } = result.change;
    expect(gap.estimate).toBeCloseTo(0.05 - 0.3, 12);
    expect(accuracy.estimate).toBeCloseTo(150 / 2000, 12);
    expect(gained.estimate).toBeCloseTo(0.1, 12);
    expect([groups[0].lost.estimate, groups[1].gained.estimate]).toEqual([0.05, 0.2]);
    // Only those who are decided differently vary.
    expect(gap.estimate - gap.low).toBeCloseTo(1.96 * Math.sqrt((0.05 * 0.95 + 0.2 * 0.8) / 1000), 2);
    expect(toHtml('', auditDocument(result))).toMatch(/the gap is 25.0 points smaller[^]*7.5 points higher/);
  });

  it.each([
    { weight: 'w' },
    { privatized: { sex: { epsilon: 3, categories: ['a', 'b'] } } },
    {
      privatized: { label: { epsilon: 4, categories: [0, 1] } },
      label: 'label',
      criterion: 'accuracy-parity',
    },
  ])('differ by what two audits do, with %j, where some did not report', async (settings) => {
    const rows = [...ROWS, ['', 1, 0, 300, 1], ['a', 0, 1, 90, 1], ['b', 1, 0, 70, 0]].map((row, at) => [
      at === 0 ? 'w' : 1 + (at % 3),
      ...row,
    ]);
    const all = { ...PARITY, ...settings, count: 'n', group: 'sex' };
    const { gap, change } = await view(rows, all);
    const old = await run('audit', csv(rows), { ...all, prediction: 'old' });
    expect(change.gap.estimate).toBeCloseTo(gap.estimate - old.gap.estimate, 10);
  });

  it('are compared on the people whom both decided', async () => {
    const { change } = await view([...ROWS, ['a', 1, 1, 700, '']], PARITY);
    expect(change.gap).toEqual((await view(ROWS, PARITY)).change.gap);
    expect(codesOf(change)).toContain('empty-prediction');
  });

  it('may be a decision and a score, which needs its own cut-off', async () => {
    const scored = ROWS.map((row, at) => (at === 0 ? row : [...row.slice(0, -1), row[4] ? 0.8 : 0.3]));
    await expect(view(scored)).rejects.toMatchObject({ code: 'against-without-threshold' });
    expect((await view(scored, { againstThreshold: 0.5 })).change.gap).toEqual((await view(ROWS)).change.gap);
  });

  it('never take the other model for the label, nor a model for its own rival', async () => {
    expect((await view(ROWS.map(([sex, , ...rest]) => [sex, ...rest]))).label).toBeNull();
    await expect(view(ROWS, { against: 'prediction' })).rejects.toMatchObject({ code: 'shared-role' });
  });
});
