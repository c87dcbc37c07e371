import { describe, expect, it } from 'vitest';
import { workspace } from '../../support/cli';
import { sampleFile } from '../../support/data';
import { csv, run } from '../../support/jobs';
import { atRest, sharedPages } from '../support/pages';
import {
  choose,
  chosen,
  exportAs,
  fill,
  isInView,
  openColumn,
  openTab,
  press,
  rowsOf,
  textOf,
} from '../support/panels';

const pages = sharedPages();

async function audit(table, settings?, options = {}) {
  const page = await pages.open('auditor', { table, settings, ...options });
  await atRest(page.panel);
  return page;
}

async function pick(panel, label, option) {
  await choose(panel, label, option);
  await atRest(panel);
}

async function open(panel, tab) {
  await openTab(panel, tab);
  await atRest(panel);
}

/** The sentence as it is read aloud. */
const sentenceOf = (panel) =>
  panel
    .getByRole('region', { name: 'Set-up' })
    .locator('.sentence')
    .evaluate((sentence) => {
      const said = (node) =>
        node.data ??
        node.selectedOptions?.[0].text ??
        (node.value || [...node.childNodes].map(said).join(''));
      return said(sentence)
        .replace(/\s+/g, ' ')
        .replace(/ Columns$/, '');
    });

const tabsOf = (panel) => panel.getByRole('tab').allTextContents();
const tableOf = (header, people, row) =>
  csv([header.split(','), ...Array.from({ length: people }, (_, at) => row(at))]);
const digit = (at, place, base) => Math.floor(at / place) % base;

/** Every combination is there equally often. Women's scores are 2 higher in the north, and pay is 10 more for men. */
const PEOPLE = tableOf('sex,race,region,score,y,z,pay', 4800, (at) => {
  const [isMan, isNorth] = [digit(at, 1, 2), digit(at, 6, 2)];
  const score = digit(at, 12, 10) + (!isMan && isNorth ? 2 : 0);
  const outcomes = [digit(at, 120, 2), digit(at, 240, 2)];
  const pay = 100 + 10 * isMan + digit(at, 480, 10);
  return [
    isMan ? 'male' : 'female',
    'abc'[digit(at, 2, 3)],
    isNorth ? 'north' : 'south',
    score,
    ...outcomes,
    pay,
  ];
});
const CUT = { prediction: 'score', label: 'y', columns: { score: { threshold: 5 } } };
const WAGES = tableOf('sex,pay', 200, (at) => [at % 2 ? 'male' : 'female', 1000 + 7.5 * (at % 61)]);
const DEATHS = tableOf('sex,Died', 400, (at) => [at % 2 ? 'male' : 'female', at % 10 < 3 ? 'yes' : 'no']);

