import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { applicants, population } from '../../models/population';
import { sampleFile } from '../../support/data';
import { recordsCsv } from '../../support/jobs';
import { atRest, sharedPages } from '../support/pages';
import { choose, chosen, fill, isInView, overlapping, press, shows } from '../support/panels';

const pages = sharedPages();
const SCORES = population(1, { size: 2000, epsilon: 2, shift: 0.9 }).table.replace('merit', 'score');
const TWINS = recordsCsv(applicants());
const TWIN_ROLES = { group: 'group', label: 'outcome', exclude: ['risk'] };
const LOANS = { copy: sampleFile('loans.csv') };

async function opened(view, table, settings) {
  const page = await pages.open(view, { table, settings });
  await page.panel.locator('.verdict').waitFor();
  await atRest(page.panel);
  return page;
}

const typed = (panel, name) => panel.getByRole('textbox', { name }).inputValue();

describe('a panel that is closed and opened again', () => {
  it('has the trainer’s task, tolerance, criterion, seed and model, and the audit keeps its own', async () => {
    const audit = { tolerance: 0.08, criterion: 'equalized-odds' };
    const first = await opened('trainer', SCORES, audit);
    await choose(first.panel, 'Task', 'Mend a score');
    await choose(first.panel, 'Criterion', 'equal opportunity');
    await fill(first.panel, 'Tolerance', '3');
    await fill(first.panel, 'Seed', '4');
    await atRest(first.panel);
    await press(first.panel, 'Group-blind, tolerance 3');
    await atRest(first.panel);
    expect(first.settings()).toMatchObject(audit);

    const { panel, sent } = await opened('trainer', SCORES, first.settings());
    const words = await Promise.all(['Task', 'Criterion', 'Model'].map((name) => chosen(panel, name)()));
    expect(words).toEqual(['Mend a score', 'equal opportunity', 'Group-blind, tolerance 3']);
    expect([await typed(panel, 'Tolerance'), await typed(panel, 'Seed')]).toEqual(['3', '4']);
    await press(panel, 'Save model…');
    await expect
      .poll(() => sent.find(({ job }) => job === 'saveModel')?.params.trained)
      .toMatchObject({ method: 'group-blind', tolerance: 0.03, criterion: 'equal-opportunity', seed: 4 });
  });

  it('has the choices of the price of privacy', async () => {
    const first = await opened('sweep', LOANS, { sweepEpsilons: [4], sweepSeeds: 1 });
    await choose(first.panel, 'Learner', 'Train a linear model');
    await fill(first.panel, 'Tolerance', '4');
    await fill(first.panel, 'Values of ε to try', '3');
    await fill(first.panel, 'Privatizations at each', '2');
    await atRest(first.panel);

    const { panel } = await opened('sweep', LOANS, first.settings());
    await shows(panel, /over 2 privatizations[^]*linear models[^]*within 4 points/);
    expect(await typed(panel, 'Values of ε to try')).toBe('3');
  });
});

it('asks for the score to mend, where the audit’s column holds decisions', async () => {
  const table = { copy: sampleFile('loan-decisions.csv') };
  const { panel } = await pages.open('trainer', { table, settings: { trainingStart: 'score' } });
  await shows(panel, '"prediction" is not one');
  await atRest(panel);
  expect(await chosen(panel, /^Prediction/)()).toBe('choose…');
});

it('offers to merge the groups that are too small to train for', async () => {
  const sizes = { White: 900, Black: 800, Hispanic: 150, Asian: 45, Samoan: 42 };
  const rows = Object.entries(sizes).flatMap(([race, size]) =>
    Array.from({ length: size }, (_, row) => [race, row % 4, Number(row % 4 > 1 !== (row % 7 === 0))]),
  );
  const page = await opened('trainer', [['race', 'a', 'y'], ...rows].join('\n'));
  await press(page.panel, 'Merge the 3 smallest groups');
  await shows(page.panel, 'The scarcest group is "Smaller groups"');
  expect(page.settings().columns.race.recode).toEqual({ 'Smaller groups': ['Asian', 'Hispanic', 'Samoan'] });
});

it('draws no trend from rounding errors where no model has a gap', async () => {
  const rows = Array.from({ length: 800 }, (_, row) => [
    row % 2 ? 'female' : 'male',
    row % 3,
    Number(row % 7 > 0),
  ]);
  const table = [['sex', 'a', 'y'], ...rows].join('\n');
  const { panel } = await pages.open('sweep', { table, settings: { sweepEpsilons: [2, 4], sweepSeeds: 2 } });
  await shows(panel, 'training has nothing to narrow');
  const texts = () => panel.locator('figure').first().locator('text').allTextContents();
  await expect.poll(texts).toEqual(expect.arrayContaining(['0', '0.2', '0.8', '1']));
});

