import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../support/data';
import { FOUR_ROWS } from '../support/jobs';
import { savedSettings, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

const PEOPLE = 'race,y\nWhite,0\nBlack,1\nWhite,1\nBlack,0\n';
const labelled = (label) => `{"version": 1, "label": "${label}"}`;
const containing = (text) => expect.arrayContaining([expect.stringMatching(text)]);

describe('files', () => {
  const code = sharedVsCode({
    files: {
      'people.csv': PEOPLE,
      'people.fairness.json': labelled('y'),
      'loans.csv': { copy: join(ROOT, 'media', 'samples', 'loan-decisions.csv') },
      'loans.model.json': { copy: join(ROOT, 'test', 'fixtures', 'version-1', 'loans.model.json') },
      'mine.csv': FOUR_ROWS,
      'mine.fairness.json': labelled('f1'),
      'taken.fairness.json': labelled('f2'),
      'stale.fairness.json': labelled('f2'),
      'bare.csv': FOUR_ROWS,
      'export.txt': FOUR_ROWS,
      'draft.csv': FOUR_ROWS,
      'draft.fairness.json': labelled('f1'),
      'wide.csv': Buffer.from(`\uFEFF${FOUR_ROWS}`, 'utf16le'),
    },
  });
  const pathOf = (name) => join(code.folder, name);
  const read = (name) => readFileSync(pathOf(name), 'utf8');

  /** VS Code also logs each error that it shows. */
  async function refuses(message) {
    await expect.poll(code.toasts).toEqual(containing(message));
    expect(code.consoleErrors.splice(0)).toEqual(containing(message));
  }

  async function startPrivatizing() {
    await code.explorerMenu('people.csv', 'Fair Audit', 'Privatize column…');
    await code.pick('race');
  }

  async function privatize(epsilon) {
    await startPrivatizing();
    await code.pick('Use these 2 categories');
    await code.input(epsilon);
  }

  it('a second export gets a free name, and may replace the first', async () => {
    await privatize('1');
    await expect.poll(code.proposedPath).toBe(pathOf('people-privatized.csv'));
    await code.saveAs('people-privatized.csv');
    await expect.poll(code.toasts).toEqual(containing('Wrote people-privatized.csv'));
    const carried = read('people-privatized.fairness.json');
    writeFileSync(pathOf('people-privatized.fairness.json'), labelled('mine'));

    await privatize('2');
    await expect.poll(code.proposedPath).toBe(pathOf('people-privatized-2.csv'));
    await code.saveAs('people-privatized.csv', { overwrite: true });
    await expect.poll(code.toasts).toEqual(containing('earlier settings are now in'));
    expect(read('people-privatized.csv')).toContain('eps=2');
    expect(read('people-privatized.fairness.json')).toBe(carried);
    expect(read('people-privatized.fairness.old.json')).toBe(labelled('mine'));
    expect(readdirSync(code.folder).filter((name) => name.startsWith('.'))).toEqual([]);
  });

  it('a copy that replaces a file of any ending keeps its settings', async () => {
    await privatize('1');
    await code.saveAs('export.txt', { overwrite: true });
    await expect.poll(code.toasts).toEqual(containing('Wrote export.txt'));
    expect(savedSettings(code, 'export')()).toMatchObject({ label: 'y' });
  });

  it('an input is never replaced, under any name', async () => {
    symlinkSync(code.folder, pathOf('link'));
    await privatize('1');
    await code.saveAs('link/people.csv', { overwrite: true });
    await refuses('people.csv is an input');
    expect(read('people.csv')).toBe(PEOPLE);
  });

  it('a category that is listed already is refused as it is typed', async () => {
    await startPrivatizing();
    await code.pick('Add a category…');
    await code.input('white');
    await code.page.getByText('That counts as "White"').first().waitFor();
    await code.page.keyboard.press('Escape');
    await code.page.getByText('Use these 2 categories').waitFor();
    await code.page.keyboard.press('Escape');
  });

  it('a model is checked before a name is asked for, and says that it draws', async () => {
    await code.explorerMenu('people.csv', 'Fair Audit', 'Apply model…');
    await code.pick('loans.model.json');
    await refuses('The model needs "age"');
    await code.explorerMenu('loans.csv', 'Fair Audit', 'Apply model…');
    await code.pick('loans.model.json');
    await code.saveAs('scored.csv');
    await expect.poll(code.toasts).toEqual(containing(/drawn at random.*seed \d+/));
  });

  it('a table renamed onto leftover settings keeps its own, and the leftover is kept', async () => {
    await code.rename('mine.csv', 'taken.csv');
    await expect.poll(code.toasts).toEqual(containing('taken.csv keeps its own settings'));
    await expect.poll(savedSettings(code, 'taken')).toMatchObject({ label: 'f1' });
    expect(read('taken.fairness.old.json')).toBe(labelled('f2'));
    expect(existsSync(pathOf('mine.fairness.json'))).toBe(false);
  });

  it('an audited table with no settings keeps its diagnostics, and is told of any that it takes on', async () => {
    await code.explorerMenu('bare.csv', 'Audit fairness trade-off');
    await code.panel('verifier');
    await code.closeEditors();
    await code.rename('bare.csv', 'moved.csv', { movesOthers: false });
    await code.openFile('moved.csv');
    await expect.poll(code.codeLenses).toEqual(['Trade-off forced for label']);
    await code.rename('moved.csv', 'stale.csv', { movesOthers: false });
    await expect.poll(code.toasts).toEqual(containing('now read with stale.fairness.json'));
  });

  it('Save As takes the settings along', async () => {
    await code.openFile('draft.csv');
    await expect.poll(code.codeLenses).toEqual([expect.stringMatching(/for f1$/)]);
    await code.goTo(6);
    await code.page.keyboard.type('2,1,+');
    await code.palette('File: Save As...');
    await code.saveAs('final.csv');
    await expect.poll(savedSettings(code, 'final')).toMatchObject({ label: 'f1' });
    expect(read('draft.fairness.json')).toBe(labelled('f1'));
  });

  it('a closed UTF-16 file is read by its byte order mark', async () => {
    await code.explorerMenu('wide.csv', 'Audit fairness trade-off');
    await shows(await code.panel('verifier'), /4 people/);
  });
});
