import { open } from 'node:fs/promises';
import { commands, Disposable, FileType, RelativePattern, type Uri, workspace } from 'vscode';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { mayBeTableName } from '../table/formats/file-names';
import { startsLikeTable } from '../table/formats/json/sniff';
import { hasEnding, SHARED_ENDINGS, startsLikeModel } from './model-files';
import { globOfEnding, NOT_SEARCHED, openDocumentOf, statIfAny } from './tables';

/** Each is searched by itself, so that a folder of texts cannot use up the others' share. */
const GLOBS = SHARED_ENDINGS.map(globOfEnding);
const MOST_FILES = 5000;
/** Enough for the first record of a wide table, and the start of the second. */
const HEAD_BYTES = 32_768;
const DEBOUNCE_MS = 200;

const KINDS = {
  jsonTables: (path: string, head: string) =>
    hasEnding(path, ['json']) && mayBeTableName(path) && startsLikeTable(head),
  models: (_: string, head: string) => startsLikeModel(head),
};
const known = { jsonTables: new Map<string, Uri>(), models: new Map<string, Uri>() };

export const knownFiles = (kind: keyof typeof KINDS): Uri[] => [...known[kind].values()];

/** A menu can ask only about names, and most .json and .txt files are no table and no model. This lists those that are. */
export class KnownFiles {
  private readonly waiting = new Map<string, Uri>();
  private readonly listeners: Disposable;
  private timer?: NodeJS.Timeout;

  constructor() {
    const watchers = GLOBS.map((glob) => workspace.createFileSystemWatcher(glob));
    this.listeners = Disposable.from(
      ...watchers.flatMap((watcher) => [
        watcher,
        watcher.onDidCreate((uri) => this.check([uri])),
        watcher.onDidChange((uri) => this.check([uri])),
        watcher.onDidDelete((uri) => this.check([uri])),
      ]),
      // The watcher names a new folder, and not the files in it.
      workspace.onDidCreateFiles(({ files }) => this.search(files)),
      workspace.onDidRenameFiles(({ files }) => this.search(files.map(({ newUri }) => newUri))),
      workspace.onDidChangeWorkspaceFolders(({ added }) => this.search(added.map(({ uri }) => uri))),
      workspace.onDidOpenTextDocument(({ uri }) => this.check([uri])),
    );
    this.check(workspace.textDocuments.map(({ uri }) => uri));
    void this.search(workspace.workspaceFolders?.map(({ uri }) => uri) ?? []);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private async search(folders: readonly Uri[]): Promise<void> {
    for (const folder of folders) {
      const stat = await statIfAny(folder);
      if (!stat || !(stat.type & FileType.Directory)) continue;
      for (const glob of GLOBS)
        this.check(await workspace.findFiles(new RelativePattern(folder, glob), NOT_SEARCHED, MOST_FILES));
    }
  }

  private check(files: Uri[]): void {
    for (const file of files)
      if (hasEnding(file.path, SHARED_ENDINGS) && !file.path.includes('/node_modules/'))
        this.waiting.set(`${file}`, file);
    if (this.waiting.size > 0) this.timer ??= setTimeout(() => void this.readWaiting(), DEBOUNCE_MS);
  }

  private async readWaiting(): Promise<void> {
    const kinds = Object.keys(KINDS) as (keyof typeof KINDS)[];
    const before = kinds.map((kind) => knownFiles(kind).join());
    for (const [key, file] of this.waiting) {
      this.waiting.delete(key);
      const head = await headOf(file);
      for (const kind of kinds)
        if (KINDS[kind](file.path, head)) known[kind].set(key, file);
        else known[kind].delete(key);
    }
    this.timer = undefined;
    for (const [at, kind] of kinds.entries())
      if (knownFiles(kind).join() !== before[at])
        await commands.executeCommand('setContext', `fairAudit.${kind}`, knownFiles(kind));
  }
}

/** Empty where it cannot be read. */
export const headOf = (file: Uri): Promise<string> => readHead(file).catch(() => '');

/** Another file system would have to fetch the whole file, so there only an open one is looked at. */
async function readHead(file: Uri): Promise<string> {
  if (file.scheme !== 'file') return openDocumentOf(file)?.getText().slice(0, HEAD_BYTES) ?? '';
  const handle = await open(file.fsPath);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(HEAD_BYTES), 0, HEAD_BYTES, 0);
    const head = buffer.subarray(0, bytesRead);
    return new TextDecoder(getBOMEncoding(head) ?? 'utf-8').decode(head);
  } finally {
    await handle.close();
  }
}
