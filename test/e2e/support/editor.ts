import { chooseFromContextMenu } from './menus';
import { retry } from './retry';
import { exactly, textsOf } from './text';

export function editor(page) {
  const lenses = page.locator('.codelens-decoration a:visible');
  const firstLine = page.locator('.editor-group-container.active .view-line:visible').first();
  const position = page.locator('[id="status.editor.selection"]:visible');
  const rightClick = () => firstLine.click({ button: 'right', position: { x: 4, y: 8 } });

  return {
    editorMenu: (...entry) => chooseFromContextMenu(page, rightClick, ...entry),
    /** VS Code drops the menu if its own look for a light bulb comes just after, so it is reopened. The fix is applied once. */
    quickFix: (title) =>
      retry(`apply the quick fix ${title}`, async () => {
        const fix = page.locator('.action-widget .monaco-list-row:visible', { hasText: title });
        if (await page.locator('.action-widget:visible').count()) await page.keyboard.press('Escape');
        await page.keyboard.press('Control+Period');
        await fix.evaluate(
          (row) => {
            if (!row.isConnected) throw new Error('The menu has closed.');
            for (const type of ['mousedown', 'mouseup', 'click'])
              row.dispatchEvent(new MouseEvent(type, { bubbles: true, detail: 1 }));
          },
          undefined,
          { timeout: 5_000 },
        );
      }),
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
