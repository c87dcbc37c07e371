import { type Uri, window, workspace } from 'vscode';
import { decodeText } from '../../table/formats/encodings';
import type { TextFile } from '../panels/protocol';
import { baseName, distinct, filesBeside, folderOf, itemOf, NOT_SEARCHED, openDocumentOf } from '../tables';

/** The file of each kind that was last read for each table. */
const lastPicked = new Map<string, Record<string, Uri>>();

export function pickedFor(table: Uri | undefined): Uri[] {
  return Object.values(lastPicked.get(`${table}`) ?? {});
}

/** So that no export replaces it. */
export function notePicked(table: Uri | undefined, kind: 'audit' | 'classifier' | 'model', file: Uri): void {
  lastPicked.set(`${table}`, { ...lastPicked.get(`${table}`), [kind]: file });
}

/** Offers these files, and any other through a dialog that starts beside `near`. */
export async function pickAmong(
  items: (ReturnType<typeof itemOf> & { detail?: string })[],
  title: string,
  filters: Record<string, string[]>,
  near?: Uri,
): Promise<Uri | undefined> {
  const another = { label: 'Another file…', uri: undefined, alwaysShow: true };
  const picked = await window.showQuickPick([...items, another], {
    placeHolder: title,
    matchOnDescription: true,
  });
  if (!picked) return undefined;
  return (
    picked.uri ?? (await window.showOpenDialog({ title, defaultUri: near && folderOf(near), filters }))?.[0]
  );
}

/** Files such as *.audit.json, beside the table and in the workspace. */
export async function filesOfKind(kind: 'audit' | 'classifier', table?: Uri): Promise<Uri[]> {
  const beside = (table ? await filesBeside(table) : []).filter(({ path }) => path.endsWith(`${kind}.json`));
  return distinct([...beside, ...(await workspace.findFiles(`**/*${kind}.json`, NOT_SEARCHED, 200))]);
}

export async function pickAudit(table?: Uri): Promise<TextFile | undefined> {
  const items = (await filesOfKind('audit', table)).map(itemOf);
  const file = await pickAmong(items, 'Choose a saved audit', { JSON: ['json'] }, table);
  if (!file) return undefined;
  notePicked(table, 'audit', file);
  return readAsSeen(file);
}

export async function readAsSeen(file: Uri): Promise<TextFile> {
  const [name, document] = [baseName(file), openDocumentOf(file)];
  const text = document?.isDirty ? document.getText() : decodeText(await workspace.fs.readFile(file), name);
  return { name, text };
}
