import { expect, it } from 'vitest';
import { csv } from '../../support/jobs';
import { atRest, expectAccessible, lastOf, sharedPages } from '../support/pages';
import { choose, fill, openTab, press, textOf } from '../support/panels';

const pages = sharedPages();

/** How many got no further than each step. From interview to offer, women get 0.75 of the men's rate. */
const FUNNEL = csv([
  ['Gender', 'Race', 'Office', 'Screened', 'Interviewed', 'Offered'],
  ...[
    ['Female', 'White', 500, 300, 140, 60],
    ['Male', 'White', 500, 300, 120, 80],
    ['Female', 'Asian; White', 100, 60, 35, 12],
    ['Male', 'White; Black', 100, 60, 24, 16],
    ['Female', 'Pacific Islander', 3, 0, 0, 3],
  ].flatMap(([sex, race, ...stopped]) =>
    stopped.flatMap((people, step) =>
      Array.from({ length: people }, (_, at) => [
        ...[sex, race, at % 2 ? 'Bronx' : 'Queens'],
        ...[1, 2, 3].map((needed) => (step >= needed ? 'Yes' : 'No')),
      ]),
    ),
  ),
]);

async function filing(settings?) {
  const page = await pages.open('auditor', { table: FUNNEL, settings });
  await atRest(page.panel);
  await openTab(page.panel, 'Filing');
  await atRest(page.panel);
  const pick = async (label, option) => {
    await choose(page.panel, label, option);
    await atRest(page.panel);
  };
  return { ...page, pick, text: textOf(page.panel) };
}

it('files one stage of a funnel, with the date on which the tool came into use', async () => {
  const page = await filing();
  const { panel, pick, text } = page;
  expect(await text()).toMatch(/came into use\s+\(to be filled in\)/);
  expect(await text()).not.toContain('--where');
  await fill(panel, 'Date the tool came into use', '2024-05-01');
  await pick('Stage', 'From Interviewed to Offered');
  expect(page.settings().distributionDate).toBe('2024-05-01');
  expect(await text()).toMatch(
    /came into use\s+2024-05-01.*Interviewed is "Yes".*Female\s+250\s+75\s+30.0%\s+0.750/s,
  );
  await page.photograph('filing-stage', { fullPage: true });
  await expectAccessible(page, 'light');

  await press(panel, 'Save the page…');
  await expect
    .poll(() => lastOf(page, 'report')()?.request.options)
    .toEqual({ standard: 'll144', where: { Interviewed: 'Yes' }, prediction: 'Offered', favourable: 'Yes' });
  await pick('Stage', 'From the start to Screened');
  expect(await text()).toMatch(/People assessed\s+2,413\s+Selected\s+Screened is "Yes"/);
});

it('files those who have one value, against the reference of a column', async () => {
  const page = await filing({ group: ['Race'] });
  const { pick, text } = page;
  await pick('Rule', 'Adverse impact tables');
  expect(await text()).toMatch(/Female\s+1,213/);
  await pick('Reference for Race', 'White');
  await pick('Only those for whom', 'Screened');
  await pick('Is', 'Yes');
  expect(await text()).toMatch(/People assessed\s+1,210.*against "White", the reference/s);
  await pick('Reference for Gender', 'Female');
  const clipped = await page.panel
    .locator('table')
    .evaluateAll((tables) =>
      tables
        .filter((table) => table.getBoundingClientRect().right > innerWidth)
        .map((table) => table.textContent),
    );
  expect(clipped).toEqual([]);
  await page.photograph('filing-reference', { fullPage: true });
  await expectAccessible(page, 'dark');
  await pick('Only those for whom', 'no condition');
  expect(await text()).toMatch(/People assessed\s+2,413/);
});
