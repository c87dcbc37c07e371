import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI } from '../../support/cli';
import { csv } from '../../support/jobs';
import { atRest, sharedPages } from '../support/pages';
import { isInView, shows, textOf } from '../support/panels';

const pages = sharedPages();

it('draws the commonest of many answers, and lists them all', async () => {
  const towns = Array.from({ length: 18 }, (_, at) =>
    Array(10 + at).fill(`town ${'abcdefghijklmnopqr'[at]}`),
  );
  const { panel } = await pages.open('estimator', {
    table: ['kind,town', ...towns.flat().map((town) => `x,${town}`)].join('\n'),
  });
  await panel.getByText('the 12 commonest answers').first().waitFor();
  const drawn = (await panel.locator('svg.plot text').allTextContents()).filter((text) =>
    text.startsWith('town'),
  );
  expect(drawn).toEqual(towns.slice(6).map(([town]) => town));
  expect(await panel.getByRole('region', { name: 'True shares of town' }).locator('tbody tr').count()).toBe(
    18,
  );
});

/** For each group: how many were hired, and of how many. */
const audited = (counts) =>
  pages.open('auditor', {
    table: csv([
      ['race', 'hired', 'n'],
      ...Object.entries(counts).flatMap(([group, [hired, all]]) => [
        [group, 'yes', hired],
        [group, 'no', all - hired],
      ]),
    ]),
    settings: { count: 'n', prediction: 'hired', protected: ['race'] },
  });

/** The hue of the verdict's edge, in degrees: red is 0, orange 30, yellow 60 and green 120. */
const hueOf = (page) =>
  page.locator('.verdict').evaluate((verdict) => {
    const [red, green, blue] = globalThis.getComputedStyle(verdict).borderLeftColor.match(/\d+/g).map(Number);
    return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  });

it('an inconclusive verdict is orange, in each theme and in a report', async () => {
  const { panel, setTheme, folder, path } = await audited({ White: [55, 100], Black: [50, 100] });
  await shows(panel, /White people may be more likely than Black people to be hired[^]*Inconclusive/);
  const hues = [];
  for (const theme of ['light', 'dark']) {
    await setTheme(theme);
    hues.push(await hueOf(panel));
  }
  const out = join(folder, 'report.html');
  spawnSync(process.execPath, [CLI, 'audit', path, '--report', out]);
  const report = await panel.context().browser().newPage();
  await report.setContent(readFileSync(out, 'utf8'));
  hues.push(await hueOf(report));
  await report.close();
  for (const hue of hues) expect(Math.abs(hue - 30)).toBeLessThan(5);
});

it('small groups and the fine print fold, and terms are explained on hover', async () => {
  const { panel } = await audited({ White: [600, 1000], Black: [400, 1000], Asian: [9, 10], Other: [1, 10] });
  await shows(panel, 'by 20.0 percentage points');
  await atRest(panel);
  expect(await isInView(panel.getByText('2 small groups', { exact: true }))).toBe(true);
  expect(await panel.locator('.verdict').getByText('95% confidence').getAttribute('title')).toContain(
    'sample',
  );
  expect(await textOf(panel)()).not.toContain('independent people');
  await panel.getByText('Notes and assumptions').click();
  await shows(panel, 'independent people');
});
