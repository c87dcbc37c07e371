import { chooseFromContextMenu } from './menus';
import { exactly, textsOf } from './text';

const BULB = '.lightBulbWidget:visible, [class*="codicon-gutter-lightbulb"]:visible';
/** Until VS Code has looked again, the bulb of the cursor's last place stays. */
const BULB_DELAY = 600;

export function editor(page) {
  const lenses = page.locator('.codelens-decoration a:visible');
  const firstLine = page.locator('.editor-group-container.active .view-line:visible').first();
  const position = page.locator('[id="status.editor.selection"]:visible');
  const rightClick = () => firstLine.click({ button: 'right', position: { x: 4, y: 8 } });

  return {
    editorMenu: (...entry) => chooseFromContextMenu(page, rightClick, ...entry),
    /** VS Code drops the menu if its own look for a light bulb comes just after, so that look is waited for. */
    async quickFix(title) {
      await page.waitForTimeout(BULB_DELAY);
      await page.locator('.editor-group-container.active').locator(BULB).first().waitFor();
      await page.keyboard.press('Control+Period');
      await page.locator('.action-widget .monaco-list-row:visible', { hasText: title }).evaluate((row) => {
        for (const type of ['mousedown', 'mouseup', 'click'])
          row.dispatchEvent(new MouseEvent(type, { bubbles: true, detail: 1 }));
      });
    },
    /** The lines on screen in the active editor. */
    lines: () =>
      page
        .locator('.editor-group-container.active .view-line:visible')
        .evaluateAll((lines) =>
          lines
            .sort((a, b) => a.offsetTop - b.offsetTop)
            .map((line) => line.textContent.replaceAll('\u00A0', ' ')),
        ),
    codeLenses: () => textsOf(lenses),
    clickCodeLens: (title) =>
      lenses
        .filter({ hasText: exactly(title) })
        .first()
        .click(),
    /** Undefined while no text editor is active. */
    async cursor() {
      const found = /Ln (\d+), Col (\d+)/.exec((await textsOf(position)).join());
      return found ? { line: Number(found[1]), column: Number(found[2]) } : undefined;
    },
  };
}
