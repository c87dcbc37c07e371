import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { coinFlips, FOUR_ROWS } from '../support/jobs';
import { press, savedSettings, shows, textOf } from './support/panels';
import { sharedVsCode } from './support/suite';

const AUDIT = 'Audit fairness trade-off';
const TEN = Array.from({ length: 10 }, (_, at) => ({ name: `t${at}.csv`, rows: 20 + at }));
const ENDLESS = ['endless', 'second', 'third'];

describe('mishaps', () => {
  const code = sharedVsCode({
    files: {
      ...Object.fromEntries(TEN.map(({ name, rows }) => [name, coinFlips(rows, 4)])),
      'doomed.csv': FOUR_ROWS,
      'before.csv': FOUR_ROWS,
      'before.fairness.json': '{"version": 1, "label": "f1"}',
      'live.csv': FOUR_ROWS,
      'live.fairness.json': '{"version": 1}',
      ...Object.fromEntries(
        ENDLESS.flatMap((name) => [
          [`${name}.csv`, coinFlips(3000, 500)],
          [`${name}.fairness.json`, '{"version": 1, "work": 1000}'],
        ]),
      ),
    },
  });

  async function audit(name) {
    await code.explorerMenu(name, AUDIT);
    return code.panel('verifier', name);
  }

  const tabOf = (name) => code.page.locator('.tab', { hasText: `Trade-off: ${name}` });

  async function bringForward(name) {
    await tabOf(name).click();
    return code.panel('verifier', name);
  }

  async function startEndlessSearch() {
    const panel = await audit('endless.csv');
    await expect.poll(textOf(panel)).toMatch('Searching');
    return panel;
  }

  it('a deleted file takes its verdict with it, and a restored one brings it back', async () => {
    const panel = await audit('doomed.csv');
    await shows(panel, 'forces a trade-off');
    rmSync(join(code.folder, 'doomed.csv'));
    await shows(panel, 'doomed.csv is no longer there');
    expect(await textOf(panel)()).not.toMatch('forces a trade-off');
    writeFileSync(join(code.folder, 'doomed.csv'), 'a,y\n0,p\n1,q\n');
    await shows(panel, /forces no trade-off[^]*2 people/);
  });

  it('a renamed file keeps its panel and its settings', async () => {
    const panel = await audit('before.csv');
    await shows(panel, 'predictor of "f1"');
    await code.rename('before.csv', 'after.csv');
    await shows(panel, /after\.csv[^]*predictor of "f1"/);
    expect(savedSettings(code, 'after')()).toEqual({ version: 1, label: 'f1' });
    writeFileSync(join(code.folder, 'after.csv'), `${FOUR_ROWS.trim()}\n2,1,+\n`);
    await shows(panel, /predictor of "f1"[^]*5 people/);
  });

  it('a long search holds up no diagnostics, and another table can be audited once it is cancelled', async () => {
    const panel = await startEndlessSearch();
    await code.palette('View: New Editor Group to the Right');
    await code.openFile('live.csv');
    await expect.poll(() => code.codeLenses()).toEqual([expect.stringMatching(/^Trade-off forced/)]);
    expect(await textOf(panel)()).toMatch('Searching');
    await press(panel, 'Cancel');
    await shows(panel, 'Cancelled.');
    await shows(await audit('t0.csv'), '20 people');
  });

  it('a long search shows no spinner to those who ask for less motion', async () => {
    const panel = await startEndlessSearch();
    const spinner = panel.locator('vscode-progress-ring').first();
    expect(await spinner.isVisible()).toBe(false);
    // The profile has `workbench.reduceMotion` on, which reaches a webview as this class.
    await panel.locator('body').evaluate(({ classList }) => classList.remove('vscode-reduce-motion'));
    expect(await spinner.isVisible()).toBe(true);
  });

  // Any new job gets a turn, so only a long search that waits can tell whether a worker is free.
  it.each([
    ['cancelling a search', async () => press(await bringForward('endless.csv'), 'Cancel')],
    ['closing its panel', () => tabOf('endless.csv').click({ button: 'middle' })],
  ])('%s frees its worker for a search that waits', async (_, stop) => {
    await startEndlessSearch();
    const others = [await audit('second.csv'), await audit('third.csv')];
    const stages = () =>
      Promise.all(others.map((panel) => panel.locator('[role="status"]').first().textContent()));
    await expect.poll(stages).toContainEqual(expect.stringMatching('Waiting for another audit'));
    await stop();
    // The other jobs of their panels may be ahead in the queue.
    await expect
      .poll(stages, { timeout: 120_000 })
      .toEqual(others.map(() => expect.stringMatching('Searching')));
  });

  it('ten files get their own verdicts while a long search goes on', async () => {
    await startEndlessSearch();
    for (const { name, rows } of TEN) await shows(await audit(name), new RegExp(`\\b${rows} people`));
    await expect.poll(textOf(await bringForward('endless.csv'))).toMatch('Searching');
  });
});
