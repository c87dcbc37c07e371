import { commands, Disposable, env, Uri, ViewColumn, window } from 'vscode';
import { SQL_DIALECTS } from '../../analyses/sql/syntax';
import type { Problem } from '../../common/errors';
import { joined, say } from '../../common/message';
import { isSettingsName, withoutEnding } from '../../table/formats/file-names';
import { readInput } from '../input';
import { showError, unlinked } from '../messages';
import { knownFiles } from '../known-files';
import { hasEnding, MODEL_ENDINGS } from '../model-files';
import { pathFrom } from '../other-files';
import type { Panels } from '../panels/panels';
import { writeSettings } from '../settings-file';
import { activeFile, activeTable, baseName, isSame, pickTable } from '../tables';
import type { Workers } from '../workers';
import { reportOnTables } from './many-tables';
import { notePicked } from './pick-file';
import { outlineOf, pickModel, pickModelFile, pickTableFor, requireOnDisk } from './pick-model';
import { privatizeColumn } from './privatize';
import { runAsking } from './run-asking';
import { writeWithJob } from './write';

export function registerCommands(panels: Panels, workers: Workers): Disposable {
  /**
   * A command on the table that was clicked, else the one in view, else one that the user picks. With `forEach`, several
   * that are selected in the Explorer give one report.
   */
  const onTable = (
    name: string,
    run: (table: Uri) => unknown,
    forEach?: 'auditSection' | 'verifySection',
  ): Disposable =>
    commands.registerCommand(`fairAudit.${name}`, async (clicked: unknown, selected: unknown) => {
      try {
        const tables = (Array.isArray(selected) ? selected : []).filter(
          (each) => each instanceof Uri && !isSettingsName(each.path),
        );
        if (forEach && tables.length > 1)
          return await reportOnTables(workers, forEach, tables, (table) => panels.release(table));
        const table =
          clicked instanceof Uri
            ? clicked
            : ((activeModel() ? undefined : activeTable()) ?? panels.activeTable ?? (await pickTable()));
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
    const file = await pickModelFile(table);
    if (!file) return;
    requireOnDisk(file);
    notePicked(table, 'model', file);
    const model = file.fsPath;
    // The answers hold only for the table's own model, whose panel has the controls.
    const offersMatching = ({ code, message }: Problem): boolean => {
      if (code !== 'unnamed-inputs' && code !== 'unnamed-classes') return false;
      void window
        .showWarningMessage(
          unlinked(say`${message} Match it to the table, and then apply it again.`),
          'Match it',
        )
        .then((isWanted) => isWanted && checkModel(table, pathFrom(table, file)));
      return true;
    };
    if (await runAsking(workers, 'Apply model', table, 'checkModel', { model }, offersMatching))
      await writeWithJob(workers, table, 'predict', { model });
  };

  const checkModel = async (table: Uri, model: string): Promise<void> => {
    // Where it cannot be saved, the choice still holds for this window.
    await writeSettings(table, { model }).catch(showError);
    panels.show('model', table);
  };

  const chooseModelFor = async (table: Uri): Promise<void> => {
    const picked = await pickModel(workers, table, false);
    if (picked && 'model' in picked) await checkModel(table, picked.model);
  };

  const chooseTableFor = async (model: Uri, given?: Uri): Promise<void> => {
    const outline = await outlineOf(workers, model);
    const table = outline && (given ?? (await pickTableFor(model, outline.names)));
    if (!table) return;
    requireOnDisk(table);
    await checkModel(table, pathFrom(table, model));
  };

  /** On the model that was clicked, else the one in view. With neither, it starts from a table. */
  const auditModel = (clicked: unknown, sample?: { table?: Uri }): Thenable<unknown> => {
    const model = clicked instanceof Uri ? clicked : activeModel();
    if (!model) return commands.executeCommand('fairAudit.checkModel');
    return chooseTableFor(model, sample?.table).catch(showError);
  };

  return Disposable.from(
    onTable('auditTradeOff', auditTradeOff, 'verifySection'),
    onTable('auditGroups', (table) => panels.show('auditor', table), 'auditSection'),
    onTable('privatizeColumn', (table) =>
      privatizeColumn(table, workers).finally(() => panels.release(table)),
    ),
    onTable('copyQuery', (table) => copyQuery(table, workers).finally(() => panels.release(table))),
    onTable('estimate', (table) => panels.show('estimator', table)),
    onTable('train', (table) => panels.show('trainer', table)),
    onTable('explorePrivacy', (table) => panels.show('sweep', table)),
    onTable('applyModel', (table) => applyModel(table).finally(() => panels.release(table))),
    onTable('checkModel', chooseModelFor),
    commands.registerCommand('fairAudit.auditModel', auditModel),
    commands.registerCommand('fairAudit.planAudit', () => panels.show('planner')),
    commands.registerCommand('fairAudit.collectGroup', () => panels.show('collector')),
  );
}

function activeModel(): Uri | undefined {
  const file = activeFile();
  const isModel =
    file && (hasEnding(file.path, MODEL_ENDINGS) || knownFiles('models').some((each) => isSame(each, file)));
  return isModel ? file : undefined;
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
