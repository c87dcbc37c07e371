import { chooseFromContextMenu } from './menus';
import { exactly } from './text';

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
    // A double click pins the tab and moves the focus into the editor.
    await row(name).dblclick();
    const group = page.locator('.editor-group-container.active');
    await group.locator('.tab.active .label-name', { hasText: exactly(name) }).waitFor();
    const ending = JSON.stringify(`/${asInUri(name)}`);
    // A binary or very large file shows a placeholder in place of its text.
    const content = `.monaco-editor[data-uri$=${ending}] .view-line, .monaco-editor-pane-placeholder`;
    await group.locator(content).first().waitFor({ state: 'attached' });
  }

  async function explorerMenu(path, entry) {
    const name = await reveal(path);
    await chooseFromContextMenu(page, () => row(name).click({ button: 'right' }), entry);
  }

  return { openFile, explorerMenu };
}
