import { expect, it } from 'vitest';
import { seededRandom } from '../../../src/common/random';
import { csv } from '../../support/jobs';
import { normal } from '../../support/people';
import { atRest, expectAccessible, sharedPages } from '../support/pages';
import { fill, isInView, press, shows } from '../support/panels';

const pages = sharedPages();

/** Men hold more of the senior posts, and are paid 2% more in any post. */
const random = seededRandom(3);
const STAFF = csv([
  ['Employee ID', 'Gender', 'Job Level', 'Job Family', 'Tenure', 'Base Salary'],
  ...Array.from({ length: 1200 }, (_, id) => {
    const isMan = random() < 0.55;
    const [level, family] = [5 * random() ** (isMan ? 0.85 : 1.4), 3 * random()].map(Math.floor);
    const tenure = Math.round(150 * random()) / 10;
    const log = 0.18 * level + 0.05 * family + 0.006 * tenure + 0.02 * Number(isMan) + 0.06 * normal(random);
    const pay = Math.round(52_000 * Math.exp(log));
    return [id, isMan ? 'Male' : 'Female', `L${level + 1}`, ['Ops', 'Sales', 'Eng'][family], tenure, pay];
  }),
]);

it('leads a pay analyst, in two clicks, to the gap among people who are alike', async () => {
  const page = await pages.open('auditor', { table: STAFF });
  const { panel, settings } = page;
  const expectFirstScreen = async (step: string, title: string): Promise<void> => {
    await atRest(panel);
    await page.photograph(title);
    for (const part of [panel.locator('svg.plot').first(), panel.getByRole('button', { name: step })])
      expect(await isInView(part)).toBe(true);
  };
  const alike = 'the same Job Level, Job Family and Tenure';

  await press(panel, /^Base Salary/);
  await shows(panel, /On average, Base Salary is 1\d\.\d% lower for women than for men/);
  await expectFirstScreen(`Compare people with ${alike}`, 'pay-raw');

  await press(panel, `Compare people with ${alike}`);
  await shows(panel, new RegExp(`Among people with ${alike}, Base Salary is [12]\\.\\d% lower for women`));
  await shows(panel, 'The adjusted gap in Base Salary is within the tolerance');
  await expectFirstScreen('Export report…', 'pay-adjusted');
  await expectAccessible(page, 'light');

  await fill(panel, 'Tolerance', '0.5');
  await shows(panel, 'The adjusted gap in Base Salary exceeds the tolerance');
  expect(settings()).toMatchObject({ tolerance: 0.005, controls: ['Job Level', 'Job Family', 'Tenure'] });
});
