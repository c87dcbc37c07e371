import { describe, expect, it } from 'vitest';
import { sampleFile } from '../support/data';
import { coinFlips } from '../support/jobs';
import {
  choose,
  chosen,
  fill,
  openColumn,
  openColumns,
  photograph,
  press,
  savedSettings,
  shows,
} from './support/panels';
import { sharedVsCode } from './support/suite';

/** Of the 1,000 of each sex who got a decision, 800 men and 600 women were approved. */
const ACTIONS = { male: [700, 100, 200, 60, 30, 10], female: [450, 150, 400, 200, 50, 20] };
const mortgages = Object.entries(ACTIONS).flatMap(([sex, counts]) =>
  counts.map((people, at) => `${sex},${at + 1}\n`.repeat(people)),
);

describe('the Columns view', () => {
  const code = sharedVsCode({
    files: {
      'hmda.csv': `sex,action_taken\n${mortgages.join('')}`,
      'hmda.fairness.json': '{"version": 2, "prediction": "action_taken"}',
      'loans.csv': { copy: sampleFile('loans.csv') },
      'wide.csv': coinFlips(40, 500),
      'ragged.csv': 'a,y\n0,p\n1,q\n2\n',
      'stale.csv': 'a,y\n0,p\n1,q\n',
      'stale.fairness.json': '{"version": 2, "count": "gone"}',
    },
  });
  const tick = async (scope, ...names) => {
    for (const name of names) await scope.getByRole('checkbox', { name, exact: true }).click();
  };

  async function open(view, command, table) {
    await code.resize(1400, 872);
    await code.openFile(table);
    await code.palette(`Fair Audit: ${command}`);
    return code.panel(view);
  }
  const verify = (table) => open('verifier', 'Audit fairness trade-off', table);

  it('merges codes, and counts others as missing', async () => {
    const panel = await open('auditor', 'Audit group fairness', 'hmda.csv');
    const row = await openColumn(panel, 'action_taken');
    await tick(row, '1', '2');
    await fill(row, 'New name', 'approved');
    await tick(row, '3');
    await fill(row, 'New name', 'denied');
    await tick(row, '4', '5', '6');
    await press(row, 'Count as missing');
    await shows(
      panel,
      /6 → missing[^]*[Mm]en were more likely than women[^]*by 20\.0 percentage points[^]*The gap exceeds/,
    );
    expect(savedSettings(code, 'hmda')().columns.action_taken.recode).toEqual({
      approved: ['1', '2'],
      denied: ['3'],
      '': ['4', '5', '6'],
    });
    await photograph(code, 'merged');
  });

  it('changes several rows at once, and takes a column out of its old role', async () => {
    const panel = await verify('loans.csv');
    await shows(panel, /predictor of "repaid"[^]* of 127\)/);
    await openColumns(panel);
    await tick(panel, 'Select region', 'Select job');
    await photograph(code, 'columns');
    await choose(panel, 'The selected columns are', 'left out');
    await shows(panel, /predictor of "repaid"[^]* of 31\)/);
    expect(savedSettings(code, 'loans')().exclude.sort()).toEqual(['job', 'region']);

    await choose(panel, 'job is', 'the outcome');
    await shows(panel, 'predictor of "job"');
    expect(savedSettings(code, 'loans')()).toEqual({ version: 2, label: 'job', exclude: ['region'] });
    await choose(panel, 'region is', 'protected');
    await expect
      .poll(savedSettings(code, 'loans'))
      .toEqual({ version: 2, label: 'job', protected: ['sex', 'region'] });
    await openColumn(panel, 'sex');
    await shows(panel, 'Groups to compare');
    await photograph(code, 'protected');
  });

  it('finds one of 500 columns, and works by keyboard', async () => {
    const panel = await verify('wide.csv');
    await openColumns(panel);
    await shows(panel, '501 columns');
    const { keyboard } = code.page;
    await panel.getByRole('textbox', { name: 'Find a column' }).fill('c49');
    await shows(panel, '11 of 501 columns');
    for (const key of ['Tab', 'Tab', 'ArrowDown', 'Space', 'End', 'Space']) await keyboard.press(key);
    // The row's name and role, and then the selection's role.
    for (const key of ['Tab', 'Tab', 'Tab', 'ArrowDown']) await keyboard.press(key);
    await expect.poll(() => savedSettings(code, 'wide')().exclude).toEqual(['c490', 'c499']);
    expect(await chosen(panel, 'c499 is')()).toBe('left out');
  });

  it('is there for a table that cannot be read, and mends it', async () => {
    const panel = await verify('ragged.csv');
    await shows(panel, 'This row has 1 field');
    await openColumns(panel);
    await tick(panel, 'Skip bad rows');
    await shows(panel, /2 columns[^]*forces no trade-off/);
  });

  it('offers to forget a column that the table no longer has', async () => {
    const panel = await verify('stale.csv');
    await shows(panel, 'There is no column "gone"');
    await press(panel, 'Forget "gone"');
    await shows(panel, 'forces no trade-off');
    expect(savedSettings(code, 'stale')()).toEqual({ version: 2 });
  });
});
