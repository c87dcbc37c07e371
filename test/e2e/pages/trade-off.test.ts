import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../../support/data';
import { csv } from '../../support/jobs';
import { atRest, sharedPages } from '../support/pages';
import { isInView, openTab, overlapping, press, rowsOf, shows, textOf } from '../support/panels';

const pages = sharedPages();
const loans = (settings) => pages.open('verifier', { table: { copy: sampleFile('loans.csv') }, settings });
const blueButtons = (panel) => panel.locator('vscode-button[appearance=primary]:visible').allInnerTexts();

describe('the trade-off panel', () => {
  it('holds the answer, the picture, one blue button and one row of tabs beside a file', async () => {
    const { panel } = await loans();
    await shows(panel, 'You could stop collecting');
    expect(await panel.locator('svg.plot').textContent()).toMatch(/Levelled down.*guesses on purpose/);
    expect(await isInView(panel.locator('svg.plot'))).toBe(true);
    expect(await blueButtons(panel)).toEqual(['Try the form']);
    const tabs = panel.getByRole('tab');
    expect(await tabs.allInnerTexts()).toEqual([
      'Summary',
      'Φ tables',
      'Pruning',
      'Columns to keep',
      'Check a model',
    ]);
    expect(new Set(await tabs.evaluateAll((all) => all.map((tab) => tab.offsetTop))).size).toBe(1);
    expect(await isInView(tabs.last())).toBe(true);

    await press(panel, 'See which');
    await shows(panel, 'Write the smaller table…');
    expect(await blueButtons(panel)).toEqual(['Write the smaller table…']);
  });

  it('adds a set of ticked columns to the Φ tables, in the table’s order', async () => {
    const { panel } = await loans();
    await openTab(panel, 'Φ tables');
    await panel.getByText('Add a set of columns').click();
    for (const name of ['job', 'age']) await panel.getByRole('checkbox', { name, exact: true }).click();
    await press(panel, 'Add {age, job}');
    await shows(panel, 'Φ {age, job}');
  });

  it('keeps its picture’s words apart where every column stays', async () => {
    const { panel } = await loans({ features: ['history', 'income'], maxLoss: 0 });
    await shows(panel, 'Keep both columns');
    expect(await overlapping(panel.locator('svg.plot text'))).toEqual([]);
  });

  it('says of the best predictor alone that it cannot, over a classifier that can', async () => {
    const name = 'four-rows.classifier.json';
    const { panel } = await pages.open('verifier', {
      table: { copy: sampleFile('four-rows.csv') },
      picked: { name, text: readFileSync(sampleFile(name), 'utf8') },
    });
    await openTab(panel, 'Check a model');
    await press(panel, 'Choose a model file…');
    await shows(
      panel,
      /The best predictor of "label" cannot[^]*keeps all three promises[^]*not the best predictor/,
    );
    expect(await textOf(panel)()).not.toMatch(/no (predictor|classifier)/i);
  });

  it('says in the verdict itself, and once, that a perfect score is memory', async () => {
    const table = csv([['id', 'a', 'y'], ...Array.from({ length: 20 }, (_, row) => [row, row % 3, row % 2])]);
    const { panel } = await pages.open('verifier', {
      table,
      settings: { label: 'y', features: ['id', 'a'] },
    });
    await atRest(panel);
    expect(await panel.locator('.verdict').first().innerText()).toMatch(/100\.0%[^]*That accuracy is memory/);
    expect((await textOf(panel)()).match(/That accuracy is memory/g)).toHaveLength(1);
  });

  // The sample has seven columns besides its label, and one of them is sex.
  it.each([
    [{}, '6 columns + 1 protected', 6],
    [{ keep: ['sex'] }, '7 columns', 7],
    [{ exclude: ['sex', 'age'] }, '5 columns', 5],
  ])('counts the columns alike in every sentence, under %j', async (settings, title, count) => {
    const { panel } = await loans(settings);
    await shows(panel, 'You could stop collecting');
    expect(await panel.getByRole('button', { name: 'Features' }).innerText()).toBe(title);
    expect((await rowsOf(panel, 'The ways of asking')())[0].slice(0, 2)).toEqual([
      'Everything',
      `${count}.0`,
    ]);
    await openTab(panel, 'Columns to keep');
    await shows(panel, 'Write the smaller table…');
    const said = (await textOf(panel)()).match(/You could stop collecting[^]*?Keep [^.]+\./g);
    expect(new Set(said).size).toBe(1);
    const [, dropped, kept] = new RegExp(`(\\d) of the ${count} columns[^]*Keep (.+)`).exec(said[0]);
    expect(Number(dropped) + kept.split(/, | and /).length).toBe(count);
  });

  it('counts a column of measures, which the prices read and the verdict cannot', async () => {
    const rows = Array.from({ length: 400 }, (_, at) => [
      ((at * 37) % 400) + 0.5,
      at % 3,
      Number(at % 7 < 3),
    ]);
    const { panel } = await pages.open('verifier', { table: csv([['weight_kg', 'team', 'label'], ...rows]) });
    await shows(panel, 'The ways of asking');
    expect(await panel.getByRole('button', { name: 'Features' }).innerText()).toBe('2 columns');
    expect((await rowsOf(panel, 'The ways of asking')())[0].slice(0, 2)).toEqual(['Everything', '2.0']);
    expect(await panel.locator('main').textContent()).toContain('Φ and the verdict leave out "weight_kg"');
  });

  it('offers to judge by AUC where the columns rank people and decide for nobody', async () => {
    // One in twenty of a, and eight in twenty of b: the commonest label is 0 in both.
    const rows = Array.from({ length: 2000 }, (_, at) => [
      'ab'[at % 2],
      Number((at >> 1) % 20 < (at % 2 ? 8 : 1)),
    ]);
    const page = await pages.open('verifier', {
      table: csv([['team', 'label'], ...rows]),
      settings: { metric: 'accuracy' },
    });
    await shows(page.panel, 'the columns do rank people');
    expect((await rowsOf(page.panel, 'The ways of asking')()).map(([name]) => name)).toEqual([
      'Everything',
      'Nothing',
    ]);
    await press(page.panel, 'Judge by AUC');
    await shows(page.panel, /AUC, on new people[^]*Keep the one column/);
    expect(page.settings().metric).toBe('auc');
  });
});