describe('a choice is never changed by another', () => {
  it('keeps the groups to compare, and the other column’s audit, when a reference is chosen', async () => {
    const { panel, settings } = await audit(PEOPLE, CUT);
    const race = await openColumn(panel, 'race');
    await race
      .getByRole('group', { name: 'Groups to compare' })
      .getByRole('checkbox', { name: 'c', exact: true })
      .click();
    await pick(panel, 'Reference group', 'b');
    expect(settings().columns.race).toEqual({ compare: ['a', 'b'], reference: 'b' });
    expect(await chosen(panel, /^Group/)()).toBe('sex or race');
    expect(await textOf(panel)()).toMatch(/Also looked at:\s+race/);
  });

  it('keeps the better decision when the label goes, comes back and changes', async () => {
    const { panel } = await audit(PEOPLE, { ...CUT, columns: { ...CUT.columns, y: { favourable: '1' } } });
    await pick(panel, 'Better for a person', 'under 5');
    for (const among of ['everyone', 'people with the same z', 'people with the same y']) {
      await pick(panel, /^Label/, among);
      expect(await chosen(panel, 'Better for a person')()).toBe('under 5');
    }
  });

  it('keeps it where only the label said so, and when the cut-off’s side is turned', async () => {
    const { panel } = await audit(PEOPLE, { ...CUT, columns: { ...CUT.columns, y: { favourable: '0' } } });
    await pick(panel, /^Label/, 'everyone');
    expect(await chosen(panel, 'Better for a person')()).toBe('under 5');
    await pick(panel, 'Side of the cut-off', 'under');
    expect(await chosen(panel, 'Better for a person')()).toBe('under 5');
  });

  it('unprotects only the column that is unticked', async () => {
    const { panel, settings } = await audit(PEOPLE, { ...CUT, protected: ['sex', 'race', 'region'] });
    await press(panel, 'Group: sex or race or region');
    await panel.getByRole('checkbox', { name: 'race' }).click();
    await atRest(panel);
    expect(settings().protected).toEqual(['sex', 'region']);
  });

  it('goes on auditing the other protected column when the trainer is given a group', async () => {
    const { panel, settings } = await pages.open('trainer', { table: PEOPLE, settings: CUT });
    await choose(panel, /^Group/, 'race');
    await expect.poll(settings).toMatchObject({ group: ['race'], protected: ['sex', 'race'] });
  });

  it('keeps the audited column while another score’s cut-off is tried, and its label beside an amount', async () => {
    const given = { prediction: 'z', label: 'y', score: 'score', amount: 'pay' };
    const { panel, settings } = await audit(PEOPLE, given);
    await open(panel, 'Compare');
    await pick(panel, 'What it should have been', 'score');
    await open(panel, 'Scores');
    await panel.getByRole('slider').press('ArrowRight');
    await atRest(panel);
    expect(settings()).toEqual({ version: 2, ...given });
    await press(panel, /^Audit score at 2 instead/);
    await expect.poll(settings).toMatchObject({ prediction: 'score', columns: { score: { threshold: 2 } } });
  });

  it('keeps the pair that is explained when the tolerance changes', async () => {
    const { panel } = await audit(PEOPLE, { ...CUT, group: 'race' });
    await open(panel, 'Where and why');
    const pair = () => Promise.all(['Higher rate', 'Lower rate'].map((label) => chosen(panel, label)()));
    const first = await pair();
    const third = ['a', 'b', 'c'].find((name) => !first.includes(name));
    await pick(panel, 'Lower rate', third);
    await fill(panel, 'Tolerance', '7');
    await atRest(panel);
    expect(await pair()).toContain(third);
  });

  it('audits the strata’s column when it is made the group', async () => {
    const { panel, settings } = await audit(PEOPLE, { ...CUT, group: 'sex', by: 'region' });
    await pick(panel, /^Group/, 'region');
    expect(settings().by).toBeUndefined();
    expect(await textOf(panel)()).toContain('region, as given');
  });
});

