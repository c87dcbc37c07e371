import { env, type Uri, window } from 'vscode';
import { SQL_DIALECTS } from '../../analyses/sql/dialects';
import { joined } from '../../common/message';
import { withoutEnding } from '../../table/formats/file-names';
import { readInput } from '../input';
import { unlinked } from '../messages';
import { baseName } from '../tables';
import type { Workers } from '../workers';
import { runWithProgress } from './run';

const TITLE = 'Copy aggregation query';

export async function copyQuery(table: Uri, workers: Workers): Promise<void> {
  const dialects = SQL_DIALECTS.map((label) => ({ label }));
  const dialect = (await window.showQuickPick(dialects, { title: TITLE, placeHolder: 'Which engine?' }))
    ?.label;
  if (!dialect) return;
  const value = withoutEnding(baseName(table));
  const name = await window.showInputBox({ title: TITLE, prompt: 'The table’s name there', value });
  if (!name) return;
  const result = await runWithProgress(workers, TITLE, await readInput(table), 'sql', {
    dialect,
    table: name,
  });
  if (!result) return;
  await env.clipboard.writeText(result.query);
  void window.showInformationMessage(
    unlinked(joined(['Copied the query.', ...result.notices.map(({ message }) => message)], ' ')),
  );
}
