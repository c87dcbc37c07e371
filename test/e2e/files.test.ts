import { existsSync, readdirSync, readFileSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../support/data';
import { FOUR_ROWS } from '../support/jobs';
import { savedSettings, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

const PEOPLE = 'race,y\nWhite,0\nBlack,1\nWhite,1\nBlack,0\n';
const labelled = (label) => `{"version": 1, "label": "${label}"}`;
const described = (name, text, label = 'y') => ({
  [`${name}.csv`]: text,
  [`${name}.fairness.json`]: labelled(label),
});
const NOISY = { version: 2, join: 'groups.csv', columns: { sex: { privatized: { epsilon: 1 } } } };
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
      ...described('sent', 'a,y\n1,sent\n2,x'),
      ...described('open', 'b,y\n1,open\n', 'b'),
      ...described('left', 'a,y\n1,twin\n'),
      ...described('right', 'a,y\n1,twin\n', 'a'),
      'lines.csv': Buffer.from('\uFEFFa,y \r\n1,lines\r\n\r\n\r\n', 'utf16le'),
      'lines.fairness.json': labelled('y'),
      'noisy.csv': 'id,sex,y\n1,f,0\n2,m,1\n',
      'noisy.fairness.json': JSON.stringify(NOISY),
      'mover.csv': 'id,sex,y\n1,m,0\n2,f,1\n',
      'mover.fairness.json': JSON.stringify(NOISY),
      'groups.csv': 'id,race\n1,a\n2,b\n',
      'packed.parquet': Buffer.from('PAR1\0\0\0\0PAR1'),
      'packed.fairness.json': labelled('y'),
      'book.xlsx': Buffer.from('PK\x03\x04\0\0\0\0'),
      'book.fairness.json': labelled('y'),
      'parts/part-0.csv': 'a,y\n1,part\n',
      'parts.fairness.json': labelled('y'),
      'plain.csv': 'a,y\n1,twin\n',
      'a-folder/note.md': '',
      'b-folder/note.md': '',
      'c-folder/note.md': '',
      'tsconfig.json': '{\n  "compilerOptions": {}\n}\n',
      'records.json': '[\n  {"a": 0, "y": 0},\n  {"a": 1, "y": 1}\n]\n',
    },
    settings: {
      'files.insertFinalNewline': true,
      'files.trimFinalNewlines': true,
      'files.trimTrailingWhitespace': true,
    },
  });
  // The Explorer draws only the rows that are in view.
  beforeAll(() => code.resize(1000, 1900));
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
    // Through it, the Explorer would hold every file twice.
    unlinkSync(pathOf('link'));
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

  async function saveAs(table, name, options) {
    await code.openFile(table);
    await code.palette('File: Save As...');
    await code.saveAs(name, options);
  }

  it('Save As does so over an open table, over equal text, and whatever is tidied on saving', async () => {
    await code.openFile('open.csv');
    await saveAs('sent.csv', 'open.csv', { overwrite: true });
    await expect.poll(savedSettings(code, 'open')).toMatchObject({ label: 'y' });
    expect(read('open.fairness.old.json')).toBe(labelled('b'));

    // Closing a table in front of its twin copies nothing.
    await code.openFile('plain.csv');
    await code.openFile('left.csv');
    await code.palette('View: Close Editor');
    await code.openFile('right.csv');
    await saveAs('left.csv', 'right.csv', { overwrite: true });
    await expect.poll(savedSettings(code, 'right')).toMatchObject({ label: 'y' });
    expect(read('right.fairness.old.json')).toBe(labelled('a'));
    expect(existsSync(pathOf('plain.fairness.json'))).toBe(false);

    await saveAs('lines.csv', 'tidied.csv');
    await expect.poll(savedSettings(code, 'tidied')).toMatchObject({ label: 'y' });

    await saveAs('noisy.csv', 'a-folder/saved.csv');
    await expect.poll(savedSettings(code, 'a-folder/saved')).toEqual({ ...NOISY, join: '../groups.csv' });

    await saveAs('packed.parquet', 'a-folder/saved-too.parquet');
    await expect.poll(savedSettings(code, 'a-folder/saved-too')).toMatchObject({ label: 'y' });
  });

  it('a pasted table gets its original’s settings, and not those of another with the same rows', async () => {
    await code.paste(['book.xlsx', 'noisy.csv', 'packed.parquet', 'parts'], 'b-folder');
    await expect.poll(savedSettings(code, 'b-folder/noisy')).toEqual({ ...NOISY, join: '../groups.csv' });
    for (const name of ['book', 'packed', 'parts'])
      await expect.poll(savedSettings(code, `b-folder/${name}`)).toMatchObject({ label: 'y' });

    await code.paste(['groups.csv', 'noisy.csv'], 'c-folder');
    await expect.poll(savedSettings(code, 'c-folder/noisy')).toEqual(NOISY);

    await code.paste(['plain.csv'], 'b-folder');
    await code.page.locator('.monaco-editor[data-uri$="b-folder/plain.csv"]').waitFor();
    await code.paste(['packed.parquet'], 'b-folder');
    await expect.poll(savedSettings(code, 'b-folder/packed copy')).toMatchObject({ label: 'y' });
    expect(existsSync(pathOf('b-folder/plain.fairness.json'))).toBe(false);
  });

  it('where several tables could be the original, the user is asked', async () => {
    writeFileSync(pathOf('c-folder/book.xlsx'), readFileSync(pathOf('book.xlsx')));
    writeFileSync(pathOf('c-folder/book.fairness.json'), labelled('other'));
    await code.paste(['book.xlsx'], 'a-folder');
    await expect.poll(code.toasts).toEqual(containing('Whose settings should it have'));
    expect(existsSync(pathOf('a-folder/book.fairness.json'))).toBe(false);
    await code.page.getByRole('button', { name: 'Choose…' }).click();
    await code.pick('c-folder/book.xlsx');
    await expect.poll(savedSettings(code, 'a-folder/book')).toMatchObject({ label: 'other' });
  });

  it('a table that moves to another folder still finds the file that it joins', async () => {
    await code.rename('mover.csv', 'a-folder/arrived.csv');
    await expect.poll(savedSettings(code, 'a-folder/arrived')).toEqual({ ...NOISY, join: '../groups.csv' });
  });

  it('a JSON file has our menu entries only while it is a table', async () => {
    const hasEntries = (name) => async () => (await code.menuOf(name)).includes('Audit group fairness');
    await expect.poll(hasEntries('records.json')).toBe(true);
    for (const name of ['tsconfig.json', 'loans.model.json']) expect(await hasEntries(name)()).toBe(false);
    await code.explorerMenu('records.json', 'Audit fairness trade-off');
    await shows(await code.panel('verifier'), /2 people/);
    writeFileSync(pathOf('records.json'), '{}');
    await expect.poll(hasEntries('records.json')).toBe(false);
  });

  it('a closed UTF-16 file is read by its byte order mark', async () => {
    await code.explorerMenu('wide.csv', 'Audit fairness trade-off');
    await shows(await code.panel('verifier'), /4 people/);
  });

  // It comes last, since a right-click on a table that is still selected is about both.
  it('several selected tables give one report', async () => {
    await code.selectionMenu(['loans.csv', 'wide.csv'], 'Audit group fairness');
    await code.saveAs('summary.md');
    await expect.poll(code.toasts).toEqual(containing(/Wrote summary.md. 0 of 2 files passed/));
    expect(read('summary.md')).toMatch(/\| wide.csv \|.*\n\| loans.csv \| ✕ Exceeds/);
  });
});
