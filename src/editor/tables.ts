import { posix } from 'node:path';
import {
  type DocumentSelector,
  type FileRenameEvent,
  type FileStat,
  type Tab,
  TabInputCustom,
  TabInputText,
  type TextDocument,
  Uri,
  window,
  workspace,
} from 'vscode';
import { mayBeTableName, TABLE_ENDINGS } from '../table/formats/file-names';

/** Tables are matched by name, because other extensions change their language id. */
const TABLE_GLOB = '**/*.[cCtT][sS][vV]';
const ANY_TABLE_GLOB = '**/*.{[cCtT][sS][vV],csv.gz,tsv.gz,parquet,xlsx,jsonl,jsonl.gz,ndjson,data}';
export const NOT_SEARCHED = '**/{node_modules,.git,.venv}/**';
export const TABLES: DocumentSelector = { pattern: TABLE_GLOB };

/** In any letter case. */
export const globOfEnding = (ending: string): string =>
  `**/*.${ending.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)}`;

export function baseName(uri: Uri): string {
  return posix.basename(uri.path);
}

export function isSame(a: Uri | undefined, b: Uri | undefined): boolean {
  return a?.toString() === b?.toString();
}

/** Whether it is that file, or lies in that folder. */
export const isWithin = (uri: Uri, other: Uri): boolean => `${uri}/`.startsWith(`${other}/`);

/** Where a file now is, if it or a folder above it was renamed. */
export function renamed(uri: Uri, { files }: FileRenameEvent): Uri | undefined {
  const moved = files.find(({ oldUri }) => isWithin(uri, oldUri));
  return moved?.newUri.with({ path: moved.newUri.path + uri.path.slice(moved.oldUri.path.length) });
}

/** A version from Git has a query that names the table again, so the files that go with it are the working copy's. */
export function workingCopyOf(uri: Uri): Uri {
  const isVersion = uri.query !== '' && !workspace.fs.isWritableFileSystem(uri.scheme);
  return uri.with({
    scheme: isVersion ? 'file' : uri.scheme,
    query: isVersion ? '' : uri.query,
    fragment: '',
  });
}

export function tabsOf(uri: Uri): Tab[] {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  return tabs.filter((tab) => isSame(fileOf(tab), uri));
}

export function fileOf({ input }: Tab): Uri | undefined {
  return input instanceof TabInputText || input instanceof TabInputCustom ? input.uri : undefined;
}

export const statIfAny = (uri: Uri): Thenable<FileStat | undefined> =>
  workspace.fs.stat(uri).then(undefined, () => undefined);

export const exists = (uri: Uri): Thenable<boolean> => statIfAny(uri).then(Boolean);

/** The first of a.csv, a-2.csv, a-3.csv… that is not taken. */
export async function freeName(stem: Uri, ending: string, isTaken = exists): Promise<Uri> {
  for (let copy = 1; ; copy++) {
    const uri = stem.with({ path: `${stem.path}${copy > 1 ? `-${copy}` : ''}${ending}` });
    if (!(await isTaken(uri))) return uri;
  }
}

export function openDocumentOf(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find((document) => isSame(document.uri, uri));
}

/** The tab is asked, not the editor: a file over 50 MB has no editor that extensions can see. */
export function activeFile(): Uri | undefined {
  const { activeTab } = window.tabGroups.activeTabGroup;
  return activeTab && fileOf(activeTab);
}

export function activeTable(): Uri | undefined {
  const uri = activeFile();
  return uri && mayBeTableName(uri.path) ? uri : undefined;
}

export async function browseForTable(near?: Uri, title = 'Choose a table'): Promise<Uri | undefined> {
  const defaultUri = near && folderOf(near);
  return (await window.showOpenDialog({ title, defaultUri, filters: { Tables: TABLE_ENDINGS } }))?.[0];
}

export const findTables = (): Thenable<Uri[]> => workspace.findFiles(ANY_TABLE_GLOB, NOT_SEARCHED, 2000);

/** A quick pick's entry for a file. */
export const itemOf = (uri: Uri): { uri: Uri; label: string; description: string } => ({
  uri,
  label: baseName(uri),
  description: posix.dirname(workspace.asRelativePath(uri)).replace(/^\.$/, ''),
});

/** Each file once, where it first comes. */
export const distinct = (files: Uri[]): Uri[] => [...new Map(files.map((uri) => [`${uri}`, uri])).values()];

export async function pickTable(): Promise<Uri | undefined> {
  const found = await findTables();
  if (found.length === 0) return browseForTable();
  const items = found.map(itemOf).sort((a, b) => a.label.localeCompare(b.label));
  return (await window.showQuickPick(items, { placeHolder: 'Choose a table', matchOnDescription: true }))
    ?.uri;
}

export const folderOf = (uri: Uri): Uri => Uri.joinPath(uri, '..');

export async function filesBeside(file: Uri): Promise<Uri[]> {
  return (await namesBeside(file)).map((name) => Uri.joinPath(folderOf(file), name));
}

export async function namesBeside(file: Uri): Promise<string[]> {
  const entries = await workspace.fs.readDirectory(folderOf(file)).then(undefined, () => []);
  return entries.map(([name]) => name);
}
