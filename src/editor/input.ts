import { Disposable, RelativePattern, type TextDocument, Uri, window, workspace } from 'vscode';
import { UserError } from '../common/errors';
import type { SettingsChange, Subjects } from '../options/changes';
import type { JobInput, TableVersion } from '../runtime/client';
import { isUtf8 } from '../table/formats/encodings';
import { showWarning } from './messages';
import { versionOfOthers, watchOthers } from './other-files';
import { loadSettingsCode, readSettingsText, settingsUriOf, writeSettings } from './settings-file';
import { baseName, fileOf, folderOf, isSame, openDocumentOf, tabsOf } from './tables';

/** A document's version starts again each time that it is opened, so each opening gets a number. */
const openings = new WeakMap<TextDocument, number>();
let openingCount = 0;
const toldOfEdits = new Set<string>();

/** A table as the user now sees it. Unless it has unsaved edits, the worker reads the file itself. */
export async function readInput(uri: Uri): Promise<JobInput> {
  const settingsText = await readSettingsText(uri);
  const table = await readTable(uri);
  return {
    settingsText,
    table: { ...table, version: `${table.version} ${await versionOfOthers(uri, settingsText)}` },
  };
}

async function readTable(uri: Uri): Promise<TableVersion> {
  const file = uri.toString();
  const document = openDocumentOf(uri);
  if (document && (document.isDirty || uri.scheme !== 'file')) {
    if (!openings.has(document)) openings.set(document, ++openingCount);
    const version = `edit ${openings.get(document)} ${document.version}`;
    return { file, version, content: () => ({ kind: 'text', text: document.getText() }) };
  }
  sayIfEditsAreHidden(uri);
  const { mtime, size } = await workspace.fs.stat(uri).then(undefined, () => {
    throw new UserError(
      'cannot-read',
      `${baseName(uri)} is no longer there.`,
      'Restore it, or audit it in its new place.',
    );
  });
  const named = document?.encoding ?? workspace.getConfiguration('files', uri).get('encoding', 'utf8');
  const encoding = isUtf8(named) ? 'utf8' : named;
  return {
    file,
    version: `disk ${mtime} ${size} ${encoding}`,
    content: async () =>
      uri.scheme === 'file'
        ? { kind: 'path', path: uri.fsPath, encoding }
        : { kind: 'bytes', bytes: await workspace.fs.readFile(uri), encoding },
  };
}

/** VS Code gives extensions no document of over 50 MB, and no other editor's edits. */
function hasHiddenEdits(uri: Uri): boolean {
  return tabsOf(uri).some(({ isDirty }) => isDirty) && !openDocumentOf(uri);
}

/** Once, until the file is saved. */
function sayIfEditsAreHidden(uri: Uri): void {
  if (!hasHiddenEdits(uri)) return void toldOfEdits.delete(uri.toString());
  if (toldOfEdits.has(uri.toString())) return;
  toldOfEdits.add(uri.toString());
  showWarning(
    `Fair Audit read the saved ${baseName(uri)}. Save it to include your edits: VS Code shares them only for text of up to 50 MB.`,
  );
}

/** Calls the listener whenever `readInput` may give something new. */
export function watchInput(table: Uri, listener: () => void): Disposable {
  const others = watchOthers(table, listener);
  const onFile = (uri: Uri): void => {
    if (isSame(uri, settingsUriOf(table))) others.refresh();
    if (isSame(uri, table) || isSame(uri, settingsUriOf(table))) listener();
  };
  const folder = workspace.createFileSystemWatcher(new RelativePattern(folderOf(settingsUriOf(table)), '*'));
  return Disposable.from(
    others,
    folder,
    folder.onDidChange(onFile),
    folder.onDidCreate(onFile),
    folder.onDidDelete(onFile),
    workspace.onDidChangeTextDocument(({ document }) => onFile(document.uri)),
    workspace.onDidOpenTextDocument(({ uri }) => onFile(uri)),
    workspace.onDidCloseTextDocument(({ uri }) => onFile(uri)),
    window.tabGroups.onDidChangeTabs(({ changed }) => {
      if (changed.some((tab) => isSame(fileOf(tab), table)) && hasHiddenEdits(table)) listener();
    }),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('files.encoding') && listener()),
  );
}

/** Where a panel gets its jobs' input, and keeps the user's choices. */
export interface InputStore {
  read(): Promise<JobInput>;
  change(change: SettingsChange, subjects?: Subjects): Promise<void>;
  watch(listener: () => void): Disposable;
}

export function storeOf(table: Uri | undefined): InputStore {
  if (table) {
    return {
      read: () => readInput(table),
      change: (change, subjects) => writeSettings(table, change, subjects),
      watch: (listener) => watchInput(table, listener),
    };
  }
  let settingsText: string | undefined;
  return {
    read: async () => ({ settingsText }),
    async change(change) {
      const { changeSettings } = await loadSettingsCode();
      settingsText = changeSettings(settingsText, change);
    },
    watch: () => Disposable.from(),
  };
}
