import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { FileType, Uri, workspace } from 'vscode';
import { isSettingsName } from '../../table/formats/file-names';

/** Whether two files, or two folders, hold the same bytes. Nothing is read unless all names and sizes agree. */
export async function haveSameContents(a: Uri, b: Uri): Promise<boolean> {
  try {
    const pairs = await pairedFiles(a, b);
    if (!pairs?.length) return false;
    for (const [one, other] of pairs) if ((await digestOf(one)) !== (await digestOf(other))) return false;
    return true;
  } catch {
    return false;
  }
}

async function pairedFiles(a: Uri, b: Uri): Promise<[Uri, Uri][] | undefined> {
  const stats = await Promise.all([a, b].map((uri) => workspace.fs.stat(uri)));
  const [isFolder, isOtherFolder] = stats.map(({ type }) => (type & FileType.Directory) !== 0);
  if (isFolder !== isOtherFolder) return undefined;
  if (!isFolder) return stats[0].size === stats[1].size ? [[a, b]] : undefined;
  const [names, others] = await Promise.all([a, b].map(namesIn));
  if (names.join('/') !== others.join('/')) return undefined;
  const pairs: [Uri, Uri][][] = [];
  for (const name of names) {
    const inner = await pairedFiles(Uri.joinPath(a, name), Uri.joinPath(b, name));
    if (!inner) return undefined;
    pairs.push(inner);
  }
  return pairs.flat();
}

/** Settings are passed over: a copy's may have been mended already. */
async function namesIn(folder: Uri): Promise<string[]> {
  const entries = await workspace.fs.readDirectory(folder);
  return entries.flatMap(([name]) => (isSettingsName(name) ? [] : name)).sort();
}

async function digestOf(file: Uri): Promise<string> {
  const hash = createHash('sha256');
  const chunks = file.scheme === 'file' ? createReadStream(file.fsPath) : [await workspace.fs.readFile(file)];
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}
