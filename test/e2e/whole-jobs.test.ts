import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { dataFile, hasData } from '../support/data';
import { choose, chosen, exportAs, fill, openTab, press, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

describe.skipIf(!hasData)('whole jobs on public data', () => {
  const names = ['compas.csv', 'german-credit.csv', 'adult.csv'];
  const code = sharedVsCode({
    files: Object.fromEntries(names.map((name) => [name, { copy: dataFile('fairness', name) }])),
  });

  async function saveAndRead(name) {
    await code.saveAs(name);
    await expect.poll(() => code.toasts()).toContainEqual(expect.stringContaining(`Wrote ${name}`));
    return readFileSync(join(code.folder, name), 'utf8');
  }

  it('reviews COMPAS by race and by sex, and files the report, a table and the query', async () => {
    await code.palette('Fair Audit: Audit group fairness');
    await code.pick('compas.csv');
    const panel = await code.panel('auditor');
    await shows(panel, 'From which score is a person flagged?');
    await fill(panel, 'Flagged from', '5');
    await openTab(panel, 'Rates');
    await choose(panel, /^Group/, 'sex');
    await shows(panel, /Female\s+32.11%/);
    await choose(panel, /^Group/, 'race');
    // ProPublica's false positive rates.
    await shows(panel, /The gap exceeds[^]*African-American\s+44.85%[^]*Caucasian\s+23.45%/);

    await exportAs(panel, 'Report…');
    const html = await saveAndRead('review.html');
    const report = await code.page.context().browser().newPage();
    await report.setContent(html);
    expect(await report.locator('body').innerText()).toMatch(/compas\.csv[^]*African-American\s+44.85%/);
    expect(await report.locator('svg.plot').count()).toBeGreaterThan(0);
    await report.close();

    await code.palette('Fair Audit: Copy aggregation query');
    await code.pick('duckdb');
    await code.input('scores');
    await expect.poll(() => code.toasts()).toContainEqual(expect.stringContaining('Copied the query.'));
    await code.page.context().grantPermissions(['clipboard-read']);
    expect(await code.page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /SELECT[^]*race[^]*FROM "?scores"?[^]*GROUP BY/,
    );

    await press(panel, /^Export as CSV: False positive/);
    expect(await saveAndRead('rates.csv')).toMatch(/^African-American,0\.448\d+,0\.4\d+,0\.4\d+,1795$/m);
  });

  it('cuts German Credit down to the columns that it needs', async () => {
    await code.explorerMenu('german-credit.csv', 'Audit fairness trade-off');
    const panel = await code.panel('verifier');
    await press(panel, /^credit-risk/);
    await shows(panel, /predictor of "credit-risk"[^]*1,000 people/);
    await openTab(panel, 'Columns to keep');
    await shows(panel, 'Keep all 18 columns');
    await fill(panel, /^Most to lose/, '5');
    await shows(panel, /stop collecting \d+ of the 18 columns[^]*Export the register/);
    await press(panel, 'Write the smaller table…');
    const [header, ...rows] = (await saveAndRead('needed.csv')).trim().split('\n');
    expect(rows).toHaveLength(1000);
    expect(header).toMatch(/^checking-status,.*credit-risk$/);
    expect(header.split(',').length).toBeLessThan(15);
  });

  it('privatizes Adult, trains on it, applies the model and audits its predictions', async () => {
    await code.palette('Fair Audit: Privatize column…');
    await code.pick('adult.csv');
    await code.pick('sex');
    await code.pick('Use these 2 categories');
    await code.input('2');
    await code.page.getByText('These columns give "sex" away').waitFor();
    await code.pick('Drop relationship');
    await code.page.locator('.quick-input-widget').getByRole('button', { name: 'OK', exact: true }).click();
    await code.page.getByText('These columns give "sex" away').waitFor({ state: 'hidden' });
    const [header] = (await saveAndRead('private.csv')).split('\n', 1);
    expect(['fnlwgt', 'relationship'].map((name) => header.includes(name))).toEqual([false, true]);

    await code.palette('Fair Audit: Train a fair predictor');
    const trainer = await code.panel('trainer');
    await shows(trainer, 'On held-out rows');
    await press(trainer, 'Save model…');
    await saveAndRead('adult.model.json');

    await code.palette('Fair Audit: Apply model…');
    await code.pick('adult.model.json');
    expect(await saveAndRead('scored.csv')).toMatch(/^age,.*,probability,prediction\n/);

    await code.palette('Fair Audit: Audit group fairness');
    const auditor = await code.panel('auditor');
    // Each protected column is audited, and the noise decides which of them leads.
    await shows(auditor, 'Also looked at');
    await choose(auditor, /^Group/, 'sex');
    await shows(auditor, /privatized at ε = 2/);
    expect(await chosen(auditor, /^Prediction/)()).toBe('prediction');
    expect(await chosen(auditor, /^Label/)()).toBe('people with the same income');
    // The written files opened among the texts, so no third column was needed.
    expect(await code.page.locator('.editor-group-container').count()).toBe(2);
  });
});
