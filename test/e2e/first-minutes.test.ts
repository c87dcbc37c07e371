import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openTab, photograph, press, shows } from './support/panels';
import { sharedVsCode } from './support/suite';
import { findWebview } from './support/webviews';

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

  async function showsItsPicture(selector) {
    const picture = (await findWebview(code.page, selector)).locator('img');
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  }

  it('the extension’s page is whole, and leads to the manual', async () => {
    await code.palette('Extensions: Show Installed Extensions');
    await code.page.locator('.extension-list-item', { hasText: 'Fair Audit' }).click();
    const page = await findWebview(code.page, 'text=Fair Audit: Open the manual');
    expect(await page.locator('img:not([src]), a:not([href])').count()).toBe(0);
    await photograph(code, 'extension-page');

    await code.palette('Fair Audit: Open the manual');
    const contents = await findWebview(code.page, 'text=Fair Audit manual');
    await photograph(code, 'manual');
    await contents.getByRole('link', { name: 'Reduce a gap' }).click();
    await showsItsPicture('img[alt^="Error and true gap"]');
    await code.palette('View: Show Explorer');
  });

  it.each([
    ['Find a trade-off', 'Audit a sample table', 'verifier', /forces a trade-off[^]*2,000 people/],
    ['Measure a gap between groups', 'Audit sample decisions', 'auditor', /privatized at ε = 1\.5/],
    ['Train for a smaller gap', 'Train on a sample', 'trainer', /On held-out rows/],
    ['Check a model that you already have', 'Check a sample model', 'model', /335 of the 2,000/],
  ])('the walkthrough step "%s" runs its job', async (title, button, view, finding) => {
    await code.palette('Welcome: Open Walkthrough...');
    await code.pick('Get started with Fair Audit');
    const step = code.page.locator('.getting-started-step', { hasText: title });
    await step.locator('.step-title').click();
    expect(await step.locator('.codicon.complete').count()).toBe(0);
    await showsItsPicture('img');
    if (view === 'auditor') await photograph(code, 'walkthrough');
    await step.getByText(button).click();
    await shows(await code.panel(view), finding);
  });

  it('a sample’s model is saved in the workspace, where the user can find it', async () => {
    await openSample('Train for a smaller gap');
    const panel = await code.panel('trainer');
    await shows(panel, 'On held-out rows');
    await press(panel, 'Save model…');
    await expect.poll(code.proposedPath).toBe(join(code.folder, 'loan-decisions.model.json'));
    await code.saveAs('loan-decisions.model.json');
    await expect.poll(() => readdirSync(code.folder)).toEqual(['loan-decisions.model.json']);
  });

  it('the four rows come with their classifier, and a changed copy is kept', async () => {
    await openSample('Follow a trade-off by hand');
    const panel = await code.panel('verifier');
    await shows(panel, /4 people/);
    await openTab(panel, 'Check a model');
    await press(panel, 'Choose a model file…');
    await code.pick('four-rows.classifier.json');
    await shows(panel, 'keeps all three promises');
    await code.closeEditors();

    const changed = `${readFileSync(copyOf('four-rows.csv'), 'utf8')}2,1,+\n`;
    writeFileSync(copyOf('four-rows.csv'), changed);
    await openSample('Follow a trade-off by hand');
    await shows(await code.panel('verifier'), /5 people/);
    expect(readFileSync(copyOf('four-rows.csv'), 'utf8')).toBe(changed);
  });
});
