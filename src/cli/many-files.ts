import type { Command } from '../analyses/analysis';
import { describeSummary, problemRow, resultRow, worstFirst } from '../analyses/summary';
import { unlessRefused } from '../common/errors';
import { inAnyScript } from '../render/terminal';
import type { FileRun } from '../runtime/library';
import { write } from './output';

export { listEntry, runOnEach } from '../runtime/many-files';

/** For the only file of a gate. The problem has been printed, and may be that the report cannot be written. */
export async function reportProblem(
  { file, problem, context }: FileRun,
  out: string,
  includeRows?: boolean,
): Promise<void> {
  const { problemSection, writeSummaryReport } = await import('../runtime/summary-report');
  const section = await problemSection(file!, problem!, context, includeRows);
  await unlessRefused(() => writeSummaryReport([section], out));
}

/** Returns the runs in the table's order. */
export async function printSummary(asked: Command, runs: FileRun[]): Promise<FileRun[]> {
  const rowOf = ({ file, result, problem }: FileRun) =>
    problem ? problemRow(file!, problem) : resultRow(file!, asked, result!);
  const ordered = worstFirst(runs.map((run) => ({ ...run, row: rowOf(run) })));
  write('stdout', `${await inAnyScript(describeSummary(ordered.map(({ row }) => row)), Infinity)}\n`);
  return ordered;
}
