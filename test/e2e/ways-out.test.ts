import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../support/data';
import {
  choose,
  fill,
  isInView,
  openColumn,
  openTab,
  photograph,
  press,
  rowsOf,
  shows,
} from './support/panels';
import { sharedVsCode } from './support/suite';

const AUDIT = 'Audit fairness trade-off';

describe('after the verdict', () => {
  const samples = ['loans.csv', 'four-rows.csv', 'four-rows.classifier.json'].map((name) => [
    name,
    { copy: sampleFile(name) },
  ]);
  const code = sharedVsCode({
    files: {
      ...Object.fromEntries(samples),
      'three.csv': 'f1,f2,y\n0,0,a\n1,0,b\n1,1,c\n',
      'leak.csv': `exit,team,label\n${'moved,a,1\nstayed,a,0\nstayed,b,0\n'.repeat(300)}`,
    },
  });

  it('the ways out are priced, and a minimized table is written', async () => {
    await code.explorerMenu('loans.csv', AUDIT);
    const panel = await code.panel('verifier');
    await shows(panel, /Only as needed[^]*You could stop collecting/);
    await photograph(code, 'policies');
    await shows(panel, /What it costs to give up one thing[^]*Without equal accuracy/);
    await photograph(code, 'ways-out');
    await panel.getByText('Who is asked for what').click();
    await panel
      .getByRole('region', { name: 'the commonest requests' })
      .locator('tbody')
      .getByRole('button')
      .first()
      .click();
    await shows(panel, 'Each set');
    expect(await isInView(panel.getByRole('tab', { name: 'Φ tables' }))).toBe(true);

    await press(panel, 'See which');
    await expect
      .poll(() => panel.getByRole('button', { name: 'Write the smaller table…' }).isEnabled())
      .toBe(true);
    await photograph(code, 'minimize');
    await press(panel, 'Write the smaller table…');
    await code.saveAs('small.csv');
    const path = join(code.folder, 'small.csv');
    await expect.poll(() => existsSync(path)).toBe(true);
    const lines = readFileSync(path, 'utf8').trim().split('\n');
    expect(lines).toHaveLength(2001);
    // The sample's label depends on income, housing and history alone. Sex stays, for audits.
    expect(lines[0]).toMatch(/^sex,income,(housing,)?history,repaid$/);
    await expect.poll(() => code.toasts()).toContainEqual(expect.stringContaining('Wrote small.csv'));
  });

  it('the verdict and the CodeLens follow the kind of privacy', async () => {
    await code.openFile('three.csv');
    await code.clickCodeLens(AUDIT);
    const panel = await code.panel('verifier');
    await shows(panel, 'forces a trade-off');
    await choose(panel, 'Equal privacy means', 'as many for all');
    await shows(panel, 'forces no trade-off');
    expect((await rowsOf(panel, 'What each row gives')())[0]).toEqual(['line 2', '{f2}']);
    await expect.poll(() => code.codeLenses()).toEqual(['No trade-off for y']);
    await choose(panel, 'Equal privacy means', 'the same cost to all');
    await fill(await openColumn(panel, 'f2'), 'Privacy cost', '2');
    await shows(panel, 'forces a trade-off');
  });

  it('a leak is named once', async () => {
    await code.explorerMenu('leak.csv', AUDIT);
    const panel = await code.panel('verifier');
    await openTab(panel, 'Columns to keep');
    await shows(panel, /Is "exit" known before[^]*This waits until/);
    expect(await panel.getByText('alone gives the label').count()).toBe(1);
    await press(panel, 'Yes, it is known beforehand');
    await shows(panel, /You could stop collecting 1 of the 2 columns[^]*Keep exit/);
  });

  it('a classifier is checked', async () => {
    await code.explorerMenu('four-rows.csv', AUDIT);
    const panel = await code.panel('verifier');
    await openTab(panel, 'Check a model');
    await press(panel, 'Choose a model file…');
    await code.pick('four-rows.classifier.json');
    await shows(panel, /keeps all three promises[^]*5\/12 \(2\/3\)/);
  });
});