describe('the sentence', () => {
  const bySex = { ...CUT, group: 'sex' };
  it.each([
    [PEOPLE, bySex, 'Does score being at least 5 differ by sex, among people with the same y?'],
    [PEOPLE, { ...bySex, columns: {} }, 'Does score differ by sex, among people with the same y?'],
    [
      PEOPLE,
      { ...bySex, criterion: 'equal-opportunity' },
      'Does score being at least 5 differ by sex, among people whose y is 1?',
    ],
    [
      { copy: sampleFile('loan-probabilities.csv') },
      { groupProbabilities: ['p_white', 'p_black', 'p_hispanic'] },
      'Does prediction being yes differ by the groups estimated in p_white, p_black and p_hispanic, among people with the same repaid?',
    ],
    [WAGES, { label: 'pay' }, 'Does pay differ by sex among everyone?'],
    [
      DEATHS,
      {},
      'Does Died differ by sex, among everyone? The rates count no, which is better for a person.',
    ],
    [
      DEATHS,
      { group: [] },
      'Does Died differ between groups, among everyone? The groups come from their known shares. The rates count no, which is better for a person.',
    ],
  ])('reads as a question (%#)', async (table, settings, sentence) => {
    expect(await sentenceOf((await audit(table, settings)).panel)).toBe(sentence);
  });

  it('asks whether the gap has grown, once an earlier audit is picked', async () => {
    const picked = { name: 'last.json', text: JSON.stringify(await run('audit', PEOPLE, bySex)) };
    const { panel } = await audit(PEOPLE, bySex, { picked });
    await open(panel, 'Compare');
    await press(panel, 'Has the gap grown?');
    await expect.poll(() => sentenceOf(panel)).toMatch(/the same y\? Has that gap grown since last.json\?$/);
    await atRest(panel);
    expect(await panel.getByRole('textbox', { name: 'Largest increase' }).inputValue()).toBe('1');
    await pick(panel, 'Earlier audit', 'stop comparing');
    expect(await panel.getByRole('textbox', { name: 'Tolerance' }).inputValue()).toBe('5');
  });

  it('asks whether the gap is larger than with another model, once that has a limit', async () => {
    const settings = { prediction: 'prediction', against: 'repaid_before', label: 'repaid' };
    const rows = ['female', 'male'].flatMap((sex, at) =>
      ['yes', 'no'].flatMap((repaid) => [
        [sex, repaid, 'yes', 'yes', 400 + 200 * at],
        [sex, repaid, 'no', 'yes', 80 - 70 * at],
        [sex, repaid, 'no', 'no', 520 - 130 * at],
      ]),
    );
    const table = csv([['sex', 'repaid', 'prediction', 'repaid_before', 'n'], ...rows]);
    const { panel, photograph } = await audit(table, { ...settings, count: 'n' });
    const verdict = () => panel.locator('.verdict').first().textContent();
    await open(panel, 'Compare');
    await fill(panel, 'The gap may grow by, in points', '2');
    await expect.poll(verdict).toMatch(/changed by \+7\.0 .*has grown by more than you allow/);
    await atRest(panel);
    await photograph('paired-gate', { fullPage: true });
    expect(await panel.getByRole('textbox', { name: 'Largest increase' }).inputValue()).toBe('2');
    await pick(panel, 'Model to judge by', 'judge the gap itself');
    expect(await verdict()).toMatch(/exceeds the tolerance/);
  });

  it('speaks of a model by its file', async () => {
    const { cli, path } = workspace({ 't.csv': PEOPLE });
    cli(
      'learn',
      't.csv',
      '--label',
      'y',
      '--group',
      'sex',
      '--features',
      'region',
      '--method',
      'none',
      '--out',
      'm.json',
    );
    const files = { 'loans.model.json': { copy: path('m.json') } };
    const { panel } = await audit(PEOPLE, bySex, { files, picked: { model: 'loans.model.json' } });
    await pick(panel, /^Prediction/, 'a model file…');
    await expect
      .poll(() => sentenceOf(panel))
      .toBe('Does the decision of loans.model.json differ by sex, among people with the same y?');
    await atRest(panel);
    expect(await panel.getByRole('alert').count()).toBe(0);
  });

  it('asks which value is good once, on any tab', async () => {
    const { panel } = await audit(PEOPLE, { group: 'sex', prediction: 'z', unlabelled: true });
    const times = async () => (await textOf(panel)()).match(/(good|better) for a person/gi).length;
    expect(await times()).toBe(1);
    await open(panel, 'Filing');
    expect(await times()).toBe(1);
  });
});

