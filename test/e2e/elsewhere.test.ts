import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { FOUR_ROWS } from '../support/jobs';
import { exportAs, press, savedSettings, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

const containing = (text) => expect.arrayContaining([expect.stringContaining(text)]);

describe('a table that is no plain document', () => {
  const code = sharedVsCode({
    files: {
      'people.csv': 'race,y\nWhite,0\nBlack,1\nWhite,1\nBlack,0\n',
      'people.fairness.json': '{"version": 1, "label": "y"}',
      'kept.csv': FOUR_ROWS,
      'kept.fairness.json': '{"version": 1, "label": "f1"}',
      'huge.csv': `a,y\n${`${'x'.repeat(500)},0\n${'z'.repeat(500)},1\n`.repeat(53_000)}`,
    },
    settings: { 'git.enabled': true, 'workbench.editorLargeFileConfirmation': 100 },
    helpers: ['mirror'],
  });

  it('on a virtual file system is exported there, with its settings', async () => {
    await code.openFile('people.csv');
    await code.palette('Open in the mirror');
    await code.page.locator('.monaco-editor[data-uri^="mirror:"]').waitFor();
    await code.palette('Fair Audit: Privatize column…');
    await code.pick('race');
    await code.pick('Use these 2 categories');
    await code.input('1');
    await code.page.getByText('The name of the new file').waitFor();
    await code.page.keyboard.press('Enter');
    await expect.poll(code.toasts).toEqual(containing('Wrote people-privatized.csv'));
    expect(readFileSync(join(code.folder, 'people-privatized.csv'), 'utf8')).toContain('eps=1');
    expect(savedSettings(code, 'people-privatized')()).toMatchObject({ label: 'y' });
  });

  it('from Git is read with the working copy’s settings', async () => {
    const git = (...words) =>
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...words], {
        cwd: code.folder,
      });
    git('init', '-q');
    git('add', 'kept.csv');
    git('commit', '-qm', 'Add a table');
    writeFileSync(join(code.folder, 'kept.csv'), `${FOUR_ROWS}2,1,+\n`);
    await code.reload();
    await code.openFile('kept.csv');
    await code.page.locator('.dirty-diff-glyph').first().waitFor({ state: 'attached' });
    await code.palette('Git: Open File (HEAD)');
    await code.page.locator('.monaco-editor[data-uri^="git:"]').waitFor();
    await expect.poll(code.codeLenses).toEqual([expect.stringMatching(/for f1$/)]);
    await code.palette('Fair Audit: Audit fairness trade-off');
    await shows(await code.panel('verifier'), /4 people/);
  });

  it('of over 50 MB says that its unsaved edits are not read', async () => {
    await code.openFile('huge.csv');
    await code.page.keyboard.type('b');
    await code.page.locator('.tab.dirty').waitFor();
    await code.explorerMenu('huge.csv', 'Audit fairness trade-off');
    await expect.poll(code.toasts).toEqual(containing('read the saved huge.csv'));
  });

  // It leaves the window with no folder, so it comes last.
  it('in a window with no folder is exported to the home folder, as is a plan with no table', async () => {
    async function acceptName(name) {
      await expect.poll(code.proposedPath).toBe(join(code.home, name));
      await code.page.keyboard.press('Enter');
      await expect.poll(code.toasts).toEqual(containing(`Wrote ${name}`));
      return readFileSync(join(code.home, name), 'utf8');
    }
    await code.closeFolder();
    await code.palette('Fair Audit: Plan an audit');
    const planner = await code.panel('planner');
    await press(planner, 'Export');
    expect(await acceptName('plan-table.csv')).toMatch(/\d/);
    await code.palette('Fair Audit: Plan an audit');
    await press(planner, 'Export report');
    expect(await acceptName('plan-report.html')).toContain('<h1');

    await code.palette('Fair Audit: Collect a group privately…');
    await press(await code.panel('collector'), 'Write an example page');
    expect(await acceptName('plan-form.html')).toMatch(/female[^]*getRandomValues|getRandomValues[^]*female/);

    await code.palette('Fair Audit: Open a sample');
    await code.pick('Measure a gap between groups');
    await exportAs(await code.panel('auditor'), 'Report');
    expect(await acceptName('loan-decisions-report.html')).toContain('<h1');
  });
});
