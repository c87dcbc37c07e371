import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { sampleFile } from '../../support/data';
import { atRest, sharedPages } from '../support/pages';
import { fill, press, textOf } from '../support/panels';

const pages = sharedPages();
const table = { copy: sampleFile('loan-decisions.csv') };

/** A panel that has its result, on a host whose jobs take a second from then on. */
async function finished(view) {
  let wait = 0;
  const page = await pages.open(view, { table, delay: (step) => (step === 'job' ? wait : 0) });
  await atRest(page.panel);
  wait = 1000;
  return page;
}

const saves = ({ sent }) => sent.filter(({ job }) => job === 'saveModel');

describe('text that is still being typed', () => {
  it('counts when a button is pressed', async () => {
    const page = await finished('trainer');
    await page.panel.getByRole('textbox', { name: 'Tolerance' }).pressSequentially('7');
    await page.panel.getByRole('button', { name: 'Save model' }).click({ delay: 150 });
    await expect.poll(() => saves(page).length).toBe(1);
    expect(saves(page)[0].params.trained).toMatchObject({ tolerance: 0.07 });
  });

  it('outlasts a result that arrives meanwhile', async () => {
    const { panel } = await finished('auditor');
    await fill(panel, 'Tolerance', '8');
    const field = panel.getByRole('textbox', { name: 'Tolerance' });
    await field.fill('1');
    await atRest(panel);
    expect(await field.inputValue()).toBe('1');
  });
});

describe('Cancel', () => {
  it.each(['auditor', 'trainer'])(
    'keeps the finished result of the %s, until it is asked for again',
    async (view) => {
      const { panel, session } = await finished(view);
      const verdict = () => panel.locator('.job .verdict').first().locator('h2').textContent();
      const before = await verdict();
      await fill(panel, 'Tolerance', '40');
      await press(panel, 'Cancel');
      await expect.poll(textOf(panel)).toContain('Cancelled');
      await sleep(1500);
      expect(await verdict()).toBe(before);
      expect(await panel.locator('.stale svg').count()).toBeGreaterThan(0);

      session.reopen();
      await expect.poll(textOf(panel)).not.toContain('Cancelled');
      await atRest(panel);
      expect(await panel.locator('.stale').count()).toBe(0);
    },
  );

  it('saves no model for choices that are no longer in force', async () => {
    const page = await finished('trainer');
    await fill(page.panel, 'Tolerance', '40');
    await press(page.panel, 'Save model');
    await press(page.panel, 'Cancel');
    const save = page.panel.getByRole('button', { name: 'Save model' });
    await expect.poll(() => save.isDisabled()).toBe(true);
    await press(page.panel, 'Run again');
    await atRest(page.panel);
    expect(saves(page)).toEqual([]);
  });
});
