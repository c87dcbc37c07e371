import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../support/data';
import { EXAMPLE_COUNTS, repeated } from '../support/decisions';
import {
  choose,
  chosen,
  fill,
  openColumn,
  openTab,
  press,
  savedSettings,
  shows,
  textOf,
} from './support/panels';
import { sharedVsCode } from './support/suite';

const lines = (header, rows) => [header, ...rows].join('\n');
const people = (count, row) => Array.from({ length: count }, (_, at) => row(at, at % 2 ? 'f' : 'm'));

describe('a control shows what is in force', () => {
  const code = sharedVsCode({
    files: {
      'bands.csv': lines(
        'sex,prediction,label',
        people(600, (at, sex) => [sex, ['Low', 'Medium', 'High'][at % 3], Number(at % 5 < 2)]),
      ),
      'bands.fairness.json': '{"version": 1, "predicted": ["Medium", "High"]}',
      'scores.csv': lines(
        'sex,score',
        people(600, (at, sex) => [sex, at % 100]),
      ),
      'scores.fairness.json': '{"version": 1, "threshold": 80}',
      'two.csv': lines(
        'sex,race,prediction,tenure,label',
        people(600, (at, sex) => [
          sex,
          at % 3 ? 'p' : 'q',
          Number(at % 3 > 0),
          at % 5,
          Number(at % 5 < 2 !== (at % 7 === 0)),
        ]),
      ),
      'renamed.csv': repeated(EXAMPLE_COUNTS, 'sex'),
      'renamed.fairness.json': '{"version": 1, "reference": "b"}',
      'noisy.csv': repeated(EXAMPLE_COUNTS, 'sex'),
      'noisy.fairness.json': '{"version": 1, "privatized": {"sex": {"epsilon": 1}}}',
      'decisions.csv': { copy: sampleFile('loan-decisions.csv') },
    },
  });

  async function audit(name) {
    await code.explorerMenu(name, 'Audit group fairness');
    const panel = await code.panel('auditor');
    await shows(panel, 'tolerance');
    return panel;
  }

  it('with no label, the ticked decisions stay in view', async () => {
    const panel = await audit('bands.csv');
    await choose(panel, /^Label/, 'everyone');
    await shows(
      panel,
      /Selection rate: how likely people were to get a prediction of "(Medium or High|High or Medium)"/,
    );
    await press(panel, /^Decisions that count: (Medium or High|High or Medium)/);
    await panel.getByRole('checkbox', { name: 'Medium' }).click();
    await shows(panel, 'Selection rate: how likely people were to get a prediction of "High"');
  });

  it('a score with no label can be called bad for a person', async () => {
    const panel = await audit('scores.csv');
    await shows(panel, /m \(300\)[^]*20\.0%/);
    await press(panel, /^under 80$/);
    await shows(panel, /m \(300\)[^]*80\.0%/);
  });

  it('a reference group that leaves the file stays in its control, which mends the error', async () => {
    const panel = await audit('renamed.csv');
    const path = join(code.folder, 'renamed.csv');
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(/^b,/gm, 'c,'));
    await expect.poll(chosen(panel, 'Reference group')).toBe('b (not in the table)');
    await choose(panel, 'Reference group', 'c');
    await shows(panel, /the tolerance[^]*You allow/);
    expect(savedSettings(code, 'renamed')().columns.sex.reference).toBe('c');
  });

  it('the trainer opens on the protected column that leads', async () => {
    await press(await audit('two.csv'), 'Shrink it');
    const trainer = await code.panel('trainer');
    await expect.poll(chosen(trainer, /^Group/)).toBe('race');
    await shows(trainer, 'On held-out rows');
    await choose(trainer, /^Group/, 'sex');
    await expect.poll(savedSettings(code, 'two')).toMatchObject({ group: ['sex'] });
    await expect.poll(chosen(trainer, /^Group/)).toBe('sex');
  });

  it('true values and back again brings back the correction', async () => {
    const panel = await audit('noisy.csv');
    await openColumn(panel, 'sex');
    await choose(panel, 'The values of sex are', 'true values');
    await shows(panel, 'sex, as given');
    await choose(panel, 'The values of sex are', 'randomized, at an ε');
    await shows(panel, 'sex, privatized at ε = 1');
  });

  it('the planner starts from the gap that was found, has no price of training, and outlives a reload', async () => {
    let panel = await audit('decisions.csv');
    await openTab(panel, 'Plan');
    await shows(panel, /This table gives a gap of 21\.9 to 31\.0 points, which exceeds/);
    expect(await textOf(panel)()).not.toContain('Price');
    await code.closeEditors();

    await code.palette('Fair Audit: Plan an audit');
    panel = await code.panel('planner');
    await choose(panel, 'Criterion', 'demographic parity');
    await fill(panel, 'Tolerance', '10');
    await fill(panel, /shares/i, '30%, 70%');
    await shows(panel, 'within 10 points');
    const before = await textOf(panel)();
    await code.reload();
    panel = await code.panel('planner');
    await expect.poll(textOf(panel)).toBe(before);
    expect(await chosen(panel, 'Criterion')()).toBe('demographic parity');
  });

  it('the trainer’s chosen model outlives a reload', async () => {
    await code.palette('Fair Audit: Train a fair predictor');
    await code.pick('decisions.csv');
    const panel = await code.panel('trainer');
    await shows(panel, 'On held-out rows');
    const last = await panel.getByRole('region', { name: 'Models' }).getByRole('button').last().innerText();
    await choose(panel, 'Model', last);
    await expect.poll(chosen(panel, 'Model')).toBe(last);
    await code.reload();
    await expect.poll(chosen(await code.panel('trainer'), 'Model')).toBe(last);
  });
});
