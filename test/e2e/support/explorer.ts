import { chooseFromContextMenu } from './menus';
import { BRIEFLY, retry } from './retry';
import { exactly, textsOf } from './text';

/** VS Code escapes five more characters than `encodeURIComponent` does. */
const asInUri = (name) =>
  encodeURIComponent(name).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

export function explorer(page) {
  const row = (name) =>
    page.locator('.explorer-folders-view .monaco-list-row', {
      has: page.locator('.label-name', { hasText: exactly(name) }),
    });

  async function reveal(path) {
    const names = path.split('/');
    for (const folder of names.slice(0, -1).map(row)) {
      if ((await folder.getAttribute('aria-expanded')) === 'false') await folder.click();
    }
    return names.at(-1);
  }

  async function openFile(path) {
    const name = await reveal(path);
    const group = page.locator('.editor-group-container.active');
    // A double click pins the tab and moves the focus into the editor. A busy window may take it for two clicks.
    await retry(`open ${path}`, async () => {
      await row(name).dblclick();
      await group
        .locator('.tab.active .label-name:not(.italic *)', { hasText: exactly(name) })
        .waitFor({ timeout: 10_000 });
    });
    const ending = JSON.stringify(`/${asInUri(name)}`);
    // A binary or very large file shows a placeholder in place of its text.
    const content = `.monaco-editor[data-uri$=${ending}] .view-line, .monaco-editor-pane-placeholder`;
    await group.locator(content).first().waitFor({ state: 'attached' });
  }

  async function explorerMenu(path, ...entry) {
    const name = await reveal(path);
    // A file that is listed late moves the rows under the mouse.
    async function rightClick() {
      await row(name).click({ button: 'right' });
      await row(name).and(page.locator('.focused')).waitFor(BRIEFLY);
    }
    await chooseFromContextMenu(page, rightClick, ...entry);
  }

  /** The Explorer hears of changes on disk half a second late, and drawing them ends a rename. */
  async function atRest() {
    const names = async () => String(await textsOf(page.locator('.explorer-folders-view .label-name')));
    let [before, now] = [undefined, await names()];
    while (now !== before) {
      await page.waitForTimeout(1000);
      [before, now] = [now, await names()];
    }
  }

  /** VS Code asks before it lets an extension move other files along. */
  async function rename(path, name, { movesOthers = true } = {}) {
    const box = page.locator('.explorer-folders-view input');
    await retry(`type a new name for ${path}`, async () => {
      await atRest();
      await explorerMenu(path, 'Rename...');
      await box.fill(name, { timeout: 5000 });
    });
    await box.press('Enter');
    if (movesOthers) await page.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
    await row(name.split('/').at(-1)).waitFor();
  }

  /** For files or folders at the top of the workspace. */
  async function selectionMenu(names, entry) {
    const top = (name) => row(name).and(page.locator('[aria-level="1"]'));
    // Escape clears the selection, and so does an editor that opens late, so it is made anew with each opening of the menu.
    async function selectAll() {
      await top(names[0]).click();
      await page.locator('.tab.active .label-name', { hasText: exactly(names[0]) }).waitFor(BRIEFLY);
      for (const name of names.slice(1)) await top(name).click({ modifiers: ['Control'] });
      await top(names[0]).click({ button: 'right' });
      await page.locator('.monaco-menu').first().waitFor(BRIEFLY);
      const selected = await page.locator('.explorer-folders-view .monaco-list-row.selected').count();
      if (selected !== names.length) throw new Error('The selection was lost.');
    }
    await atRest();
    await chooseFromContextMenu(page, selectAll, entry);
  }

  async function paste(names, target) {
    await selectionMenu(names, 'Copy');
    await explorerMenu(target, 'Paste');
  }

  /** The entries of a file's menu, as it opens now. */
  async function menuOf(path) {
    await row(await reveal(path)).click({ button: 'right' });
    const entries = page.locator('.monaco-menu .action-label');
    await entries.first().waitFor();
    const labels = await textsOf(entries);
    await page.keyboard.press('Escape');
    return labels;
  }

  return { openFile, explorerMenu, selectionMenu, rename, paste, menuOf };
}
