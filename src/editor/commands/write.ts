import { commands, type Uri, window } from 'vscode';
import { UserError } from '../../common/errors';
import { joined, quotedColumns, say } from '../../common/message';
import { isSameInput } from '../../runtime/client';
import type { JobParams, JobResult, WriteJob } from '../../runtime/registry';
import { formatNamed } from '../../table/formats/file-names';
import { type InputStore, storeOf } from '../input';
import { showProblem, unlinked } from '../messages';
import type { ReportRequest } from '../panels/protocol';
import { baseName, openDocumentOf } from '../tables';
import { outcomeWithProgress, type Workers } from '../workers';
import { askWhere, deliver, refuseInputs } from './destination';
import { pickedFor } from './pick-file';

const WRITES: Record<WriteJob, { title: string; ending: string; opens?: boolean; advice?: string }> = {
  privatize: {
    title: 'Privatize column',
    ending: '-privatized.csv',
    opens: true,
    advice: 'Share only this copy: a second one of the same people would give more away.',
  },
  saveModel: {
    title: 'Save model',
    ending: '.model.json',
    advice: 'To use it, right-click a table and choose Fair Audit, then Apply model.',
  },
  saveReport: { title: 'Export report: HTML, or Markdown if the name ends in .md', ending: '-report.html' },
  saveSummary: {
    title: 'One report of these tables: HTML, or Markdown if the name ends in .md',
    ending: '-and-others-report.html',
  },
  saveAudit: { title: 'Save audit', ending: '.audit.json', advice: 'A later audit can be compared with it.' },
  writeForm: {
    title: 'Write the example page',
    ending: '-form.html',
    opens: true,
    advice: 'Open it in a browser to try it.',
  },
  saveTable: { title: 'Export table', ending: '-table.csv', opens: true },
  exportPhi: { title: 'Export the Φ table', ending: '-phi.csv', opens: true },
  exportCells: { title: 'Export cells', ending: '-cells.csv', opens: true },
  exportQuestionnaire: { title: 'Save the questionnaire', ending: '.questionnaire.json' },
  exportRules: { title: 'Export the questions and when to stop', ending: '-rules.csv', opens: true },
  exportQuestions: { title: 'Export each row’s questions', ending: '-questions.csv', opens: true },
  writeMinimized: { title: 'Write the smaller table', ending: '-minimized.csv', opens: true },
  writeNeeded: {
    title: 'Write the table with only what the model needs',
    ending: '-needed.csv',
    opens: true,
  },
  predict: {
    title: 'Save the predictions',
    ending: '-predictions.csv',
    opens: true,
  },
};

const COPIES: WriteJob[] = ['privatize', 'writeMinimized', 'writeNeeded', 'predict'];

/** Asks where to put a job's new file, runs the job, and says what it did. */
export async function writeWithJob<Name extends WriteJob>(
  workers: Workers,
  table: Uri | undefined,
  job: Name,
  params: Omit<JobParams<Name>, 'out'>,
  store = storeOf(table),
  otherTables: Uri[] = [],
): Promise<void> {
  const { title, ending: usual, opens, advice } = WRITES[job];
  // Only Parquet keeps the types of a Parquet file's columns.
  const keepsTypes = COPIES.includes(job) && table && formatNamed(table.path) === 'parquet';
  const ending = keepsTypes ? usual.replace('.csv', '.parquet') : usual;
  const input = await store.read();
  // Training reads no model, so a new one may replace the last.
  const out = await askWhere(title, ending, table, job === 'saveModel' ? [] : pickedFor(table));
  if (!out) return;
  for (const other of otherTables) await refuseInputs(out, other, pickedFor(other));
  if (!isSameInput(input, await store.read())) {
    throw new UserError(
      'file-changed',
      'The table or its settings changed in the meantime, so nothing was written.',
      'Try again.',
    );
  }
  const result = await deliver<JobResult<WriteJob>>(out, async (path) => {
    const outcome = await outcomeWithProgress<WriteJob>(workers, title, input, job, {
      ...params,
      out: path,
    } as never);
    if (outcome.type === 'problem') showProblem(outcome.problem);
    return outcome.type === 'result' ? outcome.result : undefined;
  });
  if (!result) return;
  // Among the other texts, so that the new file does not cover the panel that asked for it.
  const viewColumn = window.visibleTextEditors.find((editor) => editor.viewColumn)?.viewColumn;
  if (opens && formatNamed(out.path) !== 'parquet')
    await commands.executeCommand('vscode.open', out, { viewColumn, preview: false });
  // The user has just chosen to keep those columns.
  const remarks = result.notices
    .filter(({ code }) => code !== 'kept-knowingly')
    .map(({ message }) => message);
  const draws =
    job === 'predict' && 'byChance' in result && result.byChance > 0
      ? `Where a row’s probability is between 0 and 1, its prediction is drawn at random, with seed ${result.seed}.`
      : undefined;
  // A notification shows only its first line.
  const changes =
    'dropped' in result
      ? say`${result.shuffled ? ', shuffled' : ''}${result.dropped.length > 0 ? say`, without ${quotedColumns(result.dropped)}` : ''}`
      : '';
  void window.showInformationMessage(
    unlinked(
      joined(
        [say`Wrote ${baseName(out)}${changes}.`, draws ?? advice ?? '', ...remarks].filter(Boolean),
        ' ',
      ),
    ),
  );
}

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
