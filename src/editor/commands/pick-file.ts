import { Uri, window, workspace } from 'vscode';
import { decodeText } from '../../table/formats/encodings';
import type { FileKind, TextFile } from '../panels/protocol';
import { baseName, folderOf, isSame, namesBeside, openDocumentOf } from '../tables';

/** The file of each kind that was last read for each table. */
const lastPicked = new Map<string, Partial<Record<FileKind, Uri>>>();

export function pickedFor(table: Uri | undefined): Uri[] {
  return Object.values(lastPicked.get(`${table}`) ?? {});
}

/** Offers the files of a kind, such as *.model.json, beside the table and in the workspace, and any other through a dialog. */
export async function pickJsonFile(kind: FileKind, table?: Uri): Promise<TextFile | undefined> {
  const folder = table && folderOf(table);
  const beside = (table ? await namesBeside(table) : [])
    .filter((name) => name.endsWith(`${kind}.json`))
    .map((name) => Uri.joinPath(folder!, name));
  const elsewhere = await workspace.findFiles(`**/*${kind}.json`, '**/node_modules/**', 200);
  const found = [...beside, ...elsewhere.filter((uri) => !beside.some((other) => isSame(uri, other)))];
  const items = [
    ...found.map((uri) => ({
      label: baseName(uri),
      description: workspace.asRelativePath(folderOf(uri)),
      uri,
    })),
    { label: 'Another file…', uri: undefined },
  ];
  const title = kind === 'audit' ? 'Choose a saved audit' : `Choose a ${kind} file`;
  const picked = await window.showQuickPick(items, { placeHolder: title });
  const uri =
    picked &&
    (picked.uri ??
      (await window.showOpenDialog({ title, defaultUri: folder, filters: { JSON: ['json'] } }))?.[0]);
  if (!uri) return undefined;
  lastPicked.set(`${table}`, { ...lastPicked.get(`${table}`), [kind]: uri });
  const [name, document] = [baseName(uri), openDocumentOf(uri)];
  const text = document?.isDirty ? document.getText() : decodeText(await workspace.fs.readFile(uri), name);
  return { name, text };
}
