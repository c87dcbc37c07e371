import { expect, it } from 'vitest';
import { csv } from '../../support/jobs';
import { atRest, expectAccessible, sharedPages } from '../support/pages';
import { choose, isInView, press, textOf } from '../support/panels';

const pages = sharedPages();

/** Men are mostly in the better paid jobs and grades, which alone decide. `title` all but gives the sex away. */
const LOANS = csv([
  ['sex', 'job', 'grade', 'region', 'title', 'trade', 'approved', 'n'],
  ...Array.from({ length: 32 }, (_, at) => {
    const [sex, job, grade, region, title] = [0, 1, 2, 3, 4].map((bit) => (at >> bit) & 1);
    const people = 2000 * (job === sex ? 2 : 1) * (grade === sex ? 1.5 : 1) * (title === sex ? 20 : 0.2);
    const rate = 1 / (1 + Math.exp(1 - 1.5 * job - grade));
    const person = [['female', 'male'][sex], job, 'BA'[grade], 'NS'[region], 'XY'[title], 'pq'[job]];
    return [
      [...person, 'yes', Math.round(people * rate)],
      [...person, 'no', Math.round(people * (1 - rate))],
    ];
  }).flat(),
]);
const ROLES = { group: ['sex'], prediction: 'approved', count: 'n', unlabelled: true };

async function audit(settings) {
  const page = await pages.open('auditor', { table: LOANS, settings: { ...ROLES, ...settings } });
  await atRest(page.panel);
  return page;
}

it('picks several controls in the sentence, and shows the answer, the picture and the next step', async () => {
  const page = await audit({});
  const { panel } = page;
  expect(await textOf(panel)()).toContain('The gap exceeds the tolerance');
  await choose(panel, /^Label/, 'people alike in several columns…');
  for (const name of ['grade', 'job', 'region']) {
    await panel.getByRole('checkbox', { name }).click();
    await atRest(panel);
  }
  await page.photograph('controls-picking');
  await panel.keyboard.press('Escape');
  expect(page.settings().controls).toEqual(['grade', 'job', 'region']);
  expect(await textOf(panel)()).toContain('The adjusted gap is within the tolerance');
  await page.photograph('controls');
  await page.photograph('controls-whole', { fullPage: true });
  for (const part of [panel.getByText('+ region'), panel.getByRole('button', { name: /^Export/ })])
    expect(await isInView(part)).toBe(true);
  await expectAccessible(page, 'dark');

  await press(panel, 'Controls: people with the same grade, job and region');
  for (const name of ['grade', 'job', 'region']) await panel.getByRole('checkbox', { name }).click();
  await panel.keyboard.press('Escape');
  await atRest(panel);
  expect(page.settings().controls).toBeUndefined();
  expect(await panel.getByLabel(/^Label/).count()).toBe(1);
});

it('leaves out a control that stands in for the group with one click', async () => {
  const page = await audit({ controls: ['job', 'grade', 'title'] });
  expect(await textOf(page.panel)()).toContain('Not a pass: a control stands in for the group');
  await page.photograph('controls-stand-in');
  await press(page.panel, 'Stop controlling for "title"');
  await atRest(page.panel);
  expect(page.settings().controls).toEqual(['job', 'grade']);
});

it('shows the error that a picked control gives, and counts a stray word as empty with one click', async () => {
  const rows = Array.from({ length: 600 }, (_, at) => [
    ['female', 'male'][at % 2],
    at % 41 === 0 ? 'Exempt' : 20 + (at % 37),
    at % 7 < 4 ? 'yes' : 'no',
  ]);
  const page = await pages.open('auditor', {
    table: csv([['sex', 'debt', 'approved'], ...rows]),
    settings: { group: ['sex'], prediction: 'approved', unlabelled: true, missing: ['none'] },
  });
  const { panel } = page;
  await atRest(panel);
  await choose(panel, /^Label/, 'people alike in several columns…');
  await panel.getByRole('checkbox', { name: 'debt' }).click();
  await atRest(panel);
  await page.photograph('controls-stray');
  expect(await panel.getByRole('checkbox', { name: 'debt' }).count()).toBe(0);
  await press(panel, 'Treat "Exempt" as empty');
  await atRest(panel);
  expect(page.settings().missing).toEqual(['none', 'Exempt']);
  expect(await textOf(panel)()).toContain('adjusted gap');
});

it('mends controls that repeat one another in the sentence', async () => {
  const page = await audit({ controls: ['job', 'grade', 'trade'] });
  const { panel } = page;
  await page.photograph('controls-refused');
  expect(await textOf(panel)()).not.toContain('adjusted gap is');
  await press(panel, /^Controls/);
  await panel.getByRole('checkbox', { name: 'trade' }).first().click();
  await atRest(panel);
  expect(await textOf(panel)()).toContain('The adjusted gap is within the tolerance');
});
