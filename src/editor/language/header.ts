import { Range, type TextDocument } from 'vscode';
import type { HeaderResult } from '../../analyses/columns/header';
import type { WorkerClient } from '../../runtime/client';

/** Enough for a title above the header, and for the rows that show the separator. */
const HEAD_LINES = 30;

const known = new WeakMap<TextDocument, { key: string; header?: HeaderResult }>();

/** Every open table is asked this, so the worker gets its first lines alone, and only when they have changed. */
export async function summarizeHeader(
  document: TextDocument,
  settingsText: string | undefined,
  worker: WorkerClient,
): Promise<HeaderResult | undefined> {
  const text = document.getText(new Range(0, 0, HEAD_LINES, 0));
  const key = JSON.stringify([text, settingsText]);
  if (known.get(document)?.key === key) return known.get(document)!.header;
  const file = `head of ${document.uri}`;
  const table = { file, version: key, content: () => ({ kind: 'text', text }) as const };
  const outcome = await worker.run('header', {}, { table, settingsText });
  worker.close(file);
  const header = outcome.type === 'result' ? outcome.result : undefined;
  known.set(document, { key, header });
  return header;
}
