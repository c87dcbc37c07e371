import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FOUR_ROWS } from '../support/jobs';
import { choose, photograph, savedSettings } from './support/panels';
import { sharedVsCode } from './support/suite';

const containing = (text) => expect.arrayContaining([expect.stringContaining(text)]);

describe('diagnostics', () => {
  const code = sharedVsCode({
    files: {
      'guest.csv': 'a,y\n1\n',
      'hiring.csv': 'sex,hired\nf,1\nm,0\n',
      'survey.csv': 'sex_ldp,a,y\nf,0,0\nm,1,1\n',
      'undo.csv': 'country,sex,y\nx,Female,0\nx,female,1\nx,Female,1\nx,Male,0\n',
      'undo.fairness.json': '{"version": 1}',
      'later.csv': 'country,a,b,y\nx,0,0,0\nx,0,1,1\nx,1,0,1\nx,1,1,0\n',
      'later.fairness.json': '{"version": 2, "label": "y"}',
      'ragged.csv': 'a,y\nRed,0\n1\nred,1\nRed,1,2\nRed,1\n',
      'ragged.fairness.json': '{"version": 1}',
      'typo.csv': FOUR_ROWS,
      'typo.fairness.json': '{\n// Ours\n"version": 1,\n"label": "lable",\n"tolerance": 1,\n}',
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

  async function quickFix(file, line, column, title) {
    await code.openFile(file);
    await code.goTo(line, column);
    await code.quickFix(title);
  }

  it('follow an unsaved edit that flips the verdict, and leave other files alone', async () => {
    await code.openFile('guest.csv');
    await expect.poll(lenses).toEqual(['Audit fairness trade-off']);
    await code.openFile('four.csv');
    await expect.poll(lenses).toEqual(['Trade-off forced for label']);
    await expect
      .poll(problems)
      .toEqual([expect.stringMatching(/forces a trade-off.* at line 1 and character 7/)]);
    await code.openFile('four.csv');
    await code.goTo(5, 6);
    await code.page.keyboard.press('Backspace');
    await code.page.keyboard.type('+');
    await expect.poll(lenses).toEqual(['No trade-off for label']);
    await expect.poll(problems).toEqual([expect.stringContaining('forces no trade-off')]);
  });

  it('offer quick fixes and hovers, in which markup stays text', async () => {
    await code.openFile('colours.csv');
    await expect.poll(problems).toEqual(containing('"red" is also spelt "Red"'));
    await photograph(code, 'diagnostics');
    await quickFix('colours.csv', 3, 4, 'Spell it "Red" everywhere');
    await expect.poll(problems).not.toEqual(containing('also spelt'));
    await quickFix('colours.csv', 1, 2, 'Exclude "same"');
    await expect.poll(savedSettings(code, 'colours')).toEqual({ version: 2, exclude: ['same'] });
    await expect.poll(problems).not.toEqual(containing('only one value'));

    await code.goTo(2, 4);
    await code.palette('Show or Focus Hover');
    const hover = async () =>
      (await code.page.locator('.monaco-hover:visible').allInnerTexts()).join().replaceAll('\u00A0', ' ');
    await expect.poll(hover).toContain('3 of 5 people have Red in "**<b>colour</b>**"');
  });

  it('lead with the group audit where there is a decision, and report an undeclared ε before any audit', async () => {
    await code.openFile('hiring.csv');
    await expect.poll(lenses).toEqual(['Audit group fairness', 'Audit fairness trade-off']);
    await code.openFile('survey.csv');
    await expect.poll(problems).toEqual(containing('"sex_ldp"'));
    expect((await problems()).join()).not.toMatch('--');
  });

  it('undo each quick fix in turn, whether it edited the table or its settings', async () => {
    const saved = savedSettings(code, 'undo');
    const onDisk = () => readFileSync(join(code.folder, 'undo.csv'), 'utf8');
    await code.openFile('undo.csv');
    await quickFix('undo.csv', 3, 4, 'Spell it "Female" everywhere');
    await expect.poll(code.lines).not.toContain('x,female,1');
    await quickFix('undo.csv', 1, 2, 'Exclude "country"');
    await expect.poll(saved).toEqual({ version: 2, exclude: ['country'] });
    expect(onDisk()).toContain('female');

    await code.page.keyboard.press('Control+Z');
    await expect.poll(saved).toEqual({ version: 1 });
    expect(await code.lines()).not.toContain('x,female,1');
    await code.page.keyboard.press('Control+Y');
    await expect.poll(saved).toEqual({ version: 2, exclude: ['country'] });
    await code.page.keyboard.press('Control+Z');
    await expect.poll(saved).toEqual({ version: 1 });
    await code.page.keyboard.press('Control+Z');
    await expect.poll(code.lines).toContain('x,female,1');
    await expect.poll(problems).toEqual(containing('"country" has only one value'));
  });

  it('undo a quick fix and keep what was chosen in a panel since', async () => {
    const saved = savedSettings(code, 'later');
    await quickFix('later.csv', 1, 2, 'Exclude "country"');
    await expect.poll(saved).toEqual({ version: 2, label: 'y', exclude: ['country'] });
    await code.editorMenu('Audit fairness trade-off');
    await choose(await code.panel('verifier'), /^Label/, 'b');
    await expect.poll(saved).toEqual({ version: 2, label: 'b', exclude: ['country'] });

    await code.page.locator('.view-line:visible').first().click();
    await code.page.keyboard.press('Control+Z');
    await expect.poll(saved).toEqual({ version: 2, label: 'b' });
    await code.page.keyboard.press('Control+Y');
    await expect.poll(saved).toEqual({ version: 2, label: 'b', exclude: ['country'] });
    await expect.poll(() => code.page.locator('.tabs-container .tab').count()).toBe(2);
    expect(await code.toasts()).toEqual([]);
  });

  it('stay while the lenses are turned off and on', async () => {
    const turn = (codeLens) => {
      mkdirSync(join(code.folder, '.vscode'), { recursive: true });
      writeFileSync(
        join(code.folder, '.vscode', 'settings.json'),
        JSON.stringify({ 'fairAudit.codeLens': codeLens }),
      );
    };
    await code.openFile('hiring.csv');
    await expect.poll(lenses).toHaveLength(2);
    turn(false);
    await expect.poll(lenses).toEqual([]);
    await code.openFile('survey.csv');
    await expect.poll(problems).toEqual(containing('"sex_ldp"'));
    expect(await lenses()).toEqual([]);
    await code.openFile('hiring.csv');
    turn(true);
    await expect.poll(lenses).toEqual(['Audit group fairness', 'Audit fairness trade-off']);
  });

  it('look past ragged rows, and remove them all at once', async () => {
    await code.openFile('ragged.csv');
    await expect.poll(problems).toEqual(containing('"red" is also spelt'));
    await quickFix('ragged.csv', 3, 1, 'Remove all 2 ragged rows');
    await expect.poll(code.lines).toEqual(['a,y', 'Red,0', 'red,1', 'Red,1', '']);
  });

  it('report a mistyped column in the settings file, where comments are no fault', async () => {
    await code.openFile('typo.csv');
    await code.openFile('typo.fairness.json');
    await code.goTo(5, 14);
    await code.page.keyboard.type('7');
    // The schema is in force once it objects to a tolerance of 71.
    await expect.poll(problems).toEqual(containing('above the maximum'));
    expect((await problems()).join()).not.toMatch(/comment|comma/i);
    await code.page.keyboard.press('Backspace');
    await expect
      .poll(problems)
      .toEqual([expect.stringMatching(/no column "lable".* at line 4 and character 10/)]);
  });

  it('report a settings file from a newer version at its line, and go when the table closes', async () => {
    await code.openFile('four.csv');
    writeFileSync(join(code.folder, 'four.fairness.json'), '{\n"version": 3\n}');
    await expect.poll(problems).toEqual([expect.stringMatching(/newer Fair Audit.* at line 2/)]);
    await code.closeEditors();
    await expect.poll(problems).toEqual([]);
  });
});
