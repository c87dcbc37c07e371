import { BRIEFLY, retry } from './retry';
import { textsOf } from './text';

const THEMES = {
  light: { name: 'Light Modern', className: 'vs' },
  dark: { name: 'Dark Modern', className: 'vs-dark' },
  'high-contrast': { name: 'Dark High Contrast', className: 'hc-black' },
};

export function workbench(page, { palette, pick }, expectClosing) {
  const ready = () => page.locator('.explorer-folders-view').waitFor({ state: 'attached' });

  async function problems() {
    const view = page.locator('.markers-panel');
    if (!(await view.isVisible())) await palette('Problems: Focus on Problems View');
    await view.waitFor();
    return view
      .locator('.monaco-list-row[aria-level="2"]')
      .evaluateAll((rows) => rows.map((row) => row.getAttribute('aria-label')));
  }

  async function setTheme(theme) {
    const { name, className } = THEMES[theme];
    await retry(`choose the theme ${name}`, async () => {
      await palette('Preferences: Color Theme');
      await page.getByPlaceholder(/Select Color Theme/).fill(name, { timeout: 10_000 });
      await pick(name, { timeout: 10_000 });
    });
    await page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  async function reload() {
    expectClosing();
    // Unlike the browser's reload, this command saves the open editors first.
    await Promise.all([page.waitForEvent('load'), palette('Developer: Reload Window')]);
    await ready();
  }

  async function closeFolder() {
    expectClosing();
    await Promise.all([page.waitForEvent('load'), palette('Workspaces: Close Workspace')]);
    await page.locator('.monaco-workbench .statusbar').waitFor();
  }

  async function closeEditors() {
    await palette('Notifications: Clear All Notifications');
    await palette('View: Close All Editors');
    const discard = page.getByRole('button', { name: "Don't Save" });
    await retry('close all editors', async () => {
      if (await discard.isVisible()) await discard.click(BRIEFLY);
      if (await page.locator('.editor-group-container .tab').count()) throw new Error('A tab is still open.');
    });
  }

  return {
    ready,
    problems,
    setTheme,
    reload,
    closeFolder,
    closeEditors,
    toasts: () => textsOf(page.locator('.notifications-toasts .notification-list-item-message:visible')),
    resize: (width, height) => page.setViewportSize({ width, height }),
    screenshot: (path) => page.screenshot({ path }),
  };
}
