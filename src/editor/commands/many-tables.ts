import { type Uri, workspace } from 'vscode';
import { toProblem } from '../../common/errors';
import type { Part } from '../../runtime/summary-report';
import { readInput, storeOf } from '../input';
import { baseName, openDocumentOf } from '../tables';
import { outcomeWithProgress, type Workers } from '../workers';
import { writeWithJob } from './write';

/** Several tables give one report, each under its own settings. `release` hears when a table is done with. */
export async function reportOnTables(
  workers: Workers,
  job: 'auditSection' | 'verifySection',
  tables: Uri[],
  release: (table: Uri) => void,
): Promise<void> {
  const parts: Part[] = [];
  for (const [at, table] of tables.entries()) {
    const path = table.scheme === 'file' ? table.fsPath : workspace.asRelativePath(table);
    const params = { path, isUnsaved: openDocumentOf(table)?.isDirty };
    const title = `${baseName(table)} (${at + 1} of ${tables.length})`;
    const outcome = await readInput(table).then(
      (input) => outcomeWithProgress(workers, title, input, job, params),
      (error) => ({ type: 'problem', problem: toProblem(error) }) as const,
    );
    release(table);
    if (outcome.type === 'cancelled') return;
    parts.push(outcome.type === 'result' ? outcome.result : { path, problem: outcome.problem });
  }
  await writeWithJob(workers, tables[0], 'saveSummary', { parts }, storeOf(undefined), tables.slice(1));
}
