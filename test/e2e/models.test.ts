import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, sampleFile } from '../support/data';
import { chooseFromContextMenu } from './support/menus';
import { fill, photograph, press, savedSettings, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

const MODEL = 'loans.lightgbm.txt';
const AUDIT = 'Audit this model…';
const fixture = (name) => ({ copy: join(ROOT, 'test', 'fixtures', 'models', name) });

describe('a model of the user’s own', () => {
  const code = sharedVsCode({
    files: {
      [MODEL]: { copy: sampleFile(MODEL) },
      'loans.csv': { copy: sampleFile('loans.csv') },
      'forest.onnx': fixture('onnx-forest.onnx'),
      'applicants.csv': fixture('onnx.csv'),
      'unnamed.txt': fixture('lightgbm-unnamed.txt'),
      'people.csv': fixture('trees-table.csv'),
      'notes.txt': 'tree\nshrub\n',
      'old.pkl': Buffer.from([128, 4]),
    },
  });
  const pathOf = (name) => join(code.folder, name);

  it('goes from its right-click to the register’s report, and follows its file', async () => {
    await code.explorerMenu(MODEL, AUDIT);
    const first = code.page.locator('.quick-input-widget .monaco-list-row').first();
    await expect.poll(() => first.innerText()).toMatch(/^loans\.csv[^]*all the model’s 7 inputs/);
    await code.pick('loans.csv');
    const panel = await code.panel('model');
    await shows(panel, 'can do without 2 of its 7 inputs');
    await photograph(code, 'model');
    await press(panel, 'Export the register');
    await press(panel, 'Report…');
    await code.saveAs('register.md');
    await expect.poll(() => existsSync(pathOf('register.md'))).toBe(true);

    // The 335 and the accuracy are those of LightGBM's own predictions.
    const report = readFileSync(pathOf('register.md'), 'utf8').replaceAll('\\', '');
    expect(report).toContain('335 of the 2,000 people');
    expect(report).toContain('for 76.3% of these people');
    const adviceOn = (column) => new RegExp(`^\\| ${column} \\| (Keep|Drop)`, 'm').exec(report)?.[1];
    const columns = readFileSync(pathOf('loans.csv'), 'utf8').split('\n', 1)[0].split(',');
    expect(columns.filter((column) => adviceOn(column) !== 'Keep')).toEqual(['age', 'region']);
    expect(['age', 'region'].map(adviceOn)).toEqual(['Drop', 'Drop']);
    expect(report).toContain('"job" stands in for "sex"');
    expect(report).toMatch(/fair-audit minimize loans\.csv .*--model loans\.lightgbm\.txt/);

    writeFileSync(pathOf(MODEL), readFileSync(pathOf(MODEL), 'utf8').replace(' region\n', ' county\n'));
    await shows(panel, 'The model needs "county"');
    const settings = {
      version: 2,
      model: MODEL,
      classes: ['no', 'yes'],
      columns: { 'model output': { threshold: 0.6 } },
    };
    writeFileSync(pathOf('loans.fairness.json'), JSON.stringify(settings));
    await code.rename(MODEL, 'new.txt', { movesOthers: false });
    await expect.poll(savedSettings(code, 'loans')).toEqual({ ...settings, model: 'new.txt' });
  });

  it('is run from an ONNX file’s tab', async () => {
    await code.openFile('forest.onnx');
    await chooseFromContextMenu(
      code.page,
      () => code.page.locator('.tab.active').click({ button: 'right' }),
      AUDIT,
    );
    await code.pick('applicants.csv');
    await shows(await code.panel('model'), 'The model reads "sex"');
  });

  it('is applied once its inputs have been matched to the table', async () => {
    const apply = async () => {
      await code.explorerMenu('people.csv', 'Fair Audit', 'Apply model…');
      await code.pick('unnamed.txt');
    };
    await apply();
    await code.page.locator('.notifications-toasts').getByRole('button', { name: 'Match it' }).click();
    const panel = await code.panel('model');
    await fill(panel, /^Or paste/, 'age,income,debt,plan');
    await shows(panel, 'Decisions that change');
    await apply();
    await code.saveAs('scored.csv');
    await expect
      .poll(() => code.toasts())
      .toContainEqual(expect.stringMatching(/^Wrote scored\.csv(?!.*drawn)/));
    expect(readFileSync(pathOf('scored.csv'), 'utf8')).toMatch(/^age,.*,probability,prediction\n/);
  });

  it('is not any text file, and a pickle gets the lines that export it', async () => {
    expect(await code.menuOf('notes.txt')).not.toContain(AUDIT);
    await code.explorerMenu('old.pkl', AUDIT);
    const dialog = code.page.locator('.monaco-dialog-box');
    await expect.poll(() => dialog.innerText()).toMatch(/never opened[^]*\nfrom skl2onnx import/);
    await dialog.getByRole('button', { name: 'Copy the lines' }).click();
  });
});
