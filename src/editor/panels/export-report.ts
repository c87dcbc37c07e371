import { type Uri, window } from 'vscode';
import type { InputStore } from './input-store';
import type { ReportRequest } from './protocol';
import { baseName, openDocumentOf } from '../tables';
import type { Workers } from '../workers';
import { writeWithJob } from '../commands/write';

export async function exportReport(
  workers: Workers,
  table: Uri | undefined,
  { holdsRows, ...request }: ReportRequest,
  store: InputStore,
): Promise<void> {
  const choices = ['Leave out individuals’ rows', 'Include individuals’ rows'];
  const choice = holdsRows ? await window.showQuickPick(choices, { title: 'Export report' }) : choices[0];
  if (choice === undefined) return;
  const file = table && { name: baseName(table), isUnsaved: openDocumentOf(table)?.isDirty };
  const params = { ...request, file, includeRows: choice === choices[1] };
  await writeWithJob(workers, table, 'saveReport', params, store);
}