describe('the tabs and the next steps', () => {
  it('fit on one row, under one blue button that is in view', async () => {
    const { panel } = await audit(PEOPLE, { ...CUT, person: '', tolerance: 0.02 });
    expect(await tabsOf(panel)).toEqual(['Rates', 'Where and why', 'Scores', 'Compare', 'Filing', 'Plan']);
    const tops = await panel.getByRole('tab').evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
    expect(new Set(tops).size).toBe(1);
    const blue = await panel
      .locator('vscode-button')
      .evaluateAll((all) =>
        all.filter(({ appearance }) => appearance === 'primary').map((each) => each.textContent),
      );
    expect(blue).toEqual(['Where is it largest?']);
    expect(await isInView(panel.getByRole('button', { name: blue[0] }))).toBe(true);
  });

  it('leave out what has nothing to work on', async () => {
    const { panel } = await audit(DEATHS, { criterion: 'impact-ratio' });
    expect(await tabsOf(panel)).toEqual(['Rates', 'Compare', 'Filing']);
  });

  it('say where an inconclusive gap is largest, and open a subgroup on the figure that is listed', async () => {
    const { panel } = await audit(PEOPLE, { ...CUT, group: 'sex', tolerance: 0.1 });
    expect(await textOf(panel)()).toContain('Inconclusive');
    await press(panel, 'Where is it largest?');
    await atRest(panel);
    const [[where, , listed]] = await rowsOf(panel, 'Gaps in points, with 95% intervals')();
    await press(panel, where);
    const [figure] = listed.split(' ');
    expect(where).toBe('region is "north"');
    expect(await panel.getByRole('region', { name: 'The subgroup' }).innerText()).toContain(
      `the gap is ${figure} points`,
    );
  });

  it('open the trainer on the same group, criterion and score', async () => {
    const { panel, sent, settings } = await audit(PEOPLE, {
      ...CUT,
      person: '',
      criterion: 'equal-opportunity',
      trainingCriterion: 'accuracy-parity',
    });
    await press(panel, 'Shrink it');
    await atRest(panel);
    const { group } = sent.find(({ type }) => type === 'show');
    const trainer = await pages.open('trainer', { table: PEOPLE, settings: settings(), group });
    await expect
      .poll(() => sentenceOf(trainer.panel))
      .toMatch(/^Mend a score to predict y being 1 from score and keep the gap in equal opportunity by sex /);
  });

  it('export a report that holds the amounts', async () => {
    const { panel, sent } = await audit(PEOPLE, { ...CUT, group: 'sex', amount: 'pay' });
    await exportAs(panel, 'Report…');
    await expect
      .poll(() => JSON.stringify(sent.find(({ type }) => type === 'report') ?? ''))
      .toContain('The difference is 10.0 ');
  });

  it('save a Local Law 144 page with the field that was still being typed', async () => {
    const delay = (step) => (step === 'message' ? 0 : 100);
    const { panel, sent } = await audit({ copy: sampleFile('hiring.csv') }, undefined, { delay });
    await exportAs(panel, 'Local Law 144 summary…');
    await atRest(panel);
    const typed = { Auditor: 'The firm', 'Date of the audit': '2026-01-15', 'Source and': 'All of 2025' };
    for (const [name, text] of Object.entries(typed)) await panel.getByRole('textbox', { name }).fill(text);
    await press(panel, 'Save the page…');
    const reports = () => sent.filter(({ type }) => type === 'report');
    await expect.poll(() => reports().length).toBe(1);
    expect(JSON.stringify(reports()[0].request.blocks)).toMatch(/The firm.*2026-01-15.*All of 2025/);
  });
});

describe('what the audit offers', () => {
  const rows = Array.from({ length: 1400 }, (_, at) => {
    const isBack = at % 5 < (at % 2 ? 2 : 1);
    return { at, sex: at % 2 ? 'Female' : 'Male', isBack };
  });

  it('gives a lender controls as the one blue button', async () => {
    const loans = rows.map(({ at, sex, isBack }) => [
      ...[sex, (isBack ? 600 : 700) + (at % 41)],
      at % 7 < (isBack ? 1 : 6) ? 'Approved' : 'Denied',
    ]);
    const { panel, settings } = await audit(csv([['sex', 'credit_score', 'action'], ...loans]));
    const blue = await panel
      .locator('vscode-button')
      .evaluateAll((all) =>
        all.filter(({ appearance }) => appearance === 'primary').map((each) => each.textContent),
      );
    expect(blue).toEqual(['Compare people who are alike']);
    expect(await isInView(panel.getByRole('button', { name: blue[0] }))).toBe(true);
    await press(panel, blue[0]);
    await atRest(panel);
    expect(settings().controls).toEqual(['credit_score']);
  });

  it('merges the spellings of a group beside an amount', async () => {
    const staff = rows.map(({ at, sex }) => [at % 9 ? sex : sex[0], 100 + (at % 37)]);
    const { panel, settings } = await audit(csv([['sex', 'pay'], ...staff]), { amount: 'pay' });
    await press(panel, 'Merge the spellings in "sex"');
    await atRest(panel);
    expect(settings().columns.sex.recode).toEqual({ Female: ['F'], Male: ['M'] });
  });
});
