import type { Command } from '../analyses/analysis';
import { describeSummary, problemRow, resultRow, worstFirst } from '../analyses/summary';
import { inAnyScript } from '../render/terminal';
import type { FileRun } from '../runtime/library';
import { write } from './output';

export { listEntry, runOnEach } from '../runtime/many-files';

/** Returns the runs in the table's order. */
export async function printSummary(asked: Command, runs: FileRun[]): Promise<FileRun[]> {
  const rowOf = ({ file, result, problem }: FileRun) =>
    problem ? problemRow(file!, problem) : resultRow(file!, asked, result!);
  const ordered = worstFirst(runs.map((run) => ({ ...run, row: rowOf(run) })));
  write('stdout', `${await inAnyScript(describeSummary(ordered.map(({ row }) => row)), Infinity)}\n`);
  return ordered;
}
