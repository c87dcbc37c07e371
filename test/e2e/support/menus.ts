import { BRIEFLY, retry } from './retry';
import { exactly } from './text';

/** An open menu does not gain the entries of an extension that loads later, so it is reopened. */
export async function chooseFromContextMenu(page, rightClick, label) {
  const menu = page.locator('.monaco-menu');
  const entry = menu.locator('.action-label', { hasText: exactly(label) });
  await retry(`choose "${label}" from the context menu`, async () => {
    if (await menu.count()) await page.keyboard.press('Escape');
    await rightClick();
    await entry.waitFor(BRIEFLY);
    // A menu ignores a mouse button released just after it opens.
    await entry.click({ delay: 200, timeout: 10_000 });
    await entry.waitFor({ state: 'hidden', timeout: 10_000 });
  });
}
