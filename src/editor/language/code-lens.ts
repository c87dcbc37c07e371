import { CodeLens, Disposable, EventEmitter, languages, Range, workspace } from 'vscode';
import { gapLine, verdictDetail, verdictLine } from '../../analyses/lint/describe';
import { editorText, type Message } from '../../common/message';
import { showsLenses } from './live-table';
import type { LiveTables } from './live-tables';
import { withoutIcons } from '../messages';
import { TABLES } from '../tables';

export function registerCodeLens(live: LiveTables): Disposable {
  let lenses = showsLenses() ? provideLenses(live) : undefined;
  const listener = workspace.onDidChangeConfiguration((event) => {
    if (!event.affectsConfiguration('fairAudit.codeLens')) return;
    lenses?.dispose();
    lenses = showsLenses() ? provideLenses(live) : undefined;
  });
  return Disposable.from(listener, { dispose: () => lenses?.dispose() });
}

function provideLenses(live: LiveTables): Disposable {
  const changes = new EventEmitter<void>();
  const provider = languages.registerCodeLensProvider(TABLES, {
    onDidChangeCodeLenses: changes.event,
    provideCodeLenses({ uri, version }) {
      const results = live.resultsOf(uri);
      const { verdict, lint } = results?.version === version ? results : {};
      const lens = (command: string, title: string, result?: string, detail?: Message): CodeLens =>
        new CodeLens(new Range(0, 0, 0, 0), {
          title: withoutIcons(result ?? title),
          tooltip: detail ? `${title}: ${editorText(detail)}` : title,
          command: `fairAudit.${command}`,
          arguments: [uri],
        });
      const groups = lens('auditGroups', 'Audit group fairness', lint?.audit && gapLine(lint.audit));
      const tradeOff = lens(
        'auditTradeOff',
        'Audit fairness trade-off',
        verdict && verdictLine(verdict),
        verdict && verdictDetail(verdict),
      );
      const header = live.headerOf(uri);
      if (header?.hasGroupAndDecision || lint?.audit) return [groups, tradeOff];
      return header?.hasPrivatized || results?.settings.group !== undefined ? [tradeOff, groups] : [tradeOff];
    },
  });
  return Disposable.from(
    changes,
    provider,
    live.onDidChange(() => changes.fire()),
  );
}
