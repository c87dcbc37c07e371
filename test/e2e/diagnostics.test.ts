import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FOUR_ROWS } from '../support/jobs';
import { photograph, savedSettings } from './support/panels';
import { BRIEFLY, retry } from './support/retry';
import { sharedVsCode } from './support/suite';

const containing = (text) => expect.arrayContaining([expect.stringContaining(text)]);

describe('diagnostics', () => {
  const code = sharedVsCode({
    files: {
      'guest.csv': 'a,y\n1\n',
      'four.csv': FOUR_ROWS,
      'four.fairness.json': '{"version": 1}',
      'colours.csv': 'same,**<b>colour</b>**,y\nx,Red,0\nx,red,1\nx,Red,1\nx,Blue,0\nx,Blue,0\n',
      'colours.fairness.json': '{"version": 1}',
    },
    // Rainbow CSV gives tables a language of its own.
    settings: {
      'files.associations': { 'colours.csv': 'ini' },
      'fairAudit.diagnostics.severity': { 'singled-out': 'off' },
    },
  });
  const problems = () => code.problems();
  const lenses = () => code.codeLenses();

  async function quickFix(line, column, title) {
    await code.openFile('colours.csv');
    await code.goTo(line, column);
    // VS Code drops the menu if its own look for a light bulb comes just after.
    await retry('open the quick fixes', async () => {
      await code.page.keyboard.press('Control+Period');
      await code.page.waitForTimeout(600);
      await code.page.locator('.action-widget .monaco-list-row', { hasText: title }).waitFor(BRIEFLY);
    });
    await code.page.keyboard.press('Enter');
  }

  it('follow an unsaved edit that flips the verdict, and leave other files alone', async () => {
    await code.openFile('guest.csv');
    await expect.poll(lenses).toEqual(['Audit fairness trade-off']);
    await code.openFile('four.csv');
    await expect.poll(lenses).toEqual(['Trade-off holds · 2 features · label: label']);
    await expect
      .poll(problems)
      .toEqual([expect.stringMatching(/forces a trade-off.* at line 1 and character 7/)]);
    await code.openFile('four.csv');
    await code.goTo(5, 6);
    await code.page.keyboard.press('Backspace');
    await code.page.keyboard.type('+');
    await expect.poll(lenses).toEqual(['No trade-off · 2 features · label: label']);
    await expect.poll(problems).toEqual([expect.stringContaining('forces no trade-off')]);
  });

  it('offer quick fixes and hovers, in which markup stays text', async () => {
    await code.openFile('colours.csv');
    await expect.poll(problems).toEqual(containing('"red" is also spelt "Red"'));
    await photograph(code, 'diagnostics');
    await quickFix(3, 4, 'Spell it "Red" everywhere');
    await expect.poll(problems).not.toEqual(containing('also spelt'));
    await quickFix(1, 2, 'Exclude "same"');
    await expect.poll(savedSettings(code, 'colours')).toEqual({ version: 1, exclude: ['same'] });
    await expect.poll(lenses).toEqual([expect.stringContaining('1 feature ')]);

    await code.goTo(2, 4);
    await code.palette('Show or Focus Hover');
    const hover = async () =>
      (await code.page.locator('.monaco-hover:visible').allInnerTexts()).join().replaceAll('\u00A0', ' ');
    await expect.poll(hover).toContain('**<b>colour</b>** = Red: shared by 3 of 5 rows');
  });

  it('report a settings file from a newer version at its line, and go when the table closes', async () => {
    await code.openFile('four.csv');
    writeFileSync(join(code.folder, 'four.fairness.json'), '{\n"version": 2\n}');
    await expect.poll(problems).toEqual([expect.stringMatching(/newer Fair Audit.* at line 2/)]);
    await code.closeEditors();
    await expect.poll(problems).toEqual([]);
  });
});
