import { describe, expect, it } from 'vitest';
import { workbookParts, zipped } from '../../support/formats';
import { csv } from '../../support/jobs';
import { atRest, sharedPages } from '../support/pages';
import { choose, chosen, openColumn, openColumns, press, textOf } from '../support/panels';

const pages = sharedPages({ reusesTabs: true });
const IDS = Array.from({ length: 400 }, (_, at) => at);

describe('a join', () => {
  /** 50 of 200 women are selected, and 150 of 200 men. */
  const table = csv([
    ['applicant', 'selected'],
    ...IDS.map((id) => [`a${id}`, id % 8 < 2 !== (id % 2 === 1) ? 'yes' : 'no']),
  ]);
  const people = [['id', 'sex'], ...IDS.map((id) => [`a${id}`, ['female', 'male'][id % 2]])];
  const notes = [
    ['Field', 'Meaning'],
    ['id', 'who'],
    ['sex', 'as told'],
    ['year', '2025'],
  ];
  const files = {
    'people.xlsx': zipped(
      workbookParts([
        { name: 'Read me', rows: notes },
        { name: 'People', rows: people },
      ]),
    ),
    'ragged.csv': csv(people.with(3, ['a2'])),
  };

  it('is mended in its controls, where the first sheet is a read-me and the key has another name', async () => {
    const page = await pages.open('auditor', { table, files, picked: { join: 'people.xlsx' } });
    const { panel } = page;
    await openColumns(panel);
    await press(panel, 'Join another file');
    await press(panel, 'Choose the file…');
    await expect.poll(textOf(panel)).toContain('Which column says who is who in people.xlsx?');
    await choose(panel, 'Sheet of people.xlsx', 'People');
    await atRest(panel);
    await page.photograph('join');
    await choose(panel, 'Key in table.csv', 'applicant');
    await choose(panel, 'Matching key', 'id');
    await expect.poll(textOf(panel)).toMatch(/25(\.0+)?%[^]*75(\.0+)?%|75(\.0+)?%[^]*25(\.0+)?%/);
    expect(page.settings()).toEqual({
      version: 2,
      join: 'people.xlsx',
      joinSheet: 'People',
      on: 'applicant=id',
    });

    await choose(panel, 'Sheet of people.xlsx', 'Read me');
    await expect.poll(textOf(panel)).toContain('people.xlsx has no column "id" to match by.');
    expect(await chosen(panel, 'Key in table.csv')()).toBe('applicant');
    await press(panel, 'Stop joining');
    await expect.poll(page.settings).toEqual({ version: 2 });
  });

  it('takes the roles of its columns with it when it is removed', async () => {
    const own = { prediction: 'selected', tolerance: 0.1 };
    const joined = {
      join: 'people.xlsx',
      on: 'applicant=id',
      protected: ['sex'],
      columns: { sex: { reference: 'male' } },
    };
    const page = await pages.open('auditor', { table, files, settings: { ...own, ...joined } });
    await openColumns(page.panel);
    await press(page.panel, 'people.xlsx');
    await atRest(page.panel);
    await press(page.panel, 'Stop joining');
    await expect.poll(page.settings).toEqual({ version: 2, ...own });
  });

  it('leads to the line of the joined file', async () => {
    const settings = { join: 'ragged.csv', on: 'applicant=id' };
    const { panel, sent } = await pages.open('verifier', { table, files, settings });
    await press(panel, 'Go to line 4 of ragged.csv');
    await expect
      .poll(() => sent.find(({ type }) => type === 'reveal')?.place)
      .toMatchObject({ line: 4, part: 'ragged.csv' });
  });
});

describe('the Columns view', () => {
  const RACES = ['White', 'White', 'Black', 'Black', 'White', 'Asian', 'Hispanic', 'Other'];
  const table = csv([
    ['sex', 'race', 'age', 'income', 'repaid', 'approved'],
    ...IDS.map((id) => [
      ['female', 'male', 'unsaid'][id % 3],
      RACES[id % 8],
      20 + (id % 41),
      12000 + 500 * (id % 357),
      ['yes', 'no'][Number(id % 5 < 2)],
      ['yes', 'no'][Number(id % 7 < 3)],
    ]),
  ]);
  const roles = { label: 'repaid', prediction: 'approved' };
  const rowOf = (panel, name) => panel.getByRole('listitem', { name, exact: true });

  it('gives each column’s values in a few words, and asks in its row whether it is protected', async () => {
    const page = await pages.open('auditor', { table, settings: roles });
    const { panel } = page;
    await openColumns(panel);
    expect(await rowOf(panel, 'race').locator('.values').innerText()).toBe('White, Black, +3');
    expect(await rowOf(panel, 'income').locator('.values').innerText()).toBe('12,000 to 190,000');
    await press(panel, 'Yes, age is protected');
    await expect.poll(() => page.settings().protected).toEqual(['sex', 'race', 'age']);
  });

  it('keeps each choice when the next is made', async () => {
    const page = await pages.open('auditor', { table, settings: roles });
    const { panel } = page;
    const tick = (row, list, name) =>
      row.getByRole('group', { name: list }).getByRole('checkbox', { name, exact: true }).click();
    const race = await openColumn(panel, 'race');
    await tick(race, 'Groups to compare', 'Other');
    await choose(race, 'Reference group', 'Black');
    await tick(await openColumn(panel, 'sex'), 'did not say', 'unsaid');
    await choose(panel, 'Good for a person in repaid', 'no');
    await atRest(panel);
    const { columns, ...rest } = page.settings();
    expect(rest).toEqual({ version: 2, ...roles });
    columns.race.compare.sort();
    expect(columns).toEqual({
      race: { compare: ['Asian', 'Black', 'Hispanic', 'White'], reference: 'Black' },
      sex: { didNotSay: ['unsaid'] },
      repaid: { favourable: 'no' },
    });
    expect(await race.innerText()).toContain('compare 4 of 5 · against Black');
    expect(await panel.locator('[data-problem]').count()).toBe(0);
  });
});
