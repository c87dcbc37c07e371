import { Range, type TextDocument, type Uri } from 'vscode';
import { isNoisy } from '../table/privatized';
import { readableSettings } from '../table/settings';
import { readSettingsText } from './settings-file';

/** Enough for a `sep=` line and a title above the header. */
const HEAD_LINES = 12;

/** A cheap look, with no worker, for whether the header or the settings declare a privatized column. */
export async function declaresPrivatized(document: TextDocument): Promise<boolean> {
  return (
    /\(\s*ldp\b/i.test(document.getText(new Range(0, 0, HEAD_LINES, 0))) ||
    settingsDeclarePrivatized(document.uri)
  );
}

async function settingsDeclarePrivatized(table: Uri): Promise<boolean> {
  const { privatized = {} } = readableSettings(await readSettingsText(table).catch(() => undefined));
  return Object.values(privatized).some(isNoisy);
}
