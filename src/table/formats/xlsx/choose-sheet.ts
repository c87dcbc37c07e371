import { UserError } from '../../../common/errors';
import { flagHint, say } from '../../../common/message';
import { quoted, quotedList } from '../../../common/words';
import { isFilled, type Sheet } from './sheet-reader';
import type { Tab } from './workbook';

/** A cover sheet or a page of notes has one column, or too few rows. */
function tableTest(): (sheet: Sheet) => boolean {
  let [seen, wide] = [0, 0];
  return ({ rows, lines }) => {
    // The last row may have been cut short, so it is looked at again.
    const isWide = (line?: number): number => Number(rows[line!]?.filter(isFilled).length > 1);
    for (; seen < lines.length - 1; seen++) wide += isWide(lines[seen]);
    return wide + isWide(lines.at(-1)) > 2;
  };
}

/** The sheet to read, and the names of the other visible ones that hold a table. */
export async function chooseSheet(tabs: Tab[], wanted?: string): Promise<{ tab: Tab; others: string[] }> {
  const [tables, filled]: Tab[][] = [[], []];
  const visible = tabs.filter(({ isHidden }) => !isHidden);
  for (const tab of visible) {
    const start = await tab.read(tableTest());
    if (tableTest()(start)) tables.push(tab);
    if (start.lines.length > 0) filled.push(tab);
  }
  const hidden = tabs.filter(({ isHidden }) => isHidden);
  const plain = (name: string): string => name.trim().toLowerCase();
  let tab = tabs.find(({ name }) => wanted !== undefined && plain(name) === plain(wanted));
  if (wanted !== undefined && !tab)
    throw whichSheet(`There is no sheet ${quoted(wanted)} with cells.`, [...visible, ...hidden]);
  tab ??= tables.at(0);
  if (!tab) {
    for (const each of hidden)
      if (tableTest()(await each.read(tableTest())))
        throw whichSheet(`No visible sheet holds a table, and ${quoted(each.name)} is hidden.`, [
          ...filled,
          ...hidden,
        ]);
    tab = filled.at(0) ?? visible.at(0);
  }
  if (!tab)
    throw new UserError(
      'empty-file',
      'The workbook shows no sheet with cells.',
      'Add one that holds the table.',
    );
  return { tab, others: tables.filter((other) => other !== tab).map(({ name }) => name) };
}

function whichSheet(cause: string, tabs: Tab[]): UserError {
  const names = tabs.map(({ name }) => name);
  const answers = tabs.map(({ name, isHidden }) => ({
    title: `Read ${quoted(name)}${isHidden ? ', which is hidden' : ''}`,
    settings: { sheet: name },
  }));
  const remedy = say`Use one of ${quotedList(names, 20)}${flagHint('sheet')}.`;
  return new UserError('unknown-sheet', cause, remedy, undefined, answers);
}
