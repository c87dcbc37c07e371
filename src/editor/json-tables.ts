import { open } from 'node:fs/promises';
import { commands, Disposable, FileType, RelativePattern, type Uri, workspace } from 'vscode';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { mayBeTableName } from '../table/formats/file-names';
import { startsLikeTable } from '../table/formats/json/sniff';
import { NOT_SEARCHED, openDocumentOf, statIfAny } from './tables';

const JSON_FILES = '**/*.[jJ][sS][oO][nN]';
const MOST_FILES = 5000;
/** Enough for the first record of a wide table, and the start of the second. */
const HEAD_BYTES = 32_768;
const DEBOUNCE_MS = 200;

/** A menu can ask only about names, and most .json files are no table. This keeps the list of those that are. */
export class JsonTables {
  private readonly tables = new Map<string, Uri>();
  private readonly waiting = new Map<string, Uri>();
  private readonly listeners: Disposable;
  private timer?: NodeJS.Timeout;

  constructor() {
    const watcher = workspace.createFileSystemWatcher(JSON_FILES);
    this.listeners = Disposable.from(
      watcher,
      watcher.onDidCreate((uri) => this.check([uri])),
      watcher.onDidChange((uri) => this.check([uri])),
      watcher.onDidDelete((uri) => this.check([uri])),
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
      if (stat && stat.type & FileType.Directory)
        this.check(
          await workspace.findFiles(new RelativePattern(folder, JSON_FILES), NOT_SEARCHED, MOST_FILES),
        );
    }
  }

  private check(files: Uri[]): void {
    for (const file of files)
      if (/\.json$/i.test(file.path) && mayBeTableName(file.path) && !file.path.includes('/node_modules/'))
        this.waiting.set(`${file}`, file);
    if (this.waiting.size > 0) this.timer ??= setTimeout(() => void this.readWaiting(), DEBOUNCE_MS);
  }

  private async readWaiting(): Promise<void> {
    const before = [...this.tables.keys()].join();
    for (const [key, file] of this.waiting) {
      this.waiting.delete(key);
      if (startsLikeTable(await headOf(file).catch(() => ''))) this.tables.set(key, file);
      else this.tables.delete(key);
    }
    this.timer = undefined;
    if ([...this.tables.keys()].join() !== before)
      await commands.executeCommand('setContext', 'fairAudit.jsonTables', [...this.tables.values()]);
  }
}

/** Another file system would have to fetch the whole file, so there only an open one is looked at. */
async function headOf(file: Uri): Promise<string> {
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
