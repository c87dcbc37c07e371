import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { dataFile, hasData, sampleFile } from '../support/data';
import { coinFlips, FOUR_ROWS } from '../support/jobs';
import {
  choose,
  chosen,
  followLink,
  openTab,
  photograph,
  press,
  rowsOf,
  savedSettings,
  shows,
} from './support/panels';
import { sharedVsCode } from './support/suite';

const AUDIT = 'Audit fairness trade-off';
const wide = coinFlips(3000, 500);
const million = `note,a,y\n${`${'x'.repeat(50)},0,p\n${'x'.repeat(50)},1,q\n`.repeat(500_000)}last,2,p\n`;

describe('the verifier, in an untrusted workspace', () => {
  const files = {
    ...(hasData && { 'census-income.csv': { copy: dataFile('uci', 'census-income.csv') } }),
    'loans.csv': { copy: sampleFile('loans.csv') },
    'FOUR.CSV': FOUR_ROWS,
    'million.csv': million,
    'ragged.tsv': 'a\ty\n1\t0\n2\n',
    'wide.csv': wide,
    'wide.fairness.json': '{"version": 1, "work": 1000, "budget": 4}',
  };
  const code = sharedVsCode({ files, trusted: false });

  it.skipIf(!hasData)(
    'gives the verdict, Φ and pruning figures of census-income.csv from a right-click',
    async () => {
      await code.explorerMenu('census-income.csv', AUDIT);
      const panel = await code.panel('verifier');
      await shows(
        panel,
        /11 columns \+ 3 protected[^]*The best predictor of "class" cannot[^]*32,561 people/,
      );

      await openTab(panel, 'Φ tables');
      // 24,720 of the 32,561 people earn at most 50K.
      await expect
        .poll(async () => (await rowsOf(panel, 'Φ by row')())[0]?.slice(0, 3))
        .toEqual(['line 2', '<=50K', '75.9%']);
      await photograph(code, 'phi');

      await openTab(panel, 'Pruning');
      await panel.getByRole('checkbox', { name: /paper’s search/ }).click();
      await shows(panel, /The paper’s search examined [\d,]+ of 16,383/);
      const statistics = (await rowsOf(panel, 'Sets by rule')()).slice(0, 6);
      for (const search of [1, 2]) {
        expect(statistics.reduce((sum, row) => sum + Number(row[search].replaceAll(',', '')), 0)).toBe(
          2 ** 14 - 1,
        );
      }
      await photograph(code, 'pruning');
    },
  );

  it('shows the worked example from the CodeLens, goes to a line, and follows unsaved edits', async () => {
    await code.openFile('FOUR.CSV');
    await code.clickCodeLens(/^(Audit fairness trade-off|Trade-off forced)/);
    const panel = await code.panel('verifier');
    await shows(panel, 'forces a trade-off');
    await followLink(code, panel, 'line 5', 5);

    await openTab(panel, 'Φ tables');
    await expect.poll(rowsOf(panel, 'Φ by row')).toEqual([
      ['line 2', '-', '75.0%', '66.7%', '100.0%', '100.0%'],
      ['line 3', '-', '75.0%', '66.7%', '100.0%', '100.0%'],
      ['line 4', '+', '75.0%', '66.7%', '50.0%', '100.0%'],
      ['line 5', '-', '75.0%', '100.0%', '50.0%', '100.0%'],
    ]);
    expect(await panel.getByRole('cell', { name: '66.7%' }).first().getAttribute('title')).toBe('2/3');
    const header = panel.getByRole('columnheader', { name: 'Φ {f2}' });
    await header.locator('.sort').click();
    await choose(panel, 'Show', 'Cells');
    await expect.poll(rowsOf(panel, 'Φ by cell')).toEqual([
      ['66.7%', '3', '-: 2 · +: 1', '0', 'line 2'],
      ['100.0%', '1', '-: 1', '2', 'line 5'],
    ]);

    await press(panel, 'Export as CSV: Φ by cell');
    await code.saveAs('cells.csv');
    await expect.poll(async () => (await code.toasts()).join()).toContain('Wrote cells.csv');
    const cells = join(code.folder, 'cells.csv');
    await expect.poll(() => existsSync(cells) && readFileSync(cells, 'utf8')).toContain('0,3,-,2,0.666666');
    await choose(panel, 'Show', 'Rows');
    await expect.poll(() => header.getAttribute('aria-sort')).toBe('ascending');

    await openTab(panel, 'Summary');
    await followLink(code, panel, 'line 5', 5);
    await code.page.keyboard.press('End');
    await expect.poll(code.cursor).toEqual({ line: 5, column: 6 });
    await code.page.keyboard.press('Backspace');
    await code.page.keyboard.type('+');
    await shows(panel, /forces no trade-off\. Ask everyone for \{f2\}/);
  });

  it('takes choices when the focus goes to the table and is back before VS Code looks', async () => {
    await code.openFile('FOUR.CSV');
    await code.clickCodeLens(/^(Audit fairness trade-off|Trade-off|No trade-off)/);
    const panel = await code.panel('verifier');
    await openTab(panel, 'Φ tables');
    const host = await panel.parentFrame().frameElement();
    for (const view of ['Cells', 'Rows', 'Cells']) {
      await host.evaluate((frame) => {
        frame.ownerDocument.querySelector('.editor-group-container [role="textbox"]').focus();
        frame.contentWindow.focus();
      });
      await choose(panel, 'Show', view);
      await expect.poll(chosen(panel, 'Show')).toBe(view);
    }
  });

  it('offers the tables from the palette, keeps the choices, and comes back after a reload', async () => {
    await code.palette(`Fair Audit: ${AUDIT}`);
    await code.pick('loans.csv');
    let panel = await code.panel('verifier');
    await shows(panel, /6 columns \+ 1 protected[^]*predictor of "repaid"/);
    await code.closeEditors();
    await code.openFile('loans.csv');
    await code.editorMenu(AUDIT);
    panel = await code.panel('verifier');
    await shows(panel, 'forces a trade-off');
    await photograph(code, 'verdict');
    await choose(panel, /^Label/, 'job');
    await shows(panel, 'predictor of "job"');
    await press(panel, 'Features: 6 columns + 1 protected');
    await panel.getByRole('checkbox', { name: 'region' }).click();
    await shows(panel, /5 columns \+ 1 protected[^]*predictor of "job"[^]* of 63\)/);
    expect(savedSettings(code, 'loans')()).toEqual({ version: 2, label: 'job', exclude: ['region'] });

    await code.reload();
    await shows(await code.panel('verifier'), /5 columns \+ 1 protected[^]*predictor of "job"[^]* of 63\)/);
  });

  it('can be cancelled, run again, and asked to go on', async () => {
    await code.explorerMenu('wide.csv', AUDIT);
    const panel = await code.panel('verifier');
    await expect.poll(() => panel.getByRole('status').first().innerText()).toMatch('Searching');
    await press(panel, 'Cancel');
    await shows(panel, 'Cancelled.');
    await press(panel, 'Run again');
    await shows(panel, 'Undecided');
    await press(panel, 'Search longer');
    await expect.poll(() => panel.getByRole('status').first().innerText()).toMatch('Searching');
  });

  it('reads a file over 50 MB, and scrolls to its millionth row', async () => {
    await code.explorerMenu('million.csv', AUDIT);
    const panel = await code.panel('verifier');
    await shows(panel, '1,000,001 people');
    await openTab(panel, 'Φ tables');
    await panel.getByRole('region', { name: 'Φ by row' }).press('End');
    await expect
      .poll(async () => (await rowsOf(panel, 'Φ by row')()).at(-1).slice(0, 3))
      .toEqual(['line 1000002', 'p', '50.0%']);
  });

  it('names the cause and the line of bad input', async () => {
    await code.explorerMenu('ragged.tsv', AUDIT);
    const panel = await code.panel('verifier');
    await shows(panel, 'This row has 1 field, but the header has 2.');
    await followLink(code, panel, 'Go to line 3', 3);
  });
});
