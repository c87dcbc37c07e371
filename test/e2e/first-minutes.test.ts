import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openTab, photograph, press, shows } from './support/panels';
import { sharedVsCode } from './support/suite';

describe('the first five minutes', () => {
  const code = sharedVsCode();

  async function openSample(label) {
    await code.palette('Fair Audit: Open a sample');
    await code.pick(label);
  }

  function copyOf(name) {
    const storage = join(dirname(code.folder), 'user', 'User', 'globalStorage');
    return join(storage, 'fair-audit.fair-audit', 'samples', name);
  }

  /** The dialog starts in the sample's folder. */
  async function acceptDialog() {
    const dialog = code.page.locator('.quick-input-widget');
    await expect.poll(() => dialog.locator('.quick-input-box input').inputValue()).toContain(copyOf(''));
    await dialog.getByRole('button', { name: 'OK', exact: true }).click();
  }

  it.each([
    ['Find a trade-off', 'Audit a sample table', 'verifier', /forces a trade-off[^]*2,000 rows/],
    ['Measure a gap between groups', 'Audit sample decisions', 'auditor', /privatized at ε = 1\.5/],
    ['Train for a smaller gap', 'Train on a sample', 'trainer', /On held-out rows/],
  ])('the walkthrough step "%s" runs its job', async (title, button, view, finding) => {
    await code.palette('Welcome: Open Walkthrough...');
    await code.pick('Get started with Fair Audit');
    const step = code.page.locator('.getting-started-step', { hasText: title });
    await step.locator('.step-title').click();
    expect(await step.locator('.codicon.complete').count()).toBe(0);
    if (view === 'auditor') await photograph(code, 'walkthrough');
    await step.getByText(button).click();
    await shows(await code.panel(view), finding);
  });

  it('a model is saved beside a sample, and the workspace is left alone', async () => {
    await openSample('Train for a smaller gap');
    const panel = await code.panel('trainer');
    await shows(panel, 'On held-out rows');
    await press(panel, 'Save model…');
    await acceptDialog();
    await expect.poll(() => existsSync(copyOf('loan-decisions.model.json'))).toBe(true);
    expect(readdirSync(code.folder)).toEqual([]);
  });

  it('the four rows come with their classifier, and a changed copy is kept', async () => {
    await openSample('Follow a trade-off by hand');
    const panel = await code.panel('verifier');
    await shows(panel, /4 rows/);
    await openTab(panel, 'Check');
    await press(panel, 'Choose a classifier file…');
    await code.pick('four-rows.classifier.json');
    await shows(panel, 'keeps all three promises');
    await code.closeEditors();

    const changed = `${readFileSync(copyOf('four-rows.csv'), 'utf8')}2,1,+\n`;
    writeFileSync(copyOf('four-rows.csv'), changed);
    await openSample('Follow a trade-off by hand');
    await shows(await code.panel('verifier'), /5 rows/);
    expect(readFileSync(copyOf('four-rows.csv'), 'utf8')).toBe(changed);
  });
});
