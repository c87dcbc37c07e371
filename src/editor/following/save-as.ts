import { Disposable, type Tab, type TabChangeEvent, type Uri, window } from 'vscode';
import { mayBeTableName } from '../../table/formats/file-names';
import { showError } from '../messages';
import { activeTable, exists, fileOf, isSame, openDocumentOf, statIfAny } from '../tables';
import { carrySettings } from './carry';
import { haveSameContents } from './contents';

/** On a busy machine: from one step of the replacement to the next, and from the writing of the file to the last. */
const [STEP_MS, WRITTEN_MS] = [2000, 15_000];

/**
 * Save As has no event of its own, and over equal text it saves nothing. What it always does is to put the copy's tab
 * in the very place of the original's, and close that at once.
 */
export function followSaveAs(): Disposable {
  let places = filesByGroup();
  let [formerlyInView, inView] = [undefined as Uri | undefined, activeTable()];
  let displaced: { original: Uri; copy: Uri; isAlike: boolean; at: number } | undefined;

  function look(): void {
    places = filesByGroup();
    if (!isSame(inView, activeTable())) [formerlyInView, inView] = [inView, activeTable()];
  }

  function noteIfDisplacing(tab: Tab): void {
    const { viewColumn, tabs } = tab.group;
    const [original, copy] = [places.get(viewColumn)?.[tabs.indexOf(tab)], fileOf(tab)];
    if (!original || !copy || tab.isPreview || isSame(original, copy)) return;
    if (!mayBeTableName(original.path) || !mayBeTableName(copy.path)) return;
    displaced = { original, copy, isAlike: haveSameText(original, copy), at: Date.now() };
  }

  async function onTabs({ opened, changed, closed }: TabChangeEvent): Promise<void> {
    for (const tab of [...opened, ...changed]) noteIfDisplacing(tab);
    look();
    if (!displaced || closed.length === 0) return;
    const { original, copy, isAlike, at } = displaced;
    displaced = undefined;
    const isReplaced = isSame(formerlyInView, original) && isSame(inView, copy);
    if (!isReplaced || Date.now() - at > STEP_MS || !closed.some((tab) => isSame(fileOf(tab), original)))
      return;
    // A rename replaces a tab too, and so may a limit on their number.
    if (!(await exists(original))) return;
    if (isAlike || (await isJustWritten(copy)) || (await haveSameContents(original, copy)))
      await carrySettings(original, copy);
  }

  return Disposable.from(
    window.tabGroups.onDidChangeTabs((event) => onTabs(event).catch(showError)),
    window.tabGroups.onDidChangeTabGroups(look),
  );
}

const filesByGroup = (): Map<number, (Uri | undefined)[]> =>
  new Map(window.tabGroups.all.map(({ viewColumn, tabs }) => [viewColumn, tabs.map(fileOf)]));

function haveSameText(a: Uri, b: Uri): boolean {
  const [one, other] = [a, b].map(openDocumentOf);
  return !!one && one.lineCount === other?.lineCount && one.getText() === other.getText();
}

async function isJustWritten(file: Uri): Promise<boolean> {
  const stat = await statIfAny(file);
  return !!stat && Date.now() - stat.mtime < WRITTEN_MS;
}
