import axe from 'axe-core';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../support/data';
import { overflowOf, violationsIn } from './support/accessibility';
import { openColumn, openTab, rowsOf, savedSettings, shows, textOf } from './support/panels';
import { sharedVsCode } from './support/suite';

const NARROW = 420;

/** Each panel's command, its table, and what each of its tabs shows once it has finished. */
const PANELS = [
  {
    view: 'verifier',
    command: 'Audit fairness trade-off',
    table: 'loans.csv',
    tabs: {
      Summary: 'Without equal accuracy',
      'Φ tables': 'line 2',
      Pruning: 'Sets by rule',
      'Columns to keep': 'Export the register',
      'Check a model': 'Choose a model file',
    },
  },
  {
    view: 'auditor',
    command: 'Audit group fairness',
    table: 'decisions.csv',
    tabs: {
      Rates: 'The gap exceeds',
      'Where and why': 'What goes with the gap',
      Compare: 'An earlier audit',
      Plan: 'you need about',
    },
  },
  { view: 'trainer', command: 'Train a fair predictor', table: 'decisions.csv', text: 'On held-out rows' },
  { view: 'sweep', command: 'Explore the price of privacy', table: 'loans.csv', text: 'True gap against ε' },
  { view: 'planner', command: 'Plan an audit', text: 'you need about' },
];

describe('accessibility', () => {
  const code = sharedVsCode({
    files: {
      'loans.csv': { copy: sampleFile('loans.csv') },
      'keys.csv': { copy: sampleFile('loans.csv') },
      'decisions.csv': { copy: sampleFile('loan-decisions.csv') },
    },
  });

  async function open(view, command, table) {
    await code.palette(`Fair Audit: ${command}`);
    if (table) await code.pick(table);
    return code.panel(view);
  }

  it.each(PANELS)('the $view meets WCAG AA in every theme, and fits a narrow column', async (subject) => {
    const { view, command, table, text, tabs = { '': text } } = subject;
    const panel = await open(view, command, table);
    await shows(panel, Object.values(tabs)[0]);
    if (table)
      await (
        await openColumn(panel, view === 'auditor' ? 'repaid' : 'region')
      )
        .getByText('Tick values')
        .waitFor();
    await panel.evaluate(axe.source);
    async function onEveryTab(check) {
      for (const [tab, finished] of Object.entries(tabs)) {
        if (tab) await openTab(panel, tab);
        await shows(panel, finished);
        await panel.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
        expect.soft(await textOf(panel)(), `${view} ${tab} names no flag`).not.toMatch(/--[a-z]/);
        await check(`${view} ${tab}`.trim());
      }
    }

    for (const theme of ['dark', 'high-contrast', 'light']) {
      await code.setTheme(theme);
      await panel.locator(`body.vscode-${theme}`).waitFor();
      await onEveryTab(async (name) => {
        expect.soft(await violationsIn(panel), `${name}, ${theme}`).toEqual([]);
      });
    }

    const { width, height } = code.page.viewportSize();
    const panelWidth = () => panel.evaluate(() => globalThis.innerWidth);
    // The side bar gives way too, so the window's width is found in steps.
    await expect
      .poll(async () => {
        const excess = (await panelWidth()) - NARROW;
        await code.resize(code.page.viewportSize().width - Math.ceil(excess / 2), height);
        return Math.abs(excess);
      })
      .toBeLessThan(10);
    await onEveryTab(async (name) => {
      expect.soft(await overflowOf(panel), `${name}, narrow`).toBe(0);
    });
    await code.resize(width, height);
  });

  it('the verifier works by keyboard alone', async () => {
    const panel = await open('verifier', 'Audit fairness trade-off', 'keys.csv');
    await shows(panel, 'forces a trade-off');
    const { keyboard } = code.page;
    async function tabTo(target, key = 'Tab') {
      const hasFocus = () => target.first().evaluate((element) => element.matches(':focus-within'));
      for (let presses = 0; presses < 60 && !(await hasFocus()); presses++) await keyboard.press(key);
      expect(await hasFocus()).toBe(true);
    }

    await tabTo(panel.getByRole('combobox', { name: 'Equal privacy means' }));
    await keyboard.press('ArrowDown');
    await shows(panel, 'asked for the same number of columns');
    expect(savedSettings(code, 'keys')().privacy).toBe('count');
    await keyboard.press('ArrowUp');

    await tabTo(panel.getByRole('button', { name: /^Features:/ }), 'Shift+Tab');
    await keyboard.press('Enter');
    await tabTo(panel.getByRole('checkbox', { name: 'region' }));
    await keyboard.press('Space');
    await shows(panel, /5 columns \+ 1 protected[^]*forces a trade-off[^]* of 63\)/);

    await tabTo(panel.getByRole('tab', { name: 'Summary' }));
    await keyboard.press('ArrowRight');
    await shows(panel, 'Φ is how often');
    const header = panel.getByRole('columnheader', { name: 'Φ {age}' });
    await tabTo(header.locator('.sort'));
    const firstPhi = async () => parseFloat((await rowsOf(panel, 'Φ by row')())[0][4]);
    const unsorted = await firstPhi();
    await keyboard.press('Enter');
    await expect.poll(() => header.getAttribute('aria-sort')).toBe('ascending');
    await expect.poll(firstPhi).toBeLessThan(unsorted);
    await keyboard.press('Enter');
    await expect.poll(() => header.getAttribute('aria-sort')).toBe('descending');
    await expect.poll(firstPhi).toBeGreaterThan(unsorted);

    await tabTo(panel.getByRole('tab', { name: 'Φ tables' }), 'Shift+Tab');
    await keyboard.press('ArrowLeft');
    const link = panel.getByRole('button', { name: /^line \d+$/ }).first();
    await tabTo(link);
    const line = Number((await link.innerText()).replace('line ', ''));
    await keyboard.press('Enter');
    await expect.poll(code.cursor).toEqual({ line, column: 1 });
  });
});
