import { chooseFromContextMenu } from './menus';
import { exactly, textsOf } from './text';

export function editor(page) {
  const lenses = page.locator('.codelens-decoration a:visible');
  const firstLine = page.locator('.editor-group-container.active .view-line:visible').first();
  const position = page.locator('[id="status.editor.selection"]:visible');
  const rightClick = () => firstLine.click({ button: 'right', position: { x: 4, y: 8 } });

  return {
    editorMenu: (entry) => chooseFromContextMenu(page, rightClick, entry),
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
