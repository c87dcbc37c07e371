import { commands, Disposable, env, Uri, ViewColumn, window } from 'vscode';
import { SQL_DIALECTS } from '../../analyses/sql/syntax';
import { joined } from '../../common/message';
import { withoutEnding } from '../../table/formats/file-names';
import { readInput } from '../input';
import { showError, unlinked } from '../messages';
import type { Panels } from '../panels/panels';
import { activeTable, baseName, pickTable } from '../tables';
import type { Workers } from '../workers';
import { pickJsonFile } from './pick-file';
import { privatizeColumn } from './privatize';
import { runAsking } from './run-asking';
import { writeWithJob } from './write';

export function registerCommands(panels: Panels, workers: Workers): Disposable {
  /** A command on the table that was clicked, else the one in view, else one that the user picks. */
  const onTable = (name: string, run: (table: Uri) => unknown): Disposable =>
    commands.registerCommand(`fairAudit.${name}`, async (clicked: unknown) => {
      try {
        const table =
          clicked instanceof Uri ? clicked : (activeTable() ?? panels.activeTable ?? (await pickTable()));
        if (table) await run(table);
      } catch (error) {
        showError(error);
      }
    });

  const auditTradeOff = async (table: Uri): Promise<void> => {
    panels.show('verifier', table);
    const header = await workers.forJob('header').run('header', {}, await readInput(table));
    if (header.type === 'result' && header.result.hasPrivatized)
      panels.show('auditor', table, ViewColumn.Beside);
  };

  const applyModel = async (table: Uri): Promise<void> => {
    const model = await pickJsonFile('model', table);
    const fits = model && (await runAsking(workers, 'Apply model', table, 'checkModel', { model }));
    if (fits) await writeWithJob(workers, table, 'predict', { model });
  };

  return Disposable.from(
    onTable('auditTradeOff', auditTradeOff),
    onTable('auditGroups', (table) => panels.show('auditor', table)),
    onTable('privatizeColumn', (table) =>
      privatizeColumn(table, workers).finally(() => panels.release(table)),
    ),
    onTable('copyQuery', (table) => copyQuery(table, workers).finally(() => panels.release(table))),
    onTable('estimate', (table) => panels.show('estimator', table)),
    onTable('train', (table) => panels.show('trainer', table)),
    onTable('explorePrivacy', (table) => panels.show('sweep', table)),
    onTable('applyModel', (table) => applyModel(table).finally(() => panels.release(table))),
    commands.registerCommand('fairAudit.planAudit', () => panels.show('planner')),
  );
}

const TITLE = 'Copy aggregation query';

async function copyQuery(table: Uri, workers: Workers): Promise<void> {
  const dialects = SQL_DIALECTS.map((label) => ({ label }));
  const dialect = (
    await window.showQuickPick(dialects, {
      title: TITLE,
      placeHolder: 'Which database will run it?',
      ignoreFocusOut: true,
    })
  )?.label;
  if (!dialect) return;
  const value = withoutEnding(baseName(table));
  const name = await window.showInputBox({
    title: TITLE,
    prompt: 'What is the table called in that database?',
    value,
    ignoreFocusOut: true,
  });
  if (!name) return;
  const result = await runAsking(workers, TITLE, table, 'sql', {
    dialect,
    table: name,
  });
  if (!result) return;
  await env.clipboard.writeText(result.query);
  void window.showInformationMessage(
    unlinked(joined(['Copied the query.', ...result.notices.map(({ message }) => message)], ' ')),
  );
}
