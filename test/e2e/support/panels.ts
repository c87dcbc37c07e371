import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

export const textOf = (panel) => () =>
  panel
    .locator('main')
    .innerText({ timeout: 1000 })
    .catch(() => '');

/** Waits until the panel shows this text, and nothing in it is being replaced. */
export async function shows(panel, text) {
  await expect.poll(textOf(panel)).toMatch(text);
  await expect.poll(() => panel.locator('.outdated:visible').count()).toBe(0);
}

export const openTab = (panel, name) => panel.getByRole('tab', { name }).click();
export const press = (panel, name) => panel.getByRole('button', { name }).first().click();

/** A webview's host frame looks at the focus every 250 ms. A longer timer of the same frame ends after its next look. */
const nextLook = (panel) =>
  panel.parentFrame().evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)));

/**
 * VS Code hears late that a webview has the focus, and then gives it the focus again, which closes a list or leaves
 * an editor that was just opened. It has heard once the panel's group is the active one.
 */
async function focusOn(panel, control) {
  const host = await panel.parentFrame?.()?.frameElement();
  if (!host) return;
  const isActive = (frame) => {
    const group = frame.ownerDocument.querySelector('.editor-group-container.active').getBoundingClientRect();
    const { x, y, width, height } = frame.getBoundingClientRect();
    const [across, down] = [x + width / 2, y + height / 2];
    return across > group.left && across < group.right && down > group.top && down < group.bottom;
  };
  // A file that a command has just written may yet open, and take the focus.
  const isHeard = async () => {
    await control.focus();
    if (await host.evaluate(isActive)) return true;
    await nextLook(panel);
    if (await host.evaluate(isActive)) return true;
    // A focus that left and was back between two looks is no news to VS Code. It must be seen to leave.
    await host.evaluate((frame) => frame.blur());
    await nextLook(panel);
    return false;
  };
  await expect.poll(isHeard).toBe(true);
}

export async function choose(panel, label, option) {
  const dropdown = panel.getByRole('combobox', { name: label });
  if (await dropdown.evaluate(({ tagName }) => tagName === 'SELECT')) {
    await dropdown.selectOption({ label: option });
    return;
  }
  await focusOn(panel, dropdown);
  await dropdown.click();
  await dropdown.getByRole('option', { name: option, exact: true }).click();
}

/** What a dropdown shows. */
export const chosen = (panel, label) => () =>
  panel
    .getByRole('combobox', { name: label })
    .evaluate((dropdown) => dropdown.displayValue ?? dropdown.selectedOptions[0].text);

export async function openColumns(panel) {
  const link = panel.getByRole('button', { name: 'Columns', exact: true });
  if ((await link.getAttribute('aria-expanded')) === 'false') await link.click();
}

/** The column's row of the Columns view, open on its facts. */
export async function openColumn(panel, name) {
  await openColumns(panel);
  const row = panel.getByRole('listitem', { name, exact: true });
  if ((await row.locator('.name').getAttribute('aria-expanded')) === 'false')
    await row.locator('.name').click();
  return row;
}

export async function exportAs(panel, item) {
  await panel.getByRole('button', { name: 'Export', exact: true }).click();
  await panel.locator('.sheet').getByRole('button', { name: item }).click();
}

export async function fill(panel, label, text) {
  const field = panel.getByRole('textbox', { name: label });
  await field.fill(text);
  await field.press('Enter');
}

/** The cells of the table with this name, row by row. */
export function rowsOf(panel, name) {
  const rows = panel.getByRole('region', { name, exact: true }).locator('tbody tr');
  return () => rows.evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export const savedSettings = (code, name) => () =>
  JSON.parse(readFileSync(join(code.folder, `${name}.fairness.json`), 'utf8'));

/** With FAIR_AUDIT_SCREENSHOTS set to a folder, saves the window there in each theme. */
export async function photograph(code, name) {
  const folder = process.env.FAIR_AUDIT_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  for (const theme of ['high-contrast', 'dark', 'light']) {
    await code.setTheme(theme);
    await code.screenshot(join(folder, `${name}-${theme}.png`));
  }
}

export async function followLink(code, panel, name, line) {
  await focusOn(panel, panel.getByRole('button', { name }).first());
  await press(panel, name);
  await expect.poll(code.cursor).toEqual({ line, column: 1 });
}

/** Whether all of it can be seen with no scrolling. */
export const isInView = (locator) =>
  locator.first().evaluate((element) => {
    const { top, left, bottom, right, height } = element.getBoundingClientRect();
    return (
      height > 0 &&
      top >= -1 &&
      left >= 0 &&
      bottom <= globalThis.innerHeight &&
      right <= globalThis.innerWidth
    );
  });

/** The texts that cover part of an earlier one. */
export const overlapping = (texts) =>
  texts.evaluateAll((all) => {
    const boxes = all.map((each) => each.getBoundingClientRect());
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    return all
      .filter((_, at) => boxes.slice(0, at).some((other) => meet(boxes[at], other)))
      .map(({ textContent }) => textContent);
  });
