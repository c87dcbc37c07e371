import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ROOT, sampleFile } from '../../support/data';
import { atRest, expectAccessible, lastOf, sharedPages } from '../support/pages';
import { choose, chosen, fill, isInView, openTab, press, shows, textOf } from '../support/panels';

const pages = sharedPages({ reusesTabs: true });
const MODEL = 'loans.lightgbm.txt';
const LOANS = { table: { copy: sampleFile('loans.csv') }, files: { [MODEL]: { copy: sampleFile(MODEL) } } };
const open = (view, settings, more) =>
  pages.open(view, { ...LOANS, settings: { model: MODEL, ...settings }, ...more });
const fixture = (name) => ({ copy: join(ROOT, 'test', 'fixtures', 'models', name) });

describe('the panel of a model', () => {
  it('opens on its answer, a picture and the next steps, and each tab is accessible', async () => {
    const page = await open('model');
    const { panel } = page;
    // LightGBM itself decides otherwise for 335 of them when their sex is changed.
    await shows(panel, /reads "sex"[^]*335 of the 2,000[^]*2 of its 7 inputs: "age" and "region"/);
    await atRest(panel);
    for (const name of ['Is there a gap?', 'Shrink the gap', 'Export the register'])
      expect(await isInView(panel.getByRole('button', { name })), name).toBe(true);
    expect(await isInView(panel.locator('svg'))).toBe(true);
    expect(await panel.locator('vscode-button[appearance=primary]').count()).toBe(1);
    await page.photograph('model');
    await expectAccessible(page, 'dark');
    await openTab(panel, 'Only as needed');
    await shows(panel, `gives the same decision as ${MODEL}`);
    await expectAccessible(page, 'light');
    await openTab(panel, 'Inputs and classes');
    await expect.poll(chosen(panel, 'Class 1 stands for')).toBe('yes');
    await expectAccessible(page, 'light');
  });

  it('follows each control, and exports a row for every column', async () => {
    const page = await open('model');
    const { panel, settings } = page;
    await panel.getByText('Must be kept').first().click();
    await panel.getByRole('group', { name: 'must be kept' }).getByRole('checkbox', { name: 'age' }).click();
    await shows(panel, '1 of its 7 inputs: "region"');
    await panel.getByText('An outsider could know:').click();
    await panel.getByRole('group', { name: 'outsider' }).getByRole('checkbox', { name: 'job' }).click();
    await fill(panel, 'Most decisions that may change', '10');
    await fill(panel, 'Cut-off', '0.6');
    await shows(panel, /You allow 10%[^]*from a score of 0.6/);
    expect(settings()).toMatchObject({
      keep: ['age'],
      known: ['sex', 'age', 'region'],
      maxLoss: 0.1,
      columns: { 'model output': { threshold: 0.6 } },
    });

    await press(panel, 'Export the register');
    await press(panel, 'The register, as CSV…');
    await expect.poll(() => lastOf(page, 'write')()?.params.records.length).toBe(1 + 8);

    await choose(panel, 'Model', 'no model');
    await shows(panel, 'Choose a model file…');
    await atRest(panel);
    expect(settings()).toEqual({ version: 2, keep: ['age'], known: ['sex', 'age', 'region'], maxLoss: 0.1 });
  });

  it('waits for no label, and asks for the columns of a model that names none', async () => {
    const name = 'lightgbm-unnamed.txt';
    const page = await pages.open('model', {
      table: fixture('trees-table.csv'),
      files: { [name]: fixture(name) },
      settings: { model: name, unlabelled: true },
    });
    const inputs = ['age', 'income', 'debt', 'plan'];
    await shows(page.panel, 'Input 4 is');
    await expectAccessible(page, 'light');
    for (const [at, column] of inputs.entries()) await choose(page.panel, `Input ${at + 1} is`, column);
    await shows(page.panel, 'Decisions that change');
    expect(page.settings().inputs).toEqual(inputs);
    expect(await textOf(page.panel)()).not.toMatch(/Shrink the gap|is right about/);
  });

  it('leads from a regression to the gap in its amounts, and on to its decisions', async () => {
    const model = 'lightgbm-regression.txt';
    const page = await pages.open('model', {
      table: fixture('trees-table.csv'),
      files: { [model]: fixture(model) },
      settings: { model, group: 'sex' },
    });
    await press(page.panel, 'Compare its amounts by group');
    await expect.poll(lastOf(page, 'show')).toEqual({ type: 'show', view: 'auditor' });
    await page.reloadAs('auditor');
    await shows(page.panel, /Does the average output of[^]*for (wo)?men than[^]*The difference is 130 /);
    expect(await textOf(page.panel)()).not.toMatch('percentage points');
    await page.photograph('model-amounts');
    await fill(page.panel, 'Cut-off', '1000');
    await shows(page.panel, 'percentage points');
  });

  it('sets apart the lines that export a pickle, and copies them', async () => {
    const page = await open('model', { model: 'a.pkl' }, { files: { 'a.pkl': Buffer.from([128, 4]) } });
    await press(page.panel, 'Copy the lines');
    const lines = await page.panel.locator('pre').innerText();
    expect(lines).toMatch(/^from skl2onnx import/m);
    await expect.poll(lastOf(page, 'copy')).toEqual({ type: 'copy', text: lines });
  });

  it('can be cancelled, and run again', async () => {
    const { panel } = await open('model', {}, { delay: (step) => (step === 'job' ? 700 : 0) });
    await press(panel, 'Cancel');
    await press(panel, 'Run again');
    await shows(panel, '335 of the 2,000');
  });
});

it('"Check a model" saves the chosen model, and opens its panel', async () => {
  const page = await pages.open('verifier', { ...LOANS, saved: { tab: 'check' }, picked: { model: MODEL } });
  await press(page.panel, 'Choose a model file…');
  await expect.poll(lastOf(page, 'show')).toEqual({ type: 'show', view: 'model' });
  await expect.poll(() => page.settings().model).toBe(MODEL);
});

it('the audit takes the model for its decisions, and "Shrink it" mends its score', async () => {
  const page = await open('auditor', { unlabelled: true });
  const { panel, settings } = page;
  await expect.poll(chosen(panel, 'Prediction')).toBe(MODEL);
  // The shares that LightGBM itself approves.
  await shows(panel, /76\.2%[^]*31\.1%/);
  await choose(panel, /^Label/, 'people with the same repaid');
  await shows(panel, 'Among those who repaid');
  await press(panel, 'Shrink it');
  await expect.poll(settings).toMatchObject({ model: MODEL, trainingStart: 'score' });
  await page.reloadAs('trainer');
  await shows(panel, /from the score of[^]*group-blind correction, the gap falls/);
  expect(await panel.getByRole('textbox', { name: 'Cut-off' }).inputValue()).toBe('0.5');
});
