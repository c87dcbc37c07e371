import { commands, Range, TabInputText, type Uri, ViewColumn, window } from 'vscode';
import { isSame } from './tables';

/** Goes to a line, in the group that already shows the file if one does. It works on files over 50 MB too. */
export async function revealLine(uri: Uri, line: number): Promise<void> {
  const group = window.tabGroups.all.find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof TabInputText && isSame(input.uri, uri)),
  );
  const beside =
    window.tabGroups.activeTabGroup.viewColumn === ViewColumn.One ? ViewColumn.Beside : ViewColumn.One;
  await commands.executeCommand('vscode.open', uri, {
    viewColumn: group?.viewColumn ?? beside,
    selection: new Range(line - 1, 0, line - 1, 0),
  });
}
