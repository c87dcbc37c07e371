import { posix } from 'node:path';
import { type Disposable, FileType, RelativePattern, Uri, window, workspace } from 'vscode';
import { isSettingsName, mayBeTableName, settingsPathOf } from '../../table/formats/file-names';
import { showError, unlinked, withoutIcons } from '../messages';
import { readSettingsText } from '../settings-file';
import {
  baseName,
  folderOf,
  isWithin,
  filesBeside,
  NOT_SEARCHED,
  openDocumentOf,
  statIfAny,
} from '../tables';
import { PATH_SETTINGS } from '../other-files';
import { carrySettings, namedFile, settingsForCopy } from './carry';
import { haveSameContents } from './contents';
import { mayBePastedAs } from './pasted-names';

/** VS Code says that a pasted file was created, but not from which. Its original has the same bytes. */
export function followPastes(): Disposable {
  return workspace.onDidCreateFiles(({ files }) => onCreate([...files]).catch(showError));
}

async function onCreate(created: Uri[]): Promise<void> {
  const copies = (await Promise.all(created.map(possibleTables))).flat();
  if (copies.length === 0) return;
  const described = await tablesWithSettings(await findSettings());
  const isOlder = (table: Uri): boolean => !created.some((each) => isWithin(table, each));
  const doubts: (() => Promise<void>)[] = [];
  for (const copy of copies) {
    const twins = await withSameContents(copy, described.filter(isOlder));
    // Save As creates a file too, but gives it its text through a document.
    if (twins.length === 0 || (openDocumentOf(copy)?.version ?? 1) > 1) continue;
    const bare = await withSameContents(copy, (await namesakesOf(copy)).filter(isOlder));
    const original = await originalOf(copy, [...twins, ...bare], created);
    if (original) await carrySettings(original, copy, created);
    else doubts.push(() => askForOriginal(copy, twins, created));
  }
  await Promise.all(doubts.map((ask) => ask()));
}

/** A folder may be a table in parts. The tables in it bring their settings, but a path in those may lead out of it. */
async function possibleTables(uri: Uri): Promise<Uri[]> {
  const stat = await statIfAny(uri);
  if (!stat || !(stat.type & FileType.Directory)) return stat?.size && mayBeTableName(uri.path) ? [uri] : [];
  if ((await workspace.fs.readDirectory(uri)).length === 0) return [];
  const tables = [uri];
  for (const table of await tablesWithSettings(await findSettings(uri))) {
    const text = await readSettingsText(table);
    const files = await Promise.all(PATH_SETTINGS.map((key) => namedFile(key, text, table)));
    if (files.some((file) => file && !isWithin(file, uri))) tables.push(table);
  }
  return tables;
}

export function findSettings(folder?: Uri): Thenable<Uri[]> {
  const pattern = settingsPathOf('**/*');
  return workspace.findFiles(folder ? new RelativePattern(folder, pattern) : pattern, NOT_SEARCHED);
}

async function tablesWithSettings(settings: Uri[]): Promise<Uri[]> {
  const folders = new Map(settings.map((file) => [`${folderOf(file)}`, file]));
  const known = new Set(settings.map(({ path }) => path));
  const beside = await Promise.all([...folders.values()].map(filesBeside));
  return beside.flat().filter(({ path }) => !isSettingsName(path) && known.has(settingsPathOf(path)));
}

/** Files and folders anywhere in the workspace from which a paste could have got this name. */
async function namesakesOf(copy: Uri): Promise<Uri[]> {
  const start = /^[\p{L}\p{N}_-]*/u.exec(baseName(copy))![0];
  const found = await workspace.findFiles(`{**/${start}*,**/${start}*/**}`, NOT_SEARCHED);
  const paths = new Set<string>();
  for (let { path } of found)
    for (; path !== posix.dirname(path); path = posix.dirname(path))
      if (mayBePastedAs(posix.basename(path), baseName(copy))) paths.add(path);
  return [...paths].map((path) => copy.with({ path }));
}

async function withSameContents(copy: Uri, tables: Uri[]): Promise<Uri[]> {
  const areSame = await Promise.all(tables.map((table) => haveSameContents(table, copy)));
  return tables.filter((_, at) => areSame[at]);
}

/** Undefined where none has the name for it, or where those that have it differ in their settings. */
async function originalOf(copy: Uri, twins: Uri[], along: Uri[]): Promise<Uri | undefined> {
  const named = twins.filter((twin) => mayBePastedAs(baseName(twin), baseName(copy)));
  const [there, ...texts] = await Promise.all([copy, ...named].map(readSettingsText));
  const bringers = named.filter((_, at) => there !== undefined && texts[at] === there);
  const likely = bringers.length > 0 ? bringers : named;
  const settingsWith = (others: Uri[]): Promise<(string | undefined)[]> =>
    Promise.all(likely.map((twin) => settingsForCopy(twin, copy, others)));
  const [alone, together] = [await settingsWith([]), await settingsWith(along)];
  if (new Set(alone).size !== 1) return undefined;
  // Of tables that join the same file, it is the one beside which that file was copied.
  return likely.find((_, at) => alone[at] !== together[at]) ?? likely[0];
}

async function askForOriginal(copy: Uri, twins: Uri[], along: Uri[]): Promise<void> {
  const [first] = twins.map((twin) => workspace.asRelativePath(twin));
  const [question, button] =
    twins.length === 1
      ? [
          `${baseName(copy)} has the same rows as ${first}. Should it have the same settings?`,
          'Copy settings',
        ]
      : [
          `${baseName(copy)} has the same rows as ${twins.length} other tables. Whose settings should it have?`,
          'Choose…',
        ];
  if (!(await window.showWarningMessage(unlinked(question), button))) return;
  const items = twins.map((twin) => ({ label: withoutIcons(workspace.asRelativePath(twin)), twin }));
  const picked =
    items.length === 1 ? items[0] : await window.showQuickPick(items, { placeHolder: 'Which did you copy?' });
  if (picked) await carrySettings(picked.twin, copy, along);
}
