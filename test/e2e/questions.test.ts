import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { dataFile, hasData } from '../support/data';
import { csv } from '../support/jobs';
import {
  choose,
  chosen,
  isInView,
  openColumns,
  openTab,
  photograph,
  press,
  savedSettings,
  shows,
} from './support/panels';
import { sharedVsCode } from './support/suite';

const INSURANCE = dataFile('real', 'AER-HealthInsurance.csv');
const rows = (count, row) => Array.from({ length: count }, (_, at) => row(at, at % 2 ? 'female' : 'male'));
const NAMELESS = csv([
  ['zib', 'quon', 'trel', 'vask'],
  ...rows(400, (at) => [at % 3, at % 5 < 2 ? 'p' : 'q', at % 7 < 3 ? 'r' : 's', at % 11 < 4 ? 't' : 'u']),
]);

describe('a question', () => {
  const code = sharedVsCode({
    files: {
      ...(hasData && { 'insurance.csv': { copy: INSURANCE } }),
      'nameless.csv': NAMELESS,
      'typing.csv': NAMELESS,
      'wages.csv': csv([
        ['sex', 'wage'],
        ...rows(400, (at, sex) => [sex, 20.5 + (at % 50) + (sex === 'male' ? 6 : 0)]),
      ]),
      'grades.csv': csv([
        ['sex', 'age', 'prediction'],
        ...rows(1200, (at, sex) => [sex, 20 + (at % 41), sex === 'male' ? 'abc'[at % 3] : 'abb'[at % 3]]),
      ]),
    },
  });
  const questions = (panel) => panel.getByRole('region', { name: 'A question' });
  const hasFocus = (locator) => () => locator.evaluate((element) => element.matches(':focus'));

  async function beside(table, command, view) {
    await code.resize(1400, 872);
    await code.openFile(table);
    await code.palette(`Fair Audit: ${command}`);
    return code.panel(view);
  }

  it.skipIf(!hasData)(
    'takes a real table from a right-click to the right answer in three clicks',
    async () => {
      await code.resize(1400, 872);
      await code.openFile('insurance.csv');
      await code.explorerMenu('insurance.csv', 'Audit group fairness');
      const panel = await code.panel('auditor');
      await shows(panel, 'Which column is the outcome?');
      await photograph(code, 'question');
      await press(questions(panel), /^insurance/);
      await shows(panel, 'Which value of "insurance" is good for a person?');
      await photograph(code, 'offers');
      await press(panel, /^yes$/);
      await expect.poll(chosen(panel, 'Better for a person')).toBe('yes');

      const people = parse(readFileSync(INSURANCE), { columns: true });
      for (const group of ['female', 'male']) {
        const own = people.filter(({ gender }) => gender === group);
        const insured = own.filter(({ insurance }) => insurance === 'yes').length / own.length;
        await shows(panel, new RegExp(`\\b${group}\\s+${(100 * insured).toFixed(2)}%`));
      }
      expect(await questions(panel).count()).toBe(0);
      expect(await isInView(panel.locator('svg.plot'))).toBe(true);
      await openColumns(panel);
      await shows(panel, /12 columns/);
      await photograph(code, 'real-columns');
    },
  );

  it('is asked once, is no error, and is answered by Enter', async () => {
    const panel = await beside('nameless.csv', 'Audit fairness trade-off', 'verifier');
    await shows(panel, /Which column is the outcome\?[^]*This waits for your answer/);
    const likeliest = questions(panel).getByRole('button').first();
    await expect.poll(hasFocus(likeliest)).toBe(true);
    const name = /^(\w+)/.exec(await likeliest.innerText())[1];
    expect(await questions(panel).count()).toBe(1);
    expect(await panel.getByRole('alert').count()).toBe(0);
    await code.page.keyboard.press('Enter');
    await shows(panel, new RegExp(`predictor of "${name}"[^]*What each way of asking costs`));
    expect(savedSettings(code, 'nameless')().label).toBe(name);
    expect(await questions(panel).count()).toBe(0);
  });

  it('leads to the Columns view, and leaves the focus in a field', async () => {
    const panel = await beside('typing.csv', 'Audit fairness trade-off', 'verifier');
    await openTab(panel, 'Columns to keep');
    await press(questions(panel), 'Another…');
    await choose(panel, 'zib is', 'the outcome');
    await shows(panel, 'predictor of "zib"');
    const field = panel.getByRole('textbox', { name: 'Find a column' });
    await field.click();
    writeFileSync(join(code.folder, 'typing.fairness.json'), '{"version": 2}');
    await shows(panel, /Which column is the outcome\?[^]*This waits for your answer/);
    expect(await questions(panel).count()).toBe(1);
    expect(await hasFocus(field)()).toBe(true);
  });

  it('is not needed for an outcome that is an amount', async () => {
    const panel = await beside('wages.csv', 'Audit group fairness', 'auditor');
    await shows(panel, /On average, wage is [\d.]+% \w+ for (wo)?men than[^]*The difference is 5\b/);
    expect(await chosen(panel, /^Label/)()).toBe('wage');
    expect(await isInView(panel.locator('svg.plot'))).toBe(true);
    await photograph(code, 'wages');
  });

  it('that is an offer blocks nothing, and every class is audited until one is picked', async () => {
    const panel = await beside('grades.csv', 'Audit group fairness', 'auditor');
    await shows(panel, /any of its 3 values[^]*The gap exceeds[^]*Each class against the rest/);
    expect(await questions(panel).count()).toBe(0);
    await photograph(code, 'classes');
    await press(panel, 'Audit by "age" too?');
    await press(panel, 'Group: sex or age');
    await panel.getByRole('checkbox', { name: 'age', exact: true }).click();
    await expect.poll(savedSettings(code, 'grades')).toEqual({ version: 2, protected: ['sex'] });
    await panel.locator('.sheet').press('Escape');
    await press(panel, /^Decisions that count/);
    await panel.getByRole('checkbox', { name: 'a', exact: true }).click();
    await shows(panel, 'Selection rate: how likely people were to get a prediction of "a"');
  });
});
