import { describe, expect, it } from 'vitest';
import { auditDocument } from '../../src/analyses/audit/describe';
import { workspace } from '../support/cli';
import { codesOf, csv, run, unwrapped } from '../support/jobs';

/** Two models that agree, on 100,000 people of each sex, and then these. */
const table = (...more) =>
  csv([
    ['sex', 'new', 'old', 'n'],
    ...[
      ['F', 'yes', 'yes', 40_000],
      ['F', 'no', 'no', 60_000],
      ['M', 'yes', 'yes', 60_000],
      ['M', 'no', 'no', 40_000],
    ],
    ...more,
  ]);
const gated = (content) =>
  run('audit', content, { count: 'n', prediction: 'new', against: 'old' }, { maxIncrease: 0.01 });

describe('people who are left undecided', () => {
  it.each([
    ['the new model', ['F', '', 'yes', 50_000]],
    ['the old model', ['F', 'yes', '', 50_000]],
  ])('by %s give no pass, and no figure for the other’s gap', async (_, row) => {
    const result = await gated(table(row));
    expect(result.change).toMatchObject({ isUnchanged: false, undecided: 50_000 });
    expect(result.overall.isPass).toBe(false);
    expect(codesOf({ notices: result.overall.caveats })).toContain('other-undecided');
    expect(unwrapped(auditDocument(result))).not.toMatch(/same way|still|and was/);
  });

  it('leave a pass where they are too few to matter, or neither model decided them', async () => {
    const [few, neither] = [await gated(table(['F', '', 'yes', 9])), await gated(table(['F', '', '', 900]))];
    expect([few.overall.isPass, few.change.isUnchanged]).toEqual([true, false]);
    expect([neither.overall.isPass, neither.change.isUnchanged]).toEqual([true, true]);
  });

  it('give no pass against a baseline where they are new, and more of one group', async () => {
    const tables = { whole: table(), blank: table(['F', '', 'yes', 50_000]) };
    const pending = table(['F', '', '', 5000], ['M', '', '', 5000]);
    const saved = (content) => run('audit', content, { count: 'n', prediction: 'new' }).then(JSON.stringify);
    const { cli } = workspace({
      'whole.csv': tables.whole,
      'blank.csv': tables.blank,
      'pending.csv': pending,
      'whole.json': await saved(tables.whole),
      'blank.json': await saved(tables.blank),
    });
    const flags = ['--count', 'n', '--prediction', 'new', '--max-increase', '0.02', '--gate'];
    const gate = (now, then) => cli('audit', `${now}.csv`, '--baseline', `${then}.json`, ...flags).status;
    expect([gate('blank', 'whole'), gate('pending', 'whole'), gate('blank', 'blank')]).toEqual([3, 0, 0]);
  });
});