describe('a column that must be kept, and is then left out,', () => {
  const CONTRADICTION = '"age" is left out, but it is also among the columns that must be kept.';

  it.each([
    ['Leave it out', { keep: ['age', 'job'] }, { keep: ['job'], exclude: ['age'] }],
    ['Keep it', { keep: ['age'], exclude: ['region'] }, { keep: ['age'], exclude: ['region'] }],
    [
      'Keep it',
      { keep: ['age'], features: ['income', 'age'] },
      { keep: ['age'], features: ['income', 'age'] },
    ],
  ])('is named once, and "%s" settles it under %j', async (answer, before, after) => {
    const { panel, settings } = await loans(before);
    await openTab(panel, 'Columns to keep');
    await press(panel, 'Features');
    await panel.getByRole('checkbox', { name: 'age (must be kept)' }).click();
    await panel.keyboard.press('Escape');
    await shows(panel, CONTRADICTION);
    await atRest(panel);
    expect(await panel.getByText(CONTRADICTION).count()).toBe(1);
    expect(settings().keep).toEqual(before.keep);

    await press(panel, answer);
    await shows(panel, /What each way of asking costs[^]*Write the smaller table/);
    expect(settings()).toEqual({ version: 2, ...after });
  });

  it('is named too where it has become the label', async () => {
    const { panel, settings } = await loans({ keep: ['job'], label: 'job' });
    await shows(panel, '"job" is among the columns that must be kept, but it is the label');
    await press(panel, 'Take it off that list');
    await shows(panel, 'What each way of asking costs');
    expect(settings()).toEqual({ version: 2, label: 'job' });
  });
});
