import {
  CodeAction,
  CodeActionKind,
  commands,
  type Diagnostic,
  Disposable,
  languages,
  type Uri,
  WorkspaceEdit,
} from 'vscode';
import type { Fix } from '../../analyses/lint/findings';
import { editorText } from '../../common/message';
import { askForEpsilon } from '../commands/ask-noise';
import { showError, withoutIcons } from '../messages';
import { TABLES } from '../tables';
import { listedFindings, rangeOf, SOURCE } from './diagnostics';
import type { LiveTables } from './live-tables';
import { UndoableFixes } from './undoable-fixes';

const APPLY = 'fairAudit.applyFix';

export function registerQuickFixes(live: LiveTables): Disposable {
  const edits = new UndoableFixes((table) => live.restart(table));
  const apply = async (table: Uri, fix: Fix): Promise<void> => {
    if (fix.kind === 'settings') await edits.apply(table, fix.change);
    if (fix.kind === 'declare') {
      const epsilon = await askForEpsilon({
        title: editorText(fix.title),
        prompt: 'The ε at which this column was privatized. The data cannot tell it.',
      });
      // Importing `factChange` would load the settings' code on activation.
      if (epsilon)
        await edits.apply(table, { columns: { [fix.column]: { privatized: { ...fix.declared, epsilon } } } });
    }
  };

  const provider = languages.registerCodeActionsProvider(
    TABLES,
    {
      provideCodeActions({ uri, version }, _, { diagnostics }) {
        const results = live.resultsOf(uri);
        // The ranges of an earlier version would edit the wrong text.
        const findings = results?.version === version && results.lint ? listedFindings(uri, results) : [];
        return diagnostics
          .filter(({ source }) => source === SOURCE)
          .flatMap((diagnostic) => {
            const finding = findings.find(
              ({ message, at }) =>
                diagnostic.message === editorText(message) && rangeOf(at).isEqual(diagnostic.range),
            );
            return (finding?.fixes ?? []).map((fix) => actionOf(uri, fix, diagnostic));
          });
      },
    },
    { providedCodeActionKinds: [CodeActionKind.QuickFix] },
  );
  return Disposable.from(
    provider,
    edits,
    commands.registerCommand(APPLY, (table: Uri, fix: Fix) => apply(table, fix).catch(showError)),
  );
}

function actionOf(table: Uri, fix: Fix, diagnostic: Diagnostic): CodeAction {
  const action = new CodeAction(withoutIcons(fix.title), CodeActionKind.QuickFix);
  action.diagnostics = [diagnostic];
  if (fix.kind === 'edit') {
    action.edit = new WorkspaceEdit();
    for (const { range, text } of fix.edits) action.edit.replace(table, rangeOf(range), text);
  } else {
    action.command = { command: APPLY, title: editorText(fix.title), arguments: [table, fix] };
  }
  return action;
}
