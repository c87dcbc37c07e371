import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../support/data';
import { choose, exportAs, fill, openTab, photograph, press, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

describe('a reviewer', () => {
  const code = sharedVsCode({ files: { 'hiring.csv': { copy: sampleFile('hiring.csv') } } });

  async function saveAndRead(name) {
    await code.saveAs(name);
    await expect.poll(() => code.toasts()).toContainEqual(expect.stringContaining(`Wrote ${name}`));
    return readFileSync(join(code.folder, name), 'utf8');
  }

  it('goes from a right-click to a finished summary, typing only the auditor’s details', async () => {
    await code.explorerMenu('hiring.csv', 'Audit group fairness');
    const panel = await code.panel('auditor');
    await shows(panel, 'The gap exceeds');
    await exportAs(panel, 'Local Law 144 summary…');
    await shows(panel, 'Sex with race or ethnicity');
    for (const [label, text] of [
      ['Auditor', 'The audit firm'],
      ['Date of the audit', '2026-01-15'],
      ['Date the tool came into use', '2024-09-01'],
      ['Source and explanation of the data', 'All applications of 2025'],
    ]) {
      await fill(panel, label, text);
      await shows(panel, new RegExp(`${label}\\s+${text}`));
    }
    await photograph(code, 'summary');
    await press(panel, 'Save the page…');
    const html = await saveAndRead('summary.html');
    const women = readFileSync(sampleFile('hiring.csv'), 'utf8').match(/,Female,.*/g);
    const [applied, selected] = [women, women.filter((row) => row.endsWith('yes'))].map(({ length }) =>
      length.toLocaleString('en'),
    );
    expect(html.replace(/<[^>]+>/g, ' ')).toMatch(
      new RegExp(
        `The audit firm.*2026-01-15.*2024-09-01.*All applications.*Female +${applied} +${selected} .*Female &amp; Asian`,
        's',
      ),
    );
    expect(html).not.toMatch(/to be filled in/);
  });

  it('compares within openings and over months, and then with the saved audit', async () => {
    await code.explorerMenu('hiring.csv', 'Audit group fairness');
    const panel = await code.panel('auditor');
    await shows(panel, 'The gap exceeds');
    await openTab(panel, 'Where and why');
    await choose(panel, 'Compare within each', 'opening');
    await shows(panel, /Within each opening[^]*Warehouse/);
    await panel.getByRole('tablist').evaluate((tabs) => tabs.scrollIntoView());
    await photograph(code, 'strata');
    await choose(panel, 'Compare within each', 'applied');
    await shows(panel, /By month of applied[^]*2025-12/);
    await photograph(code, 'months');
    await choose(panel, 'Compare within each', 'no column');
    await shows(panel, 'Such as each job opening');

    await exportAs(panel, 'This audit, to compare with later…');
    await saveAndRead('last.audit.json');
    await openTab(panel, 'Compare');
    await press(panel, 'Has the gap grown?');
    await code.pick('last.audit.json');
    await shows(panel, /has not changed[^]*last\.audit\.json/);
    await photograph(code, 'baseline');
  });
});
