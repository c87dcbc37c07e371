import { CodeLens, type Disposable, languages, Range } from 'vscode';
import { declaresPrivatized } from './header';
import { TABLES } from './tables';

export function registerCodeLens(): Disposable {
  return languages.registerCodeLensProvider(TABLES, {
    async provideCodeLenses(document) {
      const lens = (title: string, command: string): CodeLens =>
        new CodeLens(new Range(0, 0, 0, 0), {
          title,
          command: `fairAudit.${command}`,
          arguments: [document.uri],
        });
      const groups = (await declaresPrivatized(document))
        ? [lens('Audit group fairness', 'auditGroups')]
        : [];
      return [lens('Audit fairness trade-off', 'auditTradeOff'), ...groups];
    },
  });
}