it('asks in the audit of a model’s predictions what the noisy column holds, and keeps the answer', async () => {
  const table = readFileSync(sampleFile('loan-decisions.csv'), 'utf8').replace(/ \(ldp.*\)/, '');
  const settings = { columns: { sex: { maybePrivatized: { epsilon: 1.5 } } } };
  const page = await pages.open('auditor', { table, settings });
  await shows(page.panel, 'What does it hold in this table?');
  await press(page.panel, 'Reports, privatized in the same way');
  await page.panel.locator('.verdict').first().waitFor();
  expect(page.settings().columns.sex.privatized).toEqual({ epsilon: 1.5 });
});

describe('a model at the same volume', () => {
  const RATIO = { trainingCriterion: 'impact-ratio' };

  it('asks which outcome people want, and keeps the volume, the loss and a pick of fewer columns', async () => {
    const page = await pages.open('trainer', { table: TWINS, settings: { ...TWIN_ROLES, ...RATIO } });
    const { panel, sent } = page;
    await shows(panel, 'is good for a person?');
    await press(panel, /^"?a"?$/);
    await shows(panel, 'It holds the baseline’s volume');
    await choose(panel, 'Volume', 'a volume of');
    await fill(panel, 'Share who get the favourable decision', '30');
    await fill(panel, 'Accuracy to give up', '3');
    await atRest(panel);
    await shows(
      panel,
      /impact ratio rises[^]*leans on proxies[^]*leaves out "club" and "school"[^]*a volume of 30.0%/,
    );
    await page.photograph('trainer-ratio');
    await press(panel, 'Without club and school');
    await atRest(panel);
    expect(page.settings()).toMatchObject({
      trainingVolume: 0.3,
      trainingMaxLoss: 0.03,
      trainingModel: { method: 'fewer-columns' },
    });
    await press(panel, 'Save model…');
    await expect
      .poll(() =>
        sent.find(({ job }) => job === 'saveModel')?.params.trained.base.encoding.map(({ column }) => column),
      )
      .toEqual(['merit', 'hat']);
  });

  it('offers nothing to save where nothing could be trained', async () => {
    const settings = { trainingLearner: 'linear', trainingVolume: 0.5 };
    const { panel } = await opened('trainer', { copy: sampleFile('loan-decisions.csv') }, settings);
    await shows(panel, 'cannot be trained here');
    expect(await panel.getByRole('button', { name: /^Save/ }).count()).toBe(0);
  });

  it('is what Shrink it asks for, by the audit’s criterion', async () => {
    const settings = { criterion: 'impact-ratio', floor: 0.99 };
    const page = await opened('auditor', { copy: sampleFile('loan-decisions.csv') }, settings);
    await press(page.panel, 'Shrink it');
    const rows = readFileSync(sampleFile('loan-decisions.csv'), 'utf8').trim().split('\n').slice(1);
    const today = rows.filter((row) => row.split(',').at(-2) === 'yes').length / rows.length;
    await expect.poll(page.settings).toMatchObject({ ...RATIO, trainingVolume: expect.closeTo(today, 2) });
  });
});

describe('the first screen', () => {
  it.each([
    ['trainer', { copy: sampleFile('loan-decisions.csv') }, {}, 9],
    ['trainer', SCORES, { trainingStart: 'score' }, 8],
    [
      'trainer',
      TWINS,
      {
        ...TWIN_ROLES,
        favourable: 'a',
        trainingCriterion: 'impact-ratio',
        trainingVolume: 0.3,
        trainingMaxLoss: 0.02,
      },
      4,
    ],
    ['sweep', LOANS, { sweepLearner: 'linear', sweepEpsilons: [1, 4], sweepSeeds: 2 }, 0],
  ])(
    'of the %s holds the answer, a legible picture and the next step',
    async (view, table, settings, names) => {
      const { panel, photograph } = await opened(view, table, settings);
      await photograph(`${view}-${names}`);
      const next = panel.getByRole('button', { name: /Save model|Privatize a column/ });
      for (const part of [panel.locator('.verdict'), panel.locator('figure'), next])
        expect(await isInView(part)).toBe(true);

      const labels = panel.locator('svg .names text');
      expect(await labels.count()).toBe(names);
      expect(await overlapping(labels)).toEqual([]);
    },
  );
});
